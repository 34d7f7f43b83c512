"""The stage fills its frame: on a projector, bare, enlarged, and embedded in another site."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from hands import (
    OVERFLOWING,
    along,
    button,
    chart,
    drag,
    link,
    on_pad,
    panel,
    sees,
    settled,
    slider,
    swipe,
    upload,
)
from playwright.sync_api import expect

from benchmarks.serving import ROOT
from playgrounds import PLAYGROUNDS

WALLS = [{"width": 1280, "height": 720}, {"width": 1920, "height": 1080}]


def plot_share(page):
    area = page.locator(".nsewdrag").first.bounding_box()
    return area["height"] / page.viewport_size["height"]


def at_each_size(page, sizes=WALLS):
    for size in sizes:
        page.set_viewport_size(size)
        settled(page)
        assert page.evaluate(OVERFLOWING) == [], size
        yield size


@pytest.mark.parametrize(
    "address",
    [
        *("curve-fitting?M=15", "gradient-descent?runs=6&step=9", "boundaries?frame=9"),
        *("regression?solved=true", "regression?data=diabetes", "curve-fitting?tab=more"),
        *("curve-fitting?more=true&M=15", "boundaries?more=true&frame=9"),
        "gradient-descent?surface=line&tab=batches&step=3",
    ],
)
def test_on_a_projector_nothing_scrolls_and_the_picture_has_the_wall(visit, address):
    page = visit(f"{address}&projector=true")
    page.wait_for_selector(".nsewdrag")
    for _ in at_each_size(page):
        assert plot_share(page) >= 0.6


@pytest.mark.parametrize(
    "address", ["draw", "train", "curve-fitting", "gradient-descent", "regression"]
)
def test_on_a_projector_every_tab_takes_the_wall_in_turn(visit, address):
    page = visit(
        f"{address}?projector=true&examples=300&hidden=32",
        viewport=WALLS[0],
        reduced_motion="reduce",
    )
    if address == "train":
        button(page, "Start").click()
    menu = page.get_by_role("combobox", name="Detail")
    menu.wait_for()
    for index in range(menu.locator("option").count()):
        menu.select_option(index=index)
        settled(page)
        assert page.evaluate(OVERFLOWING) == [], index


def test_projector_mode_is_one_switch_and_follows_to_other_pages(visit):
    page = visit("", viewport=WALLS[0])
    page.get_by_text("Projector").click()
    page.wait_for_url(re.compile("projector=true"))
    page.get_by_role("link", name="Boundaries").click()
    words = page.locator(".sentence")
    expect(words).to_be_in_viewport(ratio=1)
    assert words.evaluate("node => parseFloat(getComputedStyle(node).fontSize)") >= 20


def test_type_lines_and_markers_scale_with_the_frame(visit):
    page = visit("stage?page=curve-fitting&panels=fit&controls=M&M=9")
    sizes = """c => [parseFloat(getComputedStyle(c.querySelector(".xtick text")).fontSize),
        parseFloat(getComputedStyle(c.querySelector(".js-line")).strokeWidth),
        c.querySelector(".scatterlayer .point").getBBox().width]"""
    small, large = (chart(page, "The points").evaluate(sizes) for _ in at_each_size(page))
    assert large == pytest.approx([1.5 * size for size in small], rel=0.05)


def show(page, query):
    """Follow a link without loading the page again, which would take most of the test's time."""
    page.evaluate(
        """async link => (await import(document.querySelector("script[type=module]").src))
        .stage.address.go(new URLSearchParams(link).get("page"), link)""",
        query,
    )


@pytest.mark.parametrize("name", PLAYGROUNDS)
def test_every_panel_fits_a_bare_stage_by_itself(visit, name):
    settings = {"gradient-descent": "surface=line&step=5", "train": "examples=300&hidden=32"}
    query = f"page={name}&{settings.get(name, 'M=15')}"
    page = visit(f"stage?{query}", reduced_motion="reduce")
    if name == "train":
        button(page, "Start").click()
        sees(page, re.compile("Finished|guessing"))
    for size in [*WALLS, {"width": 375, "height": 553}]:
        page.set_viewport_size(size)
        for each in PLAYGROUNDS[name].panels:
            show(page, f"{query}&panels={each.name}")
            expect(panel(page, each.name)).to_be_in_viewport()
            settled(page, 100)
            assert page.evaluate(OVERFLOWING) == [], (each.name, size)
            expect(page.locator(".refusal")).to_have_count(0)
            if size in WALLS and page.locator(".nsewdrag").count() == 1:
                assert plot_share(page) >= 0.6, (each.name, size)


def test_a_bare_stage_fetches_nothing_of_streamlits_and_takes_the_keyboard_and_a_finger(visit):
    page = visit("stage?page=draw&theme=dark", phone=True)
    swipe(page, on_pad(page, [(160, y) for y in range(280, 30, -20)]))
    sees(page, "I read a 1")
    button(page, "Clear").press("Enter")
    sees(page, "Anywhere on the pad")
    page.locator(".live-pad").focus()
    page.keyboard.down("Shift")
    for key in ["ArrowRight"] * 8 + ["ArrowDown", "ArrowDown", "ArrowLeft"] * 5:
        page.keyboard.press(key)
    page.keyboard.up("Shift")
    sees(page, "I read a 7")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(r => r.name)")
    assert all("/live/" in name and "plotly" not in name for name in fetched)
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"


def test_a_formula_is_typeset_with_brackets_as_tall_as_its_matrix(visit):
    page = visit("stage?page=regression&panels=equations")
    matrix = page.locator("mtable").first
    page.wait_for_function("document.fonts.check('1em \"Chalkboard Math\"')")
    settled(page)
    bracket = page.locator("mo", has_text="[").first
    assert bracket.bounding_box()["height"] >= 0.9 * matrix.bounding_box()["height"] > 80


@pytest.mark.parametrize(
    ("address", "name", "control"),
    [
        ("curve-fitting?more=true", "error-by-degree", "Degree M"),
        ("draw?tab=disturb", "disturbed", "Rotate"),
    ],
)
def test_a_panel_is_enlarged_with_its_controls_and_put_back(visit, address, name, control):
    page = visit(address, viewport=WALLS[0])
    enlarge = panel(page, name).get_by_role("button", name="Enlarge")
    enlarge.click()
    page.wait_for_url(re.compile(f"enlarged={name}"))
    settled(page)
    box = panel(page, name).bounding_box()
    assert box["width"] * box["height"] > 0.65 * 1280 * 720
    drag(page, [along(slider(page, control), share) for share in (0.2, 1)])
    settled(page)
    chosen = slider(page, control).input_value()
    page.keyboard.press("Escape")
    expect(enlarge).to_be_focused()
    expect(enlarge).to_be_in_viewport()
    expect(slider(page, control)).to_have_value(chosen)
    assert "enlarged" not in link(page)


@pytest.mark.parametrize(
    ("address", "control", "words"),
    [
        ("curve-fitting?data=bishop", "Degree M", "It overfits"),
        ("gradient-descent?step=9", "α", "Diverged"),
        ("regression", "Height", "add up to 2"),
        ("boundaries?frame=0", "Progress", "Step 1,000"),
    ],
)
def test_shares_embed_works_on_another_site(visit, address, control, words):
    teacher = visit(address)
    button(teacher, "Share").click()
    html = teacher.locator("code", has_text="<iframe").text_content().encode()

    class Course(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b'<link rel="icon" href="data:,">' + html)

    with ThreadingHTTPServer(("127.0.0.1", 0), Course) as course:
        Thread(target=course.serve_forever, daemon=True).start()
        at = f"http://127.0.0.1:{course.server_port}"
        page = visit("", at=at, waits=False)
        course.shutdown()
    frame = page.frames[1]
    assert page.locator("iframe").bounding_box() | {"x": 0, "y": 0} == {
        "x": 0,
        "y": 0,
        "width": 760,
        "height": 560,
    }
    area = frame.locator(".nsewdrag").first
    expect(area).to_be_in_viewport(ratio=1)
    assert area.bounding_box()["height"] > 280
    assert frame.evaluate(OVERFLOWING) == []
    drag(page, [along(slider(frame, control), share) for share in (0.3, 1)])
    sees(frame, words)


@pytest.mark.parametrize("address", ["", "lessons"])
def test_nor_do_the_pages_without_a_stage_scroll_on_a_projector(visit, address):
    assert [*at_each_size(visit(f"{address}?projector=true"))] == WALLS


def test_on_a_projector_an_own_table_leaves_the_picture_its_room(visit):
    page = visit("curve-fitting?data=own&projector=true", viewport=WALLS[0])
    button(page, "Table").click()
    upload(page, "a.csv", (ROOT / "tests/data/tables/sentinel.csv").read_bytes())
    sees(page, "Train RMSE")
    page.keyboard.press("Escape")
    for _ in at_each_size(page):
        assert plot_share(page) >= 0.6
