"""Accuracy on simulated photos and scans: `python -m benchmarks.photos FILE`.

FILE holds real pen strokes, as for `benchmarks.handwriting`. They are inked onto made-up paper.
"""

import argparse
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw
from scipy import ndimage

from engine.arrays import Array
from engine.digits.readers import load_reader
from engine.digits.strangeness import doubt_about
from engine.errors import InputError
from engine.pictures.reading import find_ink

Strokes = Sequence[Array]
Random = np.random.Generator


def inked(
    strokes: Strokes, rng: Random, shape: tuple[int, int] = (400, 400), share: float = 0
) -> Array:
    """Return the digit from 0 (paper) to 1 (ink), filling a share of the picture."""
    points = np.concatenate(strokes)
    low, sides, room = points.min(axis=0), np.ptp(points, axis=0) + 1e-9, np.array(shape[::-1])
    scale = (share or rng.uniform(0.35, 0.75)) * (room / sides).min()
    corner = (room - scale * sides) * rng.uniform(0.3, 0.7, 2)
    pen = max(3, round(3 * scale * sides.max() * rng.uniform(0.012, 0.07)))
    image = Image.new("L", tuple(3 * room))
    for stroke in strokes:
        line = 3 * ((stroke - low) * scale + corner)
        ImageDraw.Draw(image).line([*map(tuple, line)], 255, pen, "curve")
    return np.asarray(np.asarray(image.reduce(3)) / 255)


def blotches(shape: tuple[int, ...], size: float, rng: Random) -> Array:
    field = ndimage.gaussian_filter(rng.standard_normal(shape), size, mode="wrap")
    return np.asarray(field / field.std())


def ruled(shape: tuple[int, ...], rng: Random, axes: Sequence[int]) -> Array:
    y, x = np.indices(shape)
    tilt, gap, width = rng.normal(0, 0.03), rng.uniform(35, 110), rng.uniform(0.8, 1.8)
    places = [(y + tilt * x, x - tilt * y)[axis] + rng.uniform(0, gap) for axis in axes]
    return np.asarray(
        np.max([(width + 0.5 - abs(place % gap - gap / 2)).clip(0, 1) for place in places], axis=0)
    )


def on_paper(ink: Array, rng: Random, printed: Array | float = 0) -> Array:
    light = np.linspace(rng.uniform(0.6, 1), 1, ink.shape[1]) * rng.uniform(0.65, 0.98)
    grain = 1 + rng.uniform(0, 0.015) * blotches(ink.shape, 1.5, rng)
    return np.asarray(light * grain * (1 - rng.uniform(0.35, 0.9) * ink) * (1 - printed))


def fading(strokes: Strokes, rng: Random) -> Array:
    ink = inked(strokes, rng)
    return on_paper(ink * (0.65 + 0.35 * blotches(ink.shape, 30, rng)).clip(0.3, 1), rng)


def broken(strokes: Strokes, rng: Random) -> Array:
    ink = inked(strokes, rng)
    return on_paper(ink * (blotches(ink.shape, 4, rng) > -0.6), rng)


def lined(strokes: Strokes, rng: Random, axes: Sequence[int] = (0,)) -> Array:
    ink = inked(strokes, rng)
    return on_paper(ink, rng, rng.uniform(0.08, 0.5) * ruled(ink.shape, rng, axes))


def form(strokes: Strokes, rng: Random) -> Array:
    ink = inked(strokes, rng, (140, 90), rng.uniform(0.45, 0.85))
    box = np.zeros_like(ink)
    for turn in rng.permutation(4)[: rng.integers(1, 4)]:
        side, first = np.rot90(box, turn), rng.integers(0, 6)
        side[first : first + rng.integers(1, 3), : int(side.shape[1] * rng.uniform(0.5, 2))] = 1
    return on_paper(ink, rng, rng.uniform(0.3, 0.9) * box)


def desk(strokes: Strokes, rng: Random) -> Array:
    sheet = on_paper(inked(strokes, rng, (420, 320), rng.uniform(0.2, 0.5)), rng)
    margins, angle = rng.integers(10, 90, (2, 2)), rng.normal(0, 7)
    paper, cover = (
        ndimage.rotate(np.pad(a, margins), angle, reshape=False, order=1)
        for a in (sheet, 1 + 0 * sheet)
    )
    wood = ndimage.gaussian_filter(rng.standard_normal(paper.shape), (1.5, 25))
    return np.asarray(paper + (1 - cover) * rng.uniform(0.1, 0.45) * (1 + 0.1 * wood / wood.std()))


def shadowed(strokes: Strokes, rng: Random) -> Array:
    ink = inked(strokes, rng)
    shade = ndimage.gaussian_filter(1.0 * (blotches(ink.shape, 70, rng) > 0.3), rng.uniform(2, 15))
    behind = ndimage.gaussian_filter(inked(strokes, rng)[:, ::-1], 3)  # writing on the other side
    return on_paper(ink, rng, 0.4 * shade + 0.08 * behind)


def cropped(strokes: Strokes, rng: Random) -> Array:
    ink = inked(strokes, rng)
    rows, columns = np.nonzero(ink)
    return on_paper(
        np.pad(ink[rows.min() : rows.max(), columns.min() : columns.max()], rng.integers(0, 8)), rng
    )


SCENES: dict[str, Callable[[Strokes, Random], Array]] = {
    "plain": lambda strokes, rng: on_paper(inked(strokes, rng), rng),
    "fading": fading,
    "broken": broken,
    "lined": lined,
    "squared": lambda strokes, rng: lined(strokes, rng, (0, 1)),
    "form": form,
    "desk": desk,
    "shadowed": shadowed,
    "cropped": cropped,
    "chalk": lambda strokes, rng: 1 - on_paper(inked(strokes, rng), rng),
}


def photograph(scene: str, strokes: Strokes, rng: Random) -> bytes:
    grey = SCENES[scene](strokes, rng)
    grey = grey + rng.normal(0, rng.uniform(0, 0.02), grey.shape)
    file = BytesIO()
    image = Image.fromarray((255 * grey.clip(0, 1)).astype(np.uint8))
    image.save(file, "JPEG", quality=int(rng.integers(55, 95)))
    return file.getvalue()


def outcome(picture: bytes, label: int) -> str:
    try:
        ink = find_ink(picture)
    except InputError:
        return "refused"
    right = load_reader("edges").read(ink.prepared).digit == label
    return ("right" if right else "wrong") + (", unsure" if doubt_about(ink, ink.prepared) else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--each", type=int, default=200, help="pictures of each scene")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng, digits = np.random.default_rng(arguments.seed), pd.read_json(arguments.file, lines=True)
    rows = []
    for scene in SCENES:
        for digit in digits.sample(arguments.each, random_state=rng).to_dict("records"):
            picture = photograph(scene, [np.array(s, float) for s in digit["strokes"]], rng)
            rows.append((scene, outcome(picture, digit["label"])))
    scenes, outcomes = zip(*rows, strict=True)
    shares = pd.crosstab(
        pd.Series(scenes, name="scene"),
        pd.Series(outcomes, name="%"),
        margins=True,
        normalize="index",
    )
    print((100 * shares).round(1).to_string())


if __name__ == "__main__":
    main()
