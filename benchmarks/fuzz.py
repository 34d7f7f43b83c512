"""Mutate good input at random: `python -m benchmarks.fuzz MINUTES`.

A reader may refuse with an InputError. Anything else, or a slow answer, is printed.
"""

import random
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path

from classroom.lessons.format import read_lesson, source
from engine import fit_linear
from engine.descent.formula import Formula
from engine.descent.runs import Run
from engine.errors import InputError
from engine.optimizers import OPTIMIZERS
from engine.tables.encode import encode
from engine.tables.export import with_predictions
from engine.tables.reader import Choices, parse_table, read_grid
from engine.tables.roles import for_regression
from playgrounds.gradient_descent.sentences import diagnosis

TABLES = Path(__file__).parent.parent / "tests" / "data" / "tables"
PIECES = [
    *"\n\r\t ,;|\"'.-+eE()[]{}=#^*/xy0123456789:%$−µ²",
    *[
        "1e308",
        "1e-320",
        "nan",
        "9" * 30,
        "2024-02-30",
        "1/2/2024",
        "13.13.99",
        "0001-01-01",
        "sep=",
    ],
    *["sin(", "log(", "exp(", "sqrt(", "true", "[[chapter]]", "set = ", "Total", "\ufeff", "\n\n"],
]


def formula(data: bytes) -> None:
    surface = Formula(data.decode(errors="replace"))
    diagnosis(Run(surface, surface.start, random.choice([*OPTIMIZERS.values()])(), 0.3, 30))


def table(data: bytes) -> None:
    read = parse_table(read_grid(data, "a.csv"), Choices(header=random.choice([None, None, 0, 2])))
    usual = for_regression(read, one_input=False)
    encoded = encode(read.frame, usual.inputs, usual.target)
    with_predictions(read, encoded, fit_linear(encoded.X, encoded.t, standardize=True).predict, 0)


READERS: list[tuple[Callable[[bytes], object], list[bytes]]] = [
    (
        formula,
        [
            b"x^2 + 3y^2",
            b"sin(x)*exp(-y**2)",
            b"log(1+|xy|)/sqrt(x)",
            rb"f(w_1,w_2)=\frac{max(w1,2)}{sin^2 w_2}",
        ],
    ),
    (
        table,
        [
            b"a;b\n1,5;2\n3;4",
            b"T\n\nd,c,y\n1/3/2024,a,1\n15/3/2024,b,2\n16/3/2024,b,3",
            b"1 2\n3 4",
            *(path.read_bytes()[:300] for path in sorted(TABLES.glob("*.[ct][sx][vt]"))),
        ],
    ),
    (read_lesson, [source("fit")[:size].rpartition(b"\n\n[[")[0] for size in (900, 4000)]),
]


def mutated(data: bytes) -> bytes:
    for _ in range(random.randint(1, 6)):
        at = random.randrange(len(data) + 1)
        new = random.choice(
            [random.choice(PIECES).encode()] * 6 + [b"", random.randbytes(1), data[:at][-20:]]
        )
        data = data[:at] + new + data[at + random.choice([0, 0, 1, 5]) :]
    return data


def fault(read: Callable[[bytes], object], data: bytes) -> str | None:
    began = time.monotonic()
    try:
        read(data)
    except InputError:
        pass
    except Exception as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {last.filename}:{last.lineno}"
    return "slow" if time.monotonic() - began > 1 else None


def main() -> None:
    warnings.simplefilter("error", RuntimeWarning)
    for read, seeds in READERS:
        end, tries, found = time.monotonic() + 20 * float(sys.argv[1]), 0, set()
        while time.monotonic() < end:
            data, tries = mutated(random.choice(seeds)), tries + 1
            if (kind := fault(read, data)) and kind not in found:
                found.add(kind)
                print(kind, data[:300])
        print(f"{read.__name__}: {tries:,} inputs, {len(found)} kinds of fault")


if __name__ == "__main__":
    main()
