"""The reading on screen, as a program and as a chart to save."""

import numpy as np

from engine.errors import InputError

from ..classroom.scripts import arguments, program
from ..figures.base import Figure, axis, figure
from ..settings import draw as s
from ..theme import GREEN
from .state import DrawState


def script(state: DrawState) -> str:
    image, name = state.image(), state.speaking
    if image is None or name == "mine" or name in state.copies:
        raise InputError("A script needs a digit, and a shipped model as it was trained.")
    disturbed = any(setting.value for setting in s.DISTURBANCES)
    imports = {"digits.readers": "load_reader"}
    if state.strokes and s.PREPARE.value and not disturbed and not state.shown:
        strokes = [stroke.tolist() for stroke in state.strokes.values()]
        imports, lines = (
            {},
            [f"strokes = {strokes}", f"z = engine.read_digit(strokes, {arguments(model=name)})"],
        )
    else:
        rows = "".join(f"    {row},\n" for row in np.round(image.astype(float), 5).tolist())
        lines = [
            f"image = np.array([\n{rows}])",
            f"z = load_reader({name!r}).read(image).probabilities",
        ]
    return program(imports, *lines, 'print("digit", z.argmax(), "probabilities", z.tolist())')


def probabilities(state: DrawState) -> dict[str, Figure]:
    if (image := state.image()) is None:
        return {}
    bars = {"type": "bar", "name": "probability", "marker": {"color": GREEN}}
    bars |= {"x": np.arange(10), "y": state.reader().read(image).probabilities}
    return {
        "Probabilities": figure(
            [bars], axis("digit", (-0.6, 9.6), dtick=1), axis("probability", (0, 1))
        )
    }
