"""The server's memory while five visitors each upload the largest table or picture at once.

    python -m benchmarks.uploads [CASE ...]

Each visitor is a tab in Chromium. Another drags a curve meanwhile, over the channel.
"""

import asyncio
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page

from .report import median, p95, state
from .serving import Server, chromium, serve
from .visitor import arrive

VISITORS = 5
TABLE_BYTES = 46 * 10**6
PICTURE_SIDE = 8000
PATIENCE_MS = 600_000


def numbers(path: Path, seed: int) -> None:
    """Nearly as many cells as a table may have."""
    X = np.random.default_rng(seed).normal(size=(490_000, 10))
    X[:, -1] += X[:, :-1].sum(axis=1)
    _write(path, pd.DataFrame(X.round(6), columns=[*"abcdefghi", "target"]))


def text(path: Path, seed: int) -> None:
    """Names, dates, categories and quoted remarks, beside three columns of numbers."""
    random, rows = np.random.default_rng(seed), 600_000
    area, rooms = random.uniform(20, 200, rows).round(1), random.integers(1, 7, rows)
    days = np.datetime64("2015-01-01") + random.integers(0, 3000, rows)
    columns = {
        "owner": [f"Owner {number:x}" for number in random.integers(0, 2**40, rows)],
        "sold": days.astype(str),
        "district": random.choice(["Northgate", "Südstadt", "Old Town", "Westmere"], rows),
        "remark": random.choice(["bright, with a view", "needs “some” work", "NA", "quiet"], rows),
        "area": area,
        "rooms": rooms,
        "price": (3000 * area + 9000 * rooms + random.normal(0, 30_000, rows)).round(2),
    }
    _write(path, pd.DataFrame(columns))


def _write(path: Path, frame: pd.DataFrame) -> None:
    path.write_bytes(frame.to_csv(index=False).encode()[:TABLE_BYTES].rpartition(b"\n")[0])


def seven(mode: str, path: Path, seed: int) -> None:
    picture = Image.new("L", (PICTURE_SIDE, PICTURE_SIDE), 240 - seed)
    stroke = np.array([(0.25, 0.2), (0.7, 0.2), (0.4, 0.8)]) * PICTURE_SIDE
    ImageDraw.Draw(picture).line(stroke.ravel().tolist(), 30, PICTURE_SIDE // 30)
    if mode == "I;16":
        picture = Image.fromarray(np.asarray(picture) * np.uint16(257))
    picture.convert(mode).save(path, compress_level=1)


Maker = Callable[[Path, int], None]
TABLES: dict[str, Maker] = {"numbers": numbers, "text": text}
MODES = {"rgb": "RGB", "rgba": "RGBA", "16-bit": "I;16", "palette": "P"}
MAKERS = TABLES | {name: partial(seven, mode) for name, mode in MODES.items()}
CASES = {name: [name] for name in MAKERS} | {f"{name}+rgba": [name, "rgba"] for name in TABLES}


@dataclass
class Watch:
    """What another visitor, and the machine's owner, see meanwhile."""

    server: Server
    peak: float = 0
    drags: list[float] = field(default_factory=list)  # milliseconds
    over: Event = field(default_factory=Event)

    def sample(self) -> None:
        while not self.over.wait(0.01):
            self.peak = max(self.peak, self.server.megabytes())

    async def drag(self) -> None:
        random = np.random.default_rng(0)
        async with arrive(self.server.port, "curve-fitting") as visitor:
            await visitor.act(None)
            while not self.over.is_set():
                trail = [[0.5, 1.4], random.uniform(0, 1, 2).tolist()]
                event = {"gesture": "g", "panel": "fit", "done": False, "pixel": [0.002, 0.01]}
                self.drags.append(await visitor.act(event | {"trail": trail}))
                await asyncio.sleep(0.05)

    @contextmanager
    def watching(self) -> Iterator[None]:
        threads = [Thread(target=self.sample), Thread(target=lambda: asyncio.run(self.drag()))]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self.over.set()
            for thread in threads:
                thread.join()


def ready_to_upload(browser: Browser, server: Server, kind: str) -> Page:
    page = browser.new_context(reduced_motion="reduce").new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.goto(f"{server.url}/{'regression?data=own' if kind in TABLES else 'draw'}")
    if kind not in TABLES:
        page.get_by_role("button", name="Load").click()
    page.wait_for_selector("input[type=file]:enabled", state="attached")
    return page


def measure(browser: Browser, case: str, folder: Path) -> None:
    files = {
        folder / f"{kind}-{seed}.{'csv' if kind in TABLES else 'png'}": (kind, seed)
        for seed in range(VISITORS)
        for kind in CASES[case]
    }
    for path, (kind, seed) in files.items():
        if not path.exists():
            MAKERS[kind](path, seed)
    with serve() as server:
        pages = {path: ready_to_upload(browser, server, kind) for path, (kind, _) in files.items()}
        tables = [page for path, page in pages.items() if path.suffix == ".csv"]
        watch = Watch(server)
        before, began = server.megabytes(), time.perf_counter()
        with watch.watching():
            for path, page in pages.items():
                page.locator("input[type=file]").set_input_files(path)
            for page in pages.values():
                shown = ".live-chart :is(.trace, canvas)" if page in tables else "text=I read a 7"
                page.wait_for_selector(shown, state="attached")
            waited = time.perf_counter() - began
        time.sleep(6)  # the server tidies every five seconds
        held = server.megabytes()
        for page in tables:
            page.get_by_text("see or change how it is read").click()
            page.get_by_role("button", name="Remove my table").click()
            page.wait_for_selector("text=It needs a column for each input")
        for page in pages.values():
            page.context.close()
        time.sleep(6)
        memory = f"before {before:.0f}, peak {watch.peak:.0f}, held {held:.0f}"
        state(f"Uploads, {case}: the server's MB", f"{memory}, after {server.megabytes():.0f}")
        state(f"Uploads, {case}: the last is drawn after", f"{waited:.1f} s")
        drags = f"median {median(watch.drags):.0f}, p95 {p95(watch.drags):.0f}"
        state(f"Uploads, {case}: another's drag, ms", f"{drags}, worst {max(watch.drags):.0f}")


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        for case in sys.argv[1:] or CASES:
            measure(browser, case, Path(folder))


if __name__ == "__main__":
    main()
