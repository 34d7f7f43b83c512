"""The reading on screen, as a program."""

import numpy as np

from engine.errors import InputError
from stage import Things

from ..scripts import arguments, program
from .drawing import Drawing
from .models import OwnModels
from .options import DISTURBANCES, DrawOptions
from .reading import seen_by


def script(options: DrawOptions, things: Things) -> str:
    drawing, name = things[Drawing], things[OwnModels].speaking(options)
    seen = seen_by(name, options, things)
    if seen is None or name == "mine" or name in things[OwnModels].copies:
        raise InputError("A script needs a digit, and a shipped model as it was trained.")
    imports = {"digits.readers": "load_reader"}
    as_drawn = options.prepare and not any(options[setting] for setting in DISTURBANCES)
    if as_drawn and not drawing.shown(options):
        strokes = [stroke.tolist() for stroke in drawing.sheet.strokes.values()]
        imports = {}
        lines = [f"strokes = {strokes}", f"z = engine.read_digit(strokes, {arguments(model=name)})"]
    else:
        rows = "".join(f"    {row},\n" for row in np.round(seen.image.astype(float), 5).tolist())
        lines = [
            f"image = np.array([\n{rows}])",
            f"z = load_reader({name!r}).read(image).probabilities",
        ]
    return program(imports, *lines, 'print("digit", z.argmax(), "probabilities", z.tolist())')
