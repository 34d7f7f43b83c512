"""The reading on screen, by whichever model gave it."""

from engine.digits.features import edge_features
from engine.digits.mnist import SIDE
from engine.errors import InputError
from playgrounds.draw.options import DrawOptions
from playgrounds.draw.reading import seen_if_any, true_label
from stage import Things

from ..data import as_csv
from ..download import Notebook
from ..filling import Template


def notebook(options: DrawOptions, things: Things) -> Notebook:
    if (seen := seen_if_any(options, things)) is None:
        raise InputError("A notebook needs a digit. Draw one first.")
    model = seen.reader.model
    given = {
        "edges": seen.reader.describe is edge_features,
        "network": len(model.layers) > 1,
        "depth": len(model.layers),
        "label": true_label(options, seen.reading),
    }
    files = {
        "digit.csv": as_csv([f"column {n}" for n in range(SIDE)], seen.image),
        "weights.npz": model.to_npz,
    }
    return Notebook("read_a_digit", Template("reading", given), files)
