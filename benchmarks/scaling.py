"""Time and peak memory at a large input and at ten times that, and how soon excess is refused."""

import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO

import numpy as np
from PIL import Image

from engine import descend, fit_linear, fit_polynomial, read_digit, read_table
from engine.descent.formula import Formula
from engine.descent.surfaces import Rosenbrock
from engine.digits.photo import read_photo

from .report import state

rng = np.random.default_rng(0)


def table(rows: int) -> bytes:
    lines = (";".join(f"{value:.3f}" for value in row) for row in rng.normal(0, 100, (rows, 10)))
    return "\n".join(lines).replace(".", ",").encode()


def blank_picture(side: int) -> bytes:
    file = BytesIO()
    Image.new("1", (side, side)).save(file, "PNG")
    return file.getvalue()


JOBS: list[tuple[str, int, Callable[[int], Callable[[], object]]]] = [
    (
        "fit_polynomial, degree 15, points",
        100_000,
        lambda n: partial(fit_polynomial, *rng.random((2, n)), degree=15),
    ),
    (
        "fit_linear, 200 features, rows",
        2500,
        lambda n: partial(fit_linear, rng.random((n, 200)), rng.random(n)),
    ),
    ("read_table, 10 columns, rows", 49_000, lambda n: partial(read_table, table(n), "a.csv")),
    (
        "descend, steps",
        5000,
        lambda n: partial(descend, Rosenbrock().gradient, [0, 0], step_size=1e-3, steps=n),
    ),
    ("read_digit, points", 1000, lambda n: partial(read_digit, [rng.random((n, 2))])),
]
EXCESSES: dict[str, Callable[[], Callable[[], object]]] = {
    "a 60 MB table": lambda: partial(read_table, bytes(60 * 2**20), "a.csv"),
    "24 million cells": lambda: partial(read_table, b"1,2\n" * 12_000_000, "a.csv"),
    "a 160-megapixel picture": lambda: partial(read_photo, blank_picture(12_700)),
    "a million points of ink": lambda: partial(read_digit, [np.zeros((10**6, 2))]),
    "the formula 9^9^9^9": lambda: partial(Formula, "9^9^9^9"),
}


def cost(work: Callable[[], object]) -> str:
    """The memory is what Python and NumPy allocate. Arrow's text buffers are not counted."""
    with suppress(ValueError):
        work()
    began = time.perf_counter()
    with suppress(ValueError):
        work()
    seconds = time.perf_counter() - began
    tracemalloc.start()
    with suppress(ValueError):
        work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{1000 * seconds:.0f} ms, {peak / 2**20:.1f} MB"


def main() -> None:
    for name, size, make in JOBS:
        state(
            f"{name}: {size:,}, then ten times", f"{cost(make(size))}; then {cost(make(10 * size))}"
        )
    for name, excess in EXCESSES.items():
        state(f"refusing {name}", cost(excess()))


if __name__ == "__main__":
    main()
