"""Responsiveness in Chromium, against the same charts on stock Streamlit widgets."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from playgrounds import PLAYGROUNDS

from .report import alternately, compare, median, state
from .serving import Server, chromium, serve, serve_peer

CHARTS = ".js-plotly-plot"
REPEATS = 8

WORDS = ".st-key-words"  # on a stock page


@dataclass(frozen=True)
class Drag:
    page: str
    link: str
    slider: str  # its name in links
    changes: int  # how many of the watched elements
    watched: str = CHARTS

    @property
    def label(self) -> str:
        return str(PLAYGROUNDS[self.page].options.settings()[self.slider].label)

    def latency(self, page: Page, *, stock: bool) -> float:
        return slider_latency(page, self.label, self.watched, self.changes, stock=stock)

    def on_stock(self, browser: Browser, stock: Server) -> float:
        url = f"{stock.url}/?page={self.page}&slider={self.slider}&{self.link}"
        with opened(browser, url, self.watched) as page:
            return self.latency(page, stock=True)

    def on_ours(self, browser: Browser, ours: Server) -> float:
        with opened(browser, f"{ours.url}/{self.page}?{self.link}", self.watched) as page:
            return self.latency(page, stock=False)


DRAGS = [
    Drag("curve-fitting", "M=9&more=true", "M", 3),
    Drag("curve-fitting", "M=9&more=true", "noise", 3),
    Drag("regression", "data=diabetes&more=true", "ln_lambda", 2),
    Drag("gradient-descent", "step=60&more=true", "alpha_1", 2),
    Drag("regression", "solved=false&more=true", "tilt", 3),
    Drag("boundaries", "model=hand&more=true", "angle", 1),
    Drag("draw", "tab=disturb&more=true", "turn", 1, ".disturbed > .gallery"),
]


@contextmanager
def opened(browser: Browser, url: str, ready: str) -> Iterator[Page]:
    with browser.new_page(viewport={"width": 1366, "height": 900}) as page:
        page.add_init_script(path=Path(__file__).with_name("probe.js"))
        page.goto(url)
        page.wait_for_selector(ready, timeout=120_000)
        page.wait_for_timeout(1500)
        yield page


def slider_latency(page: Page, label: str, watched: str, count: int, *, stock: bool) -> float:
    """Ours is timed from a move during the drag, and stock from the release that it waits for."""
    slider = (
        page.get_by_test_id("stSlider").filter(has_text=label)
        if stock
        else page.get_by_role("slider", name=label).first
    )
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    assert box
    y = box["y"] + box["height"] * (0.7 if stock else 0.5)
    # Only near its top end does λ change these pictures by a visible amount.
    shares = [0.97, 0.85, 0.94, 0.8] if "λ" in label else [0.3, 0.7, 0.45, 0.6]
    places = box["x"] + box["width"] * np.resize(shares, REPEATS + 1)
    page.mouse.move(places[0], y)
    page.mouse.down()
    times = []
    for x in places[1:]:
        if stock:
            page.mouse.up()
            page.wait_for_timeout(700)
            page.mouse.down()
            page.mouse.move(x, y)
        page.wait_for_timeout(250)
        page.evaluate("([selector, count]) => watch(selector, count)", [watched, count])
        if stock:
            page.mouse.up()
        else:
            page.mouse.move(x, y)
        times.append(page.evaluate("latency"))
    page.mouse.up()
    return median(times)


def _on_pad(page: Page, x: float, y: float) -> tuple[float, float]:
    """Return where a place on a pad of 320 by 320 is on screen."""
    box = page.locator(".upper-canvas").bounding_box()
    assert box
    return box["x"] + x * box["width"] / 320, box["y"] + y * box["height"] / 320


def pen_latency(page: Page, watched: str) -> float:
    """From pen-up to the last change of the answer.

    Each stroke is a flick that lifts at once, so nothing can have been read ahead of it.
    """
    times = []
    for y in np.linspace(20, 300, REPEATS + 1):
        page.mouse.move(*_on_pad(page, 100, y))
        page.mouse.down()
        page.wait_for_timeout(300)
        page.evaluate("selector => watchToTheEnd(selector)", watched)
        page.mouse.move(*_on_pad(page, 220, y))
        page.mouse.up()
        times.append(page.evaluate("latency"))
    return median(times[1:])


def updates_mid_stroke(page: Page) -> float:
    page.mouse.move(*_on_pad(page, 160, 160))
    page.mouse.down()
    page.evaluate("() => { window.updates = rate('.st-key-prediction', 3) }")
    began = time.monotonic()
    while (t := time.monotonic() - began) < 3.1:
        page.mouse.move(*_on_pad(page, 160 + 45 * t * np.cos(3 * t), 160 + 45 * t * np.sin(3 * t)))
    page.mouse.up()
    return float(page.evaluate("updates"))


def on_the_pad(browser: Browser, url: str, watched: str) -> float:
    with opened(browser, url, ".upper-canvas") as page:
        return pen_latency(page, watched)


def playing(browser: Browser, url: str, seconds: float = 4) -> float:
    with opened(browser, url, CHARTS) as page:
        page.get_by_text("Play", exact=True).click(force=True)
        return float(page.evaluate("([chart, seconds]) => rate(chart, seconds)", [CHARTS, seconds]))


def main() -> None:
    with serve() as ours, serve_peer("stock_app.py") as stock, chromium() as browser:
        for drag in DRAGS:
            times = alternately(
                partial(drag.on_ours, browser, ours), partial(drag.on_stock, browser, stock)
            )
            compare(f"slider to charts: {drag.page}, {drag.label}", *times, "ms")

        with opened(browser, f"{ours.url}/draw", ".upper-canvas") as page:
            state("predictions mid-stroke", f"{updates_mid_stroke(page):.0f} a second")
        times = alternately(
            partial(on_the_pad, browser, f"{ours.url}/draw?more=true", ".st-key-prediction"),
            partial(on_the_pad, browser, f"{stock.url}/?page=draw&more=true", WORDS),
        )
        compare("pen-up to the last change of the answer", *times, "ms")

        slow = "&".join(f"alpha_{n}=0.00{n}" for n in range(1, 7))
        race = f"{ours.url}/gradient-descent?runs=6&steps=500&speed=120&step=0&{slow}"
        rates = alternately(
            partial(playing, browser, race),
            partial(playing, browser, f"{stock.url}/?page=playback"),
        )
        compare("playback, six runs of 500 steps", *rates, "frames/s", more_is_better=True)
        rate = playing(browser, f"{ours.url}/boundaries?frame=0&speed=60", 0.5)
        state("playback of a boundary", f"{rate:.0f} frames/s")


if __name__ == "__main__":
    main()
