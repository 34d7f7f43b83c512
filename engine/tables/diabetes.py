"""One real table to fit. Credit: data/README.md."""

from pathlib import Path

import pandas as pd


def load_diabetes() -> pd.DataFrame:
    """Return ten measurements of 442 patients, and how far the disease had gone a year later."""
    return pd.read_csv(Path(__file__).parent.parent / "data" / "diabetes.csv", dtype=float)
