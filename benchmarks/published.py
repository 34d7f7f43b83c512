"""A published site's size and speed: `python -m benchmarks.published`."""

import gzip
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from playwright.sync_api import Browser

from classroom.site.publish import publish

from .browser import DRAGS, Drag, opened
from .report import alternately, compare, state
from .serving import chromium, serve_peer

FIRST = ["", "lesson=classify", "lesson=fit&chapter=degree", "page=boundaries&whole=true"]


@contextmanager
def counting_host(folder: Path) -> Iterator[tuple[str, list[tuple[str, int]]]]:
    """Yield its address, and each file that it has sent whole, with that file's size gzipped."""
    sent: list[tuple[str, int]] = []

    class Counting(SimpleHTTPRequestHandler):
        def log_request(self, code: Any = "", size: Any = "") -> None:
            if code == 200:
                sent.append((self.path, sizes[self.path.partition("?")[0]]))

    files = (path for path in folder.rglob("*") if path.is_file())
    sizes = {f"/{p.relative_to(folder)}": len(gzip.compress(p.read_bytes(), 6)) for p in files}
    handler = partial(Counting, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/index.html", sent
        server.shutdown()


def first_visit(browser: Browser, url: str, sent: list[tuple[str, int]]) -> str:
    """Python is asked for only once the first picture has all that it needs."""
    sent.clear()
    with browser.new_page() as page:
        began = time.monotonic()
        page.goto(url)
        page.wait_for_selector(".live-diagram *, .live-chart .trace", state="attached")
        picture = time.monotonic() - began
        page.wait_for_selector(".with-python", timeout=120_000)
        python = time.monotonic() - began
        page.wait_for_selector("text=It now works offline", state="attached", timeout=120_000)
    until = next(n for n, (path, _) in enumerate(sent) if "worker.js" in path)
    first, whole = (sum(size for _, size in part) / 1e6 for part in (sent[:until], sent))
    assert not any("mnist/" in path for path, _ in sent)
    return f"picture {first:.2f} MB, {picture:.1f} s; Python {python:.1f} s; in all {whole:.1f} MB"


def on_the_site(browser: Browser, url: str, drag: Drag) -> float:
    with opened(browser, f"{url}?page={drag.page}&whole=true&{drag.link}", drag.watched) as page:
        page.wait_for_selector("text=It now works offline", state="attached")
        return drag.latency(page, stock=False)


def main() -> None:
    with TemporaryDirectory() as folder:
        publish(Path(folder), [])
        with (
            counting_host(Path(folder)) as (url, sent),
            serve_peer("stock_app.py") as stock,
            chromium() as browser,
        ):
            for link in FIRST:
                state(f"first visit: {link or 'home'}", first_visit(browser, f"{url}?{link}", sent))
            for drag in DRAGS:
                times = alternately(
                    partial(on_the_site, browser, url, drag), partial(drag.on_stock, browser, stock)
                )
                compare(f"slider to charts: {drag.page}, {drag.label}", *times, "ms")


if __name__ == "__main__":
    main()
