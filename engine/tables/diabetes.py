"""The diabetes table, as an uploaded one would be read. Scripts that people have saved use it."""

import pandas as pd

from ..regression.samples import DIABETES


def load_diabetes() -> pd.DataFrame:
    return pd.read_csv(DIABETES, dtype=float)
