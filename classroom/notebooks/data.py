"""The files of data that go beside a notebook."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.classification.model import Classifier


def as_csv(names: Sequence[str], *columns: NDArray[Any]) -> Callable[[], bytes]:
    """One line of names, and then every number with all its digits."""

    def write() -> bytes:
        import pandas as pd

        from engine.tables.export import to_csv

        header = [" ".join(name.split()) for name in names]
        return to_csv(pd.DataFrame(np.column_stack(columns), columns=header), exact=True)

    return write


def as_npz(model: Classifier) -> Callable[[], bytes]:
    def write() -> bytes:
        np.savez(file := BytesIO(), **model.to_arrays())
        return file.getvalue()

    return write
