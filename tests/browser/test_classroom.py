import re
from io import BytesIO

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from hands import button, download, sees, settled, upload
from PIL import Image
from playwright.sync_api import expect

LINKS = [
    "",
    "lessons",
    "draw?tab=loss",
    "gradient-descent?runs=6&step=9&follow=6",
    "train?ready=true&tab=detector",
    "boundaries?frame=9",
    "curve-fitting?M=15&tab=choose",
    "regression?data=diabetes",
    "lessons?lesson=classify&chapter=loss&slide=8",
    "stage?page=draw",
    "stage?page=gradient-descent&panels=paths,update&step=2",
]
OURS = {"include": [".live-slot", ".stHtml", ".st-key-pad"]}


@pytest.mark.parametrize("address", LINKS)
@pytest.mark.parametrize(("theme", "phone"), [("light", True), ("dark", False)])
def test_every_page_fits_and_axe_finds_nothing_serious(visit, address, theme, phone):
    page = visit(address, phone=phone, color_scheme=theme)
    settled(page)
    assert page.locator(".stMain, .bare main").evaluate(
        "main => main.scrollWidth <= main.clientWidth"
    )
    found = Axe().run(page, OURS).response["violations"]
    assert [
        (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
    ] == []


def test_a_clicker_gets_past_a_slider_and_back_into_the_chapter_before(visit):
    page = visit("lessons")
    page.get_by_role("link", name="Degree M").click()
    sees(page, "1 of 6 · Degree M")
    page.keyboard.press("PageDown")
    page.get_by_role("slider", name="Degree M").focus()  # as after a drag
    for key, words in [("PageDown", "3 of 6"), ("PageUp", "2 of 6"), ("PageUp", "1 of 6")]:
        page.keyboard.press(key)
        sees(page, words)
    page.keyboard.press("PageUp")
    sees(page, "It becomes a trough")


def test_a_teachers_lesson_loads_and_its_words_stay_text(visit):
    page = visit("lessons")
    page.get_by_text("Write your own lesson").click()
    lesson = (
        'format = 1\ntitle = "T"\n[[chapter]]\ntitle = "Mine"\n[[chapter.step]]\npage ='
        ' "curve-fitting"\nsay = "<i>a</i> **b**"\nset = { M = 99 }'
    )
    upload(page, "a.toml", lesson.encode())
    sees(page, "step 1: M must be a whole number")
    upload(page, "b.toml", lesson.replace("99", "9").encode())
    page.get_by_role("link", name="1 · Mine").click()
    sees(page, "<i>a</i> **b**")
    expect(page.get_by_role("slider", name="Degree M")).to_have_value("9")


def test_a_shared_link_gives_the_same_page_with_controls_hidden(visit):
    page = visit("curve-fitting?M=7&seed=3&added=0.5,1.5")
    button(page, "Share").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(page.get_by_text("works only on this machine")).to_be_visible()
    page.get_by_text("To embed it").scroll_into_view_if_needed()
    settled(page)
    page.get_by_role("combobox", name="Controls to hide").fill("seed")
    page.get_by_role("option", name="Seed (seed)").click()
    shared = page.locator("code", has_text=re.compile("^http.*hide=seed")).inner_text()
    student = visit(shared.split("/", 3)[3] + "&embed=true")
    expect(student.locator(".errors")).to_have_text(page.locator(".errors").text_content())
    expect(student.get_by_role("slider", name="Seed")).to_be_hidden()


def test_share_says_what_cannot_travel(visit):
    page = visit("train?examples=100&hidden=32")
    button(page, "Start").click()
    sees(page, "Test accuracy")
    button(page, "Share").click()
    expect(page.get_by_text("cannot carry your trained model")).to_be_visible()


def test_a_chart_is_saved_as_pictures_and_numbers(visit):
    page = visit("curve-fitting?data=bishop")
    button(page, "Save").click()
    assert Image.open(BytesIO(download(page, "PNG"))).size == (1600, 1120)
    settled(page)
    assert download(page, "SVG").count(b'class="point"') >= 10
    numbers = pd.read_csv(BytesIO(download(page, "Its numbers (CSV)")))
    assert numbers.query("series == 'train'")["t"].iloc[0] == 0.349486


def test_a_saved_picture_names_its_runs(visit):
    page = visit("gradient-descent")
    button(page, "Save").click()
    assert "Run 2: Gradient descent, α = 0.5" in download(page, "SVG").decode()


def test_a_commitment_survives_a_reload(visit):
    page = visit("curve-fitting?challenge=true&M=4")
    button(page, "Commit to this M and λ").click()
    sees(page, "You committed to M = 4")
    page.reload()
    sees(page, "You committed to M = 4")
    expect(button(page, "Commit to this M and λ")).to_have_count(0)
