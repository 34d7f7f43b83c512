from io import BytesIO
from pathlib import Path

import pandas as pd
import pytest
from hands import chart, choose, download, sees, upload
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
    page.get_by_text("Your data").click()
    sees(page, "Your squares add up to")
    page.get_by_role("link", name="Curve fitting").click()
    sees(page, "w₄")

    table = pd.read_csv(BytesIO(download(page, "Download predictions")))
    assert len(table) == 21
    assert table["prediction"][:20].to_numpy() == pytest.approx(table["temperature"][:20], abs=3)
    page.get_by_text("cooling.csv").click()
    upload(page, "empty.csv", b"x,y\n")
    sees(page, "no rows of data")
    sees(page, "w₄")
    sees(visit("curve-fitting?data=own"), "Upload or paste a table above")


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
