"""A first visit's size, and its time on a slow phone: `python -m benchmarks.first_visit`."""

import time

from playwright.sync_api import Browser

from playgrounds import NAMES

from .report import median, state
from .serving import chromium, serve

WITH_FORMULAS = "stage?page=curve-fitting&panels=fit,formula"
WITH_CHARTS = [
    f"{host}{page}"
    for host in ("", "stage?page=")
    for page in ("curve-fitting", "gradient-descent", "boundaries", "regression")
]


def megabytes(browser: Browser, url: str, then_press: str = "") -> float:
    """Count the bytes on the wire, and the websocket's messages."""
    sizes: list[float] = []
    with browser.new_page() as page:
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda end: sizes.append(end["encodedDataLength"]))
        page.on("websocket", lambda ws: ws.on("framereceived", lambda got: sizes.append(len(got))))
        page.goto(url)
        page.wait_for_selector(".live-text", state="attached")
        if then_press:
            page.click(then_press)
        page.wait_for_load_state("networkidle")
        page.wait_for_timeout(1500)
    return sum(sizes) / 1e6


def seconds_on_a_phone(browser: Browser, url: str) -> float:
    """Until the first chart, at 5 Mbit/s with 40 ms of delay, and a quarter of the processor."""
    with browser.new_page(viewport={"width": 375, "height": 740}, has_touch=True) as page:
        phone, rate = page.context.new_cdp_session(page), 5e6 / 8
        line = {"latency": 40, "downloadThroughput": rate, "uploadThroughput": rate}
        phone.send("Network.enable")
        phone.send("Network.emulateNetworkConditions", line | {"offline": False})
        phone.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        began = time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_function("document.querySelector('.live-chart .trace')", timeout=60_000)
        return time.perf_counter() - began


def main() -> None:
    with serve() as server, chromium() as browser:
        for address in [*NAMES, *(f"stage?page={name}" for name in NAMES), WITH_FORMULAS]:
            state(
                f"first visit: {address}", f"{megabytes(browser, f'{server.url}/{address}'):.2f} MB"
            )
        for address in WITH_CHARTS:
            times = [seconds_on_a_phone(browser, f"{server.url}/{address}") for _ in range(3)]
            state(f"a phone's first chart: {address}", f"{median(times):.1f} s")


if __name__ == "__main__":
    main()
