"""The files of data that go beside a notebook."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.digits.mnist import DATA
from engine.regression.samples import Split

from .download import Files

MNIST: Files = {"mnist.npz": (DATA / "mnist.npz").read_bytes}


def as_csv(names: Sequence[str], *columns: NDArray[Any]) -> Callable[[], bytes]:
    """One line of names, and then every number with all its digits."""

    def write() -> bytes:
        import pandas as pd

        from engine.tables.export import to_csv

        header = [" ".join(name.split()) for name in names]
        return to_csv(pd.DataFrame(np.column_stack(columns), columns=header), exact=True)

    return write


def three_sets(split: Split, names: Sequence[str]) -> Files:
    return {f"{name}.csv": as_csv(names, each.x, each.t) for name, each in vars(split).items()}
