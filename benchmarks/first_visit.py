"""What a browser with an empty cache downloads: `python -m benchmarks.first_visit`."""

from playwright.sync_api import Browser

from playgrounds import NAMES

from .report import state
from .serving import chromium, serve

WITH_FORMULAS = "stage?page=curve-fitting&panels=fit,formula"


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


def main() -> None:
    with serve() as server, chromium() as browser:
        for address in [*NAMES, *(f"stage?page={name}" for name in NAMES), WITH_FORMULAS]:
            state(
                f"first visit: {address}", f"{megabytes(browser, f'{server.url}/{address}'):.2f} MB"
            )


if __name__ == "__main__":
    main()
