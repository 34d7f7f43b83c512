"""Every slide of both lessons, as a hall and a phone see it."""

import re

import pytest
from hands import (
    DRAWN,
    OVERFLOWING,
    button,
    chart,
    drag,
    link,
    panel,
    place,
    sees,
    settled,
    upload,
)
from playwright.sync_api import expect

from benchmarks.serving import ROOT
from classroom.lessons.format import SHIPPED, shipped

# Words that lie outside the window, or outside something that hides what it cannot hold.
CLIPPED = """() => {
    const walker = document.createTreeWalker(document.querySelector(".live-root"), 4), found = [];
    for (let words; (words = walker.nextNode()); ) {
        const range = new Range(), parent = words.parentElement;
        range.selectNode(words);
        const box = range.getBoundingClientRect(), slack = 0.25 * box.height;
        if (!words.data.trim() || !box.width || !parent.checkVisibility()) continue;
        if (parent.closest(".unseen-label")) continue;  // a label for screen readers alone
        for (let frame = parent; frame; frame = frame.parentElement) {
            if (frame.matches(".whereabouts a")) break;  // it ends in an ellipsis
            if (getComputedStyle(frame).overflow === "visible" && frame.parentElement) continue;
            const { left, top, right, bottom } = frame.getBoundingClientRect();
            if (box.left < left - 1 || box.right > right + 1 || box.top < top - slack
                || box.bottom > bottom + slack) found.push(words.data);
        }
    }
    return found;
}"""
COVERED = """() => [...document.querySelectorAll("[data-panel]")]
    .map(panel => panel.getBoundingClientRect())
    .reduce((sum, box) => sum + box.width * box.height, 0) / (innerWidth * innerHeight)"""
SHRUNK_TO = "+getComputedStyle(document.querySelector('.live-root')).getPropertyValue('--fit')"


def walk(page, name):
    """Yield each slide once it is on the screen, with the next one. A clicker moves on."""
    slides = [
        (f"{number} of {len(chapter.slides)} · {chapter.title}", slide)
        for chapter in shipped(name).chapters
        for number, slide in enumerate(chapter.slides, 1)
    ]
    for (where, slide), (_, after) in zip(slides, [*slides[1:], slides[0]], strict=True):
        page.get_by_text(where).wait_for()
        settled(page, 120)
        yield where, slide, after
        page.keyboard.press("PageDown")
    sees(page, "Each chapter")


def claim(page, phrase):
    return page.locator("[data-panel]").get_by_text(phrase).filter(visible=True)


@pytest.mark.parametrize(
    ("width", "height", "theme"), [(1280, 720, "light"), (1920, 1080, "dark"), (375, 667, "light")]
)
@pytest.mark.parametrize("name", SHIPPED)
def test_every_slide_fits_and_shows_its_claim_only_after_reveal(visit, name, width, height, theme):
    size, faults = {"width": width, "height": height}, []
    page = visit(
        f"lessons?lesson={name}", viewport=size, color_scheme=theme, reduced_motion="reduce"
    )
    for where, slide, after in walk(page, name):
        found = [*page.evaluate(OVERFLOWING), *page.evaluate(CLIPPED)]
        least_cover, least_type = (0.55, 0.9) if width > height else (0.4, 0.8)
        if slide.panels and (covered := page.evaluate(COVERED)) < least_cover:
            found.append(f"panels cover {covered:.0%}")
        if (scale := page.evaluate(SHRUNK_TO)) < least_type:
            found.append(f"type shrunk to {scale:.0%}")
        found += [f"early: {p}" for p in after.shows if after.reveals and claim(page, p).count()]
        found += [f"absent: {p}" for p in slide.shows if not claim(page, p).count()]
        controls = page.locator(".knobs > *").filter(visible=True)
        if controls.count() < len(slide.controls):
            found.append("a control is missing")
        faults += [f"{where}: {fault}" for fault in found]
        for each in page.locator("[data-panel], .knobs > *, button").filter(visible=True).all():
            expect(each).to_be_in_viewport(ratio=0.99)
    assert not faults, "\n".join(faults)


def test_reveal_glides_from_the_students_line_which_stays_with_its_score(visit):
    page = visit("lessons?lesson=fit&chapter=least-squares")
    line = chart(page, "The line")
    settled(page)
    drag(page, [place(line, 4.5, 4), place(line, 4.5, 5.3)])
    page.wait_for_url(re.compile("tilt="))
    settled(page)
    tried, score = link(page), re.search(r"add up to ([\d.]*\d)", page.inner_text("main"))[1]
    frames = f"""() => new Promise(done => {{
        const chart = document.querySelector("[data-panel=fit] .live-chart"), seen = new Set();
        const look = setInterval(() => chart.matches(".gliding") ? seen.add(({DRAWN})(chart))
            : seen.size && (clearInterval(look), done(seen.size)), 20);
        document.querySelector("[data-control=next]").click();
    }})"""
    assert page.evaluate(frames) > 3
    expect(claim(page, f"Yours: the squares came to {score}")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Open in the playground").click()
    sees(page, f"Yours: the squares came to {score}")
    page.get_by_role("link", name="Back to the lesson").click()
    button(page, "Back").click()
    sees(page, f"add up to {score}")
    assert link(page) == tried


def test_a_score_is_dragged_by_its_bar(visit):
    page = visit("lessons?lesson=classify&chapter=loss&slide=8")
    settled(page)
    before = panel(page, "log-loss").inner_text()
    box = panel(page, "softmax").locator(".handle").last.bounding_box()
    x = box["x"] + box["width"] * 5 / 6
    drag(page, [(x, box["y"] + box["height"] / 2), (x, box["y"] - 9)], lift=False)
    expect(panel(page, "log-loss")).not_to_have_text(before, use_inner_text=True)
    page.mouse.up()
    page.wait_for_url(re.compile("h_3=3"))


def test_a_new_step_restores_the_pad_and_space_plays_after_a_click(visit):
    page = visit("lessons?lesson=classify&chapter=rules&slide=6")
    sees(page, ">99%")
    button(page, "Clear").click()
    expect(page.get_by_text(">99%")).to_have_count(0)
    for name in ("Next", "Back"):
        button(page, name).click()
        settled(page)
    sees(page, ">99%")

    page = visit("lessons?lesson=classify&chapter=step-size&slide=3")
    button(page, "Reveal").click()
    sees(page, "gradient: uphill")
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()
    assert link(page)["slide"] == "4"


def test_a_released_link_to_a_step_opens_its_chapter(visit):
    page = visit("curve-fitting?data=bishop&M=9&lesson=fit&chapter=degree&slide=4")
    sees(page, "1 of 6 · Degree M")


def test_a_file_of_format_1_is_taught_from_the_wall(visit):
    page = visit("lessons", viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    page.get_by_text("Write your own lesson").click()
    upload(page, "a.toml", (ROOT / "tests/data/lessons/fit-format-1.toml").read_bytes())
    page.locator("a[href*='lesson=mine'][href*=degree]").click()
    for words in ("These ten points", "Train RMSE 0.187"):
        expect(page.get_by_text(words)).to_be_in_viewport(ratio=1)
        settled(page)
        assert page.evaluate(OVERFLOWING) == []
        page.keyboard.press("PageDown")
