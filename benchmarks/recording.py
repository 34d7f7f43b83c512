"""Gestures as Chromium reported them. `python -m benchmarks.recording` records them again.

A scripted hand moves the pointer for two seconds, as often as the browser takes a move. What is
kept is every event that the stage then offers to its channel, with its time.
"""

import gzip
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Page

from engine.arrays import Array
from engine.digits.synthetic import styles, trace

from .serving import chromium, serve

FILE = Path(__file__).with_name("gestures.json.gz")
SECONDS, TAKES = 2, 6
_LISTEN = """async () => {
    const { stage } = await import(document.querySelector("script[src*=live][type=module]").src);
    const send = stage.channel.send.bind(stage.channel);
    window.offered = [];
    stage.channel.send = (item) => {
        const { event, slot } = item;
        if (event) offered.push([performance.now() / 1000, structuredClone(event), slot]);
        send(item);
    };
}"""
Hand = Callable[[np.random.Generator], Array]  # its way, as shares of what it touches


@dataclass(frozen=True)
class Moment:
    at: float  # seconds since the first
    event: dict[str, Any]
    slot: str


def _digit(rng: np.random.Generator) -> Array:
    traced = (trace(style) for digit in styles() for style in styles()[digit].values())
    single = [strokes[0] for strokes in traced if len(strokes) == 1]
    return np.asarray(single[rng.integers(len(single))] / 140 + [0.25, 0.14])


def _along(rng: np.random.Generator) -> Array:
    return np.column_stack([rng.uniform([0.05, 0.6, 0.35], [0.15, 0.95, 0.55]), [0.5] * 3])


def _about(rng: np.random.Generator) -> Array:
    return np.asarray(rng.uniform(0.2, 0.8, (3, 2)))


# Each has its link, what the hand touches there, and how.
GESTURES: dict[str, tuple[str, str, Hand]] = {
    "a stroke": ("draw", ".live-pad rect", _digit),
    "degree M": ("curve-fitting", "[data-control=M] input", _along),
    "noise": ("curve-fitting", "[data-control=noise] input", _along),
    "step size": ("gradient-descent", "[data-control=alpha_1] input", _along),
    "a line": ("regression", "[data-panel=fit] .nsewdrag", _about),
    "a boundary": ("boundaries?model=hand", "[data-panel=boundary] .nsewdrag", _about),
}


@cache
def recorded(name: str) -> list[list[Moment]]:
    """Return the takes of one of `GESTURES`."""
    takes = json.loads(gzip.decompress(FILE.read_bytes()))[name]
    return [[Moment(*moment) for moment in take] for take in takes]


def _take(page: Page, touched: str, way: Array) -> list[Any]:
    box = page.locator(touched).first.bounding_box()
    assert box
    places = way * [box["width"], box["height"]] + [box["x"], box["y"]]
    times = np.linspace(0, SECONDS, len(places))
    page.evaluate(_LISTEN)
    page.mouse.move(*places[0])
    page.mouse.down()
    began = time.monotonic()
    while (now := time.monotonic() - began) < SECONDS:
        page.mouse.move(*(float(np.interp(now, times, along)) for along in places.T))
    page.mouse.up()
    offered = page.evaluate("offered")
    return [[round(at - offered[0][0], 3), event, slot] for at, event, slot in offered]


def main() -> None:
    rng, takes = np.random.default_rng(0), {name: list[Any]() for name in GESTURES}
    with serve() as server, chromium() as browser, browser.new_page() as page:
        for name, (link, touched, hand) in GESTURES.items():
            for _ in range(TAKES):
                page.goto(f"{server.url}/{link}")
                page.wait_for_selector(touched)
                page.wait_for_timeout(500)
                takes[name].append(_take(page, touched, hand(rng)))
            print(f"{name}: {[*map(len, takes[name])]} events")
    FILE.write_bytes(gzip.compress(json.dumps(takes).encode(), mtime=0))


if __name__ == "__main__":
    main()
