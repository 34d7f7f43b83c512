"""A short run of each main job. A phone is 375 by 667, and in Firefox it has a finger."""

import os
from io import BytesIO

import other_browsers
import pytest
from hands import OVERFLOWING, button
from other_hands import Window
from PIL import Image
from playwright.sync_api import expect
from selenium.webdriver import Keys

PHONE = (375, 667)
SEVEN = [(80, 60), (150, 60), (220, 60), (175, 160), (130, 260)]


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    missing = [name for name, path in other_browsers.programs().items() if not path]
    if missing and not os.environ.get("CI"):
        pytest.skip(f"Not installed: {', '.join(missing)}")
    with getattr(other_browsers, request.param)() as running:
        yield running


@pytest.fixture
def window(driver):
    yield (window := Window(driver))
    assert window.faults() == []


def test_a_digit_is_drawn_on_streamlits_page(window, server):
    window.open(f"{server.url}/draw")
    window.draw(SEVEN)
    window.sees("I read a 7")


def test_a_slider_and_a_point_are_dragged(window, server):
    window.open(f"{server.url}/stage?page=curve-fitting&panels=fit,errors&controls=M&data=bishop")
    window.sees("Train RMSE 0.187")
    window.drag([window.place("fit", 1 / 9, t) for t in (0.83, 0, -1)])
    window.until("() => /added=0.11\\d*,-(1|0.9)/.test(location.search)")
    window.until("() => !document.body.textContent.includes('Train RMSE 0.187')")
    window.drag([window.spot("[type=range]", share) for share in (0.21, 0.6, 0.995)])
    window.sees("Train RMSE 0.000")


def test_pictures_that_change_with_every_frame_are_seen(window, server):
    window.open(f"{server.url}/stage?page=boundaries&panels=network")
    for _ in range(3):
        box = window.sees("", ".network i")
        screen = Image.open(BytesIO(window.driver.get_screenshot_as_png())).convert("RGB")
        unit = screen.crop((box["left"] + 4, box["top"] + 4, box["right"] - 4, box["bottom"] - 4))
        assert len(unit.getcolors(10**6)) > 3


def test_a_lesson_fits_a_phone(window, server):
    window.open(f"{server.url}/lessons?lesson=fit&chapter=degree", *PHONE)
    window.tap("Reveal")
    window.sees("Train RMSE 0.187")
    for number in (3, 4):
        window.press(Keys.PAGE_DOWN)
        window.sees(f"{number} of 6 · Degree M")
        window.settle()
        assert window.evaluate(OVERFLOWING) == []


def test_a_phone_joins_a_class_and_votes(window, server, visit):
    wall = visit("lessons?lesson=fit&chapter=measures")
    button(wall, "Start a class").click()
    code = wall.locator("[data-class-code]").get_attribute("data-class-code")
    window.open(f"{server.url}/join", *PHONE)
    window.tap("", "input")
    window.press(code + Keys.ENTER)
    expect(wall.get_by_text("1 joined").first).to_be_in_viewport()
    wall.keyboard.press("PageDown")
    window.sees("useless", "button")
    window.settle()
    window.tap("useless")
    window.sees("Sent: C")
    expect(wall.get_by_text("1 of 1 answered")).to_be_in_viewport()


def test_the_published_site_starts_python_and_reads_a_digit(window, host):
    window.open(f"{host.url}/?page=draw&whole=true", *PHONE)
    window.until("() => Boolean(document.querySelector('.with-python'))", seconds=120)
    window.draw(SEVEN)
    window.sees("I read a 7")
