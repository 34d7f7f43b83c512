from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest
from hands import button, chart, choose, download, sees, settled, show_more, upload
from playwright.sync_api import expect

DATA = Path(__file__).parents[1] / "data"


def test_an_upload_stays_through_sliders_pages_and_a_bad_file_and_is_private(visit):
    page = visit("curve-fitting?data=own")
    saved = (DATA / "cooling.csv").read_text().replace(",", ";").replace(".", ",") + "50;oops\n"
    upload(page, "cooling.csv", saved.replace("minutes", "µs").encode("cp1252"))
    sees(page, "unreadable value: 1 row")
    expect(chart(page, "The points and the fit")).to_contain_text("µs")
    page.get_by_role("slider", name="Degree M").press("ArrowRight")
    sees(page, "w₄")
    page.get_by_role("link", name="Linear regression").click()
    show_more(page)
    page.get_by_text("Your data").click()
    sees(page, "Your squares add up to")
    page.get_by_role("link", name="Curve fitting").click()
    sees(page, "w₄")

    table = pd.read_csv(BytesIO(download(page, "Download predictions")), sep=";", decimal=",")
    assert len(table) == 21
    assert table["prediction"][:20].to_numpy() == pytest.approx(
        pd.read_csv(DATA / "cooling.csv")["temperature"], abs=3
    )
    assert table["temperature"][20] == "oops"
    page.get_by_text("cooling.csv").click()
    upload(page, "empty.csv", b"x,y\n")
    sees(page, "no rows of data")
    sees(page, "w₄")
    sees(visit("curve-fitting?data=own"), "It needs a column for each input")


def test_column_names_stay_text(visit):
    names = [
        "<img src=x onerror=alert(1)>",
        "**b** $x$ :red[r] <b>y</b> %{x}",
        "![i](http://a.test/i.png) :smile: www.a.test",
    ]
    rows = ["\t".join(map(str, (n, n * n % 7, 2 * n + n % 3))) for n in range(12)]
    page = visit("regression?data=own")
    page.get_by_role("textbox").fill("\n".join(["\t".join(names), *rows]))
    page.keyboard.press("Control+Enter")
    expect(page.locator(".compact th", has_text=names[0])).to_be_visible()
    page.get_by_role("link", name="Boundaries").click()
    choose(page, "Data", "Your table")
    choose(page, "Class", names[0])
    sees(page, "has 12 different values")
    page.get_by_role("link", name="Curve fitting").click()
    sees(page, "Raise the degree")
    show_more(page)
    page.get_by_text("Your data").click()
    choose(page, "Input x", names[1])
    expect(page.locator(".xtitle").first).to_have_text(names[1])
    expect(page.locator(".ytitle").first).to_have_text(names[2])
    page.get_by_text("Pasted table").click()
    upload(page, "a.csv", f"y;{names[2]}\n1;01/02/2024\n2;03/04/2024".encode())
    message = page.get_by_role("alert").filter(has_text="day or the month")
    expect(message).to_be_visible()
    assert names[2] in message.inner_text().replace("\u2060", "")
    expect(message.locator("a, img")).to_have_count(0)


def test_categories_are_inputs_and_classes(visit):
    page = visit("regression?data=own")
    upload(page, "flats.csv", (DATA / "flats.csv").read_bytes())
    sees(page, "district = Westmere")
    page.get_by_role("link", name="Boundaries").click()
    choose(page, "Data", "Your table")
    expect(chart(page, "The points")).to_contain_text("Southgate")


def test_the_reader_can_be_overruled_and_the_choices_stay_with_their_file(visit):
    page = visit("regression?data=own&solved=true", viewport={"width": 1366, "height": 900})
    upload(page, "co2.csv", (DATA / "tables" / "sentinel.csv").read_bytes())
    expect(page.get_by_text("-99.99 is taken as a code")).to_be_in_viewport()
    slope = page.locator(".compact tr", has_text="year").locator("td")
    expect(slope).to_have_text("2")
    page.get_by_text("see or change how it is read").click()
    expect(page.get_by_text("7 rows, read as:")).to_be_in_viewport()
    missing = page.get_by_role("combobox", name="mean “missing”")
    missing.press("Backspace")
    expect(slope).not_to_have_text("2")
    settled(page)  # the stage answers first, and Streamlit's rerun would close the menu
    missing.fill("-99.99")
    page.get_by_role("option", name="-99.99").click()
    expect(slope).to_have_text("2")
    settled(page)
    page.keyboard.press("Escape")
    choose(page, "Decimal mark", "Comma: 1.234,5")
    sees(page, "No row has a value")

    upload(page, "book.ods", (DATA / "workbooks" / "lab.ods").read_bytes())
    sees(page, "This is the sheet “Results”, one of 2.")
    page.get_by_text("book.ods: see or change").click()
    expect(page.get_by_role("combobox", name="Decimal mark")).to_have_value("Work it out")
    settled(page)  # the panel is still opening, and a menu closes when its box moves
    choose(page, "Holds", "numbers")
    expect(page.get_by_role("cell", name="1067", exact=True)).to_be_visible()
    choose(page, "Sheet", "Log")
    sees(page, "30 rows, read as:")
    choose(page, "Header", "Line 2: 1, 1")
    sees(page, "a header but no rows")
    choose(page, "Header", "There is none")
    sees(page, "the columns are numbered")


def test_predictions_are_those_of_the_line_on_show(visit):
    page = visit("regression?data=own&tilt=0&lift=0")
    upload(page, "a.csv", (DATA / "tables" / "rows_to_predict.csv").read_bytes())
    sees(page, "Your squares add up to")

    def predicted():
        file = BytesIO(download(page, "Download predictions"))
        return pd.read_csv(file, sep=";", decimal=",")["prediction"]

    assert predicted().nunique() == 1
    button(page, "Let the formula finish").click()
    sees(page, "no others give a smaller sum")
    assert predicted().tolist() == [1.5 + 2 * x for x in range(13)]


@pytest.mark.parametrize(("megabytes", "words"), [(27, "w₃"), (55, "or smaller")])
def test_a_long_paste_has_the_same_limit_as_a_file(visit, megabytes, words):
    page = visit("curve-fitting?data=own")
    paste = """(box, lines) => box.dispatchEvent(new InputEvent("beforeinput", {
        bubbles: true, cancelable: true, inputType: "insertFromPaste",
        data: "x\\ty\\tnote\\n" + Array.from({length: lines},
            (_, n) => `${n}\\t${n % 7}\\t${"a".repeat(990)}\\n`).join(""),
    }))"""
    page.get_by_role("textbox").evaluate(paste, 1000 * megabytes)
    sees(page, words)


def test_a_real_paste_of_a_long_table_arrives(visit):
    page = visit("curve-fitting?data=own&M=1", permissions=["clipboard-read", "clipboard-write"])
    table = "x\ty\n" + "".join(f"{n}\t{3 * n + 1}\n" for n in range(20_000))
    page.get_by_role("textbox").click()
    page.evaluate("text => navigator.clipboard.writeText(text)", table)
    page.keyboard.press("Control+V")
    sees(page, "It fits exactly")


def test_names_on_three_dimensional_axes_are_as_written(visit):
    page = visit("regression?data=own")
    rows = "".join(f"{n},{n * n % 7},{2 * n + n % 3}\n" for n in range(12))
    upload(page, "a.csv", f"R&D $,<b>x</b>,cost\n{rows}".encode())
    plot = page.get_by_role("img", name="The plane").locator(".js-plotly-plot")
    expect(plot.locator("canvas").first).to_be_visible()
    titles = plot.evaluate("p => ['x', 'y'].map(a => p.layout.scene[a + 'axis'].title.text)")
    assert titles == ["R&D $", "‹b›x‹/b›"]
