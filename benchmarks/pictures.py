"""Record the README's screenshot and animation from the real app: `make pictures`."""

from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from engine.digits.synthetic import styles, trace

from .serving import ROOT, chromium, serve


def shot(page: Page) -> Image.Image:
    page.wait_for_timeout(120)
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def main() -> None:
    frames = []
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 730})

        def visit(link: str) -> None:
            page.goto(f"{server.url}/{link}")
            page.wait_for_timeout(3000)

        visit("draw")
        pad = page.locator(".live-pad rect").bounding_box()
        assert pad
        [stroke] = np.array(trace(styles()[2]["looped"])) * pad["width"] / 140
        stroke += [pad["x"] + 0.25 * pad["width"], pad["y"] + 0.14 * pad["width"]]
        page.mouse.move(*stroke[0])
        page.mouse.down()
        for point in stroke[1::3]:
            page.mouse.move(*point)
            frames.append(shot(page))
        page.mouse.up()
        frames += [shot(page)] * 6

        for link, name, values in [
            ("gradient-descent?step=0", "Step", [*range(22)]),
            ("boundaries?frame=0", "Progress", [*range(0, 51, 3)]),
            ("curve-fitting?data=bishop&M=0&more=false", "Degree M", sorted([*range(10)] * 2)),
        ]:
            visit(link)
            for value in values:
                page.get_by_role("slider", name=name, exact=True).fill(str(value))
                frames.append(shot(page))
            frames += frames[-1:] * 5

        visit("lessons?lesson=classify&chapter=loss&slide=8")
        shot(page).save(ROOT / "docs" / "lesson.png", optimize=True)

    first, *rest = (frame.resize((956, 511), Image.Resampling.LANCZOS) for frame in frames)
    first.save(
        ROOT / "docs" / "tour.webp", save_all=True, append_images=rest, duration=150, quality=80
    )


if __name__ == "__main__":
    main()
