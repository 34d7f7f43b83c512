import re
from io import BytesIO
from pathlib import Path

import pytest
from hands import button, drag, on_pad, sees, settled, strokes_shown, swipe, upload
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from engine.digits.synthetic import styles, trace

PICTURES = Path(__file__).parents[1] / "data" / "pictures"
SEVEN = [(80, 60), (220, 60), (130, 260)]


def reads(page, words):
    expect(page.locator(".st-key-prediction")).to_contain_text(words)


def clear(page):
    button(page, "Clear").click()
    reads(page, "Anywhere on the pad")


def test_digits_drawn_with_the_mouse_are_read_at_any_place_and_size(visit):
    page = visit("draw")
    reads(page, "I read a 3")
    for digit in range(10):
        clear(page)
        scale, corner = [(2.5, (60, 30)), (0.7, (10, 10)), (0.7, (250, 235))][digit % 3]
        for stroke in trace(next(iter(styles()[digit].values()))):
            drag(
                page,
                on_pad(page, [*stroke[::2] * scale + corner, stroke[-1] * scale + corner]),
                steps=1,
            )
        reads(page, f"I read a{'n' * (digit == 8)} {digit}")


def test_it_reads_during_the_stroke_and_undo_takes_back_the_last_one(visit):
    page = visit("draw")
    reads(page, "An example")
    drag(page, on_pad(page, SEVEN), lift=False)
    reads(page, "I read a 7")
    page.mouse.up()
    settled(page)
    drag(page, on_pad(page, [(130, 260), (280, 260)]))
    reads(page, "I read a 2")
    button(page, "Undo").click()
    reads(page, "I read a 7")
    assert strokes_shown(page) == 1
    expect(page.locator(".dc-toolbar")).to_be_hidden()

    page.get_by_role("link", name="Lessons").click()
    sees(page, "Each chapter")
    page.go_back()
    reads(page, "I read a 7")
    assert strokes_shown(page) == 1
    clear(page)
    assert strokes_shown(page) == 0


def test_a_finger_draws_and_does_not_scroll(visit):
    page = visit("draw", phone=True)
    reads(page, "I read a 3")
    swipe(page, on_pad(page, [(160, y) for y in range(280, 30, -20)]))
    reads(page, "I read a 1")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0


def test_a_dot_is_called_strange(visit):
    page = visit("draw")
    reads(page, "I read a 3")
    drag(page, on_pad(page, [(100, 100), (101, 102)]))
    reads(page, "does not look like the digits I was trained on")


def test_a_picture_is_read_and_a_bad_file_loses_nothing(visit):
    picture, file = Image.new("RGB", (300, 300), "white"), BytesIO()
    ImageDraw.Draw(picture).line(SEVEN, "navy", 6)
    picture.save(file, "JPEG")
    page = visit("draw")
    button(page, "Load").click()
    upload(page, "seven.jpg", file.getvalue())
    reads(page, "I read a 7")
    upload(page, "notes.png", b"no picture")
    expect(page.get_by_text("not a PNG or JPEG")).to_be_in_viewport(ratio=1)
    reads(page, "I read a 7")
    reads(page, "this is still the digit before it")


@pytest.mark.parametrize("size", [{"width": 1280, "height": 600}, {"width": 375, "height": 740}])
def test_a_refusal_is_in_view_and_a_doubt_is_said(visit, size):
    page = visit("draw", viewport=size)
    button(page, "Load").click()
    upload(page, "a.jpg", (PICTURES / "two_digits.jpg").read_bytes())
    refusal = page.get_by_text("I see two digits")
    expect(refusal).to_be_in_viewport(ratio=1)
    picture, file = Image.new("L", (300, 300), 255), BytesIO()
    ImageDraw.Draw(picture).line([(60, 240), (60, 60), (150, 200), (240, 60), (240, 240)], 0, 8)
    picture.save(file, "PNG")
    upload(page, "m.png", file.getvalue())
    expect(refusal).to_have_count(0)
    reads(page, re.compile("not sure|does not look like"))


def test_the_canvas_takes_the_pen_and_keeps_no_ink_of_its_own(visit):
    page = visit("draw", viewport={"width": 1920, "height": 1080})
    expect(page.locator(".upper-canvas")).to_be_visible()
    settled(page)
    pad = page.locator(".st-key-pad")
    assert page.locator(".upper-canvas").bounding_box() == pytest.approx(pad.bounding_box(), abs=2)
    clear(page)
    page.mouse.move(0, 0)
    empty = pad.screenshot()
    drag(page, on_pad(page, SEVEN))
    reads(page, "I read a 7")
    clear(page)
    page.mouse.move(0, 0)
    assert pad.screenshot() == empty


def test_a_stroke_straight_after_clear_is_shown_and_read_alone(visit):
    page = visit("draw")
    drag(page, on_pad(page, SEVEN))
    one = on_pad(page, [(160, 40), (160, 280)])
    button(page, "Clear").click()
    drag(page, one, steps=1)
    reads(page, "I read a 1")
    settled(page)
    assert strokes_shown(page) == 1


def test_undo_brings_back_what_clear_or_load_swept_away(visit):
    page = visit("draw")
    drag(page, on_pad(page, SEVEN))
    clear(page)
    button(page, "Undo").click()
    reads(page, "I read a 7")
    button(page, "Load").click()
    button(page, "A random test digit").click()
    reads(page, "MNIST test digit")
    upload(page, "a.jpg", (PICTURES / "lined_3.jpg").read_bytes())
    reads(page, "The ink found in your picture")
    page.keyboard.press("Escape")
    for words in ("MNIST test digit", "I read a 7"):
        button(page, "Undo").click()
        reads(page, words)
    settled(page)
    assert strokes_shown(page) == 1


def test_on_a_small_phone_the_pad_and_the_answer_are_in_view_and_the_menu_closes(visit):
    page = visit("draw", phone=True, viewport={"width": 375, "height": 553})
    settled(page)
    for part in (page.locator(".live-pad"), button(page, "Clear"), page.get_by_text("I read a 3")):
        expect(part).to_be_in_viewport(ratio=1)
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebarCollapseButton").locator("button").click()
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("link", name="Boundaries").click()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    sees(page, "It gets")
