"""Responsiveness in Chromium, against the same charts on stock Streamlit widgets."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from .report import compare, median, state
from .serving import chromium, serve, serve_peer

CHARTS = ".js-plotly-plot"
REPEATS = 12

# What is dragged: our link, the stock page, the slider, and how many charts it changes.
SLIDERS = [
    ("curve-fitting?M=9", "curve_fitting", "Degree M", 3),
    ("curve-fitting?M=9", "curve_fitting", "Noise σ", 3),
    ("regression?data=diabetes", "regression", "ln λ", 2),
    ("gradient-descent?step=60", "gradient_descent", "α", 2),
    ("regression?solved=false", "by_hand", "Slope w", 3),
    ("boundaries?model=hand", "boundaries", "Angle", 1),
    ("draw?tab=disturb", "disturbed", "Rotate", 1),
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


def frame_rate(page: Page, seconds: float = 4) -> float:
    page.get_by_text("Play", exact=True).click(force=True)
    return float(
        page.evaluate("([selector, seconds]) => rate(selector, seconds)", [CHARTS, seconds])
    )


def main() -> None:
    with serve() as ours, serve_peer("stock_app.py") as stock, chromium() as browser:
        for link, peer, label, count in SLIDERS:
            watched = "[data-panel=disturbed] .gallery" if "draw" in link else CHARTS
            with opened(browser, f"{ours.url}/{link}&more=true", watched) as page:
                mine = slider_latency(page, label, watched, count, stock=False)
            with opened(browser, f"{stock.url}/?page={peer}", CHARTS) as page:
                theirs = slider_latency(page, label, CHARTS, count, stock=True)
            compare(f"slider to charts: {link.split('?')[0]}, {label}", mine, theirs, "ms")

        with opened(browser, f"{ours.url}/draw", ".upper-canvas") as page:
            state("predictions mid-stroke", f"{updates_mid_stroke(page):.0f} a second")
        with opened(browser, f"{ours.url}/draw?more=true", ".upper-canvas") as page:
            mine = pen_latency(page, ".st-key-prediction")
        with opened(browser, f"{stock.url}/?page=draw", ".upper-canvas") as page:
            compare(
                "pen-up to the last change of the answer", mine, pen_latency(page, CHARTS), "ms"
            )

        slow = "&".join(f"alpha_{n}=0.00{n}" for n in range(1, 7))
        race = f"{ours.url}/gradient-descent?runs=6&steps=500&speed=120&step=0&{slow}"
        with opened(browser, race, CHARTS) as page:
            mine = frame_rate(page)
        with opened(browser, f"{stock.url}/?page=playback", CHARTS) as page:
            compare(
                "playback, six runs of 500 steps",
                mine,
                frame_rate(page),
                "frames/s",
                more_is_better=True,
            )
        with opened(browser, f"{ours.url}/boundaries?frame=0&speed=60", CHARTS) as page:
            state("playback of a boundary", f"{frame_rate(page, 0.5):.0f} frames/s")


if __name__ == "__main__":
    main()
