"""From the command to the first chart in a browser with an empty cache."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from playwright.sync_api import Browser

from .report import alternately, state
from .serving import Server, chromium, serve, serve_peer


def seconds(
    browser: Browser, start: Callable[[], AbstractContextManager[Server]], link: str
) -> float:
    with browser.new_page() as page:
        began = time.perf_counter()
        with start() as server:
            page.goto(f"{server.url}/{link}", wait_until="commit")
            page.wait_for_function("document.querySelector('.js-plotly-plot .trace')")
            return time.perf_counter() - began


def main() -> None:
    with chromium() as browser:
        ours, peer = alternately(
            lambda: seconds(browser, serve, "curve-fitting"),
            lambda: seconds(browser, lambda: serve_peer("one_chart_app.py"), ""),
            rounds=8,
        )
    state(
        "launch to first chart",
        f"ours {ours:.2f} s, peer {peer:.2f} s: {ours / peer:.2f} times as long",
    )


if __name__ == "__main__":
    main()
