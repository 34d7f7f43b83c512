"""The buttons above the network's diagram, which add and remove units and layers."""

from functools import partial

from stage import Button, Part, Row, Text, Things

from .network import INPUTS_WIDTH
from .options import UNITS, BoundaryOptions

MOST_UNITS = UNITS[0].stops[-1]


def buttons(options: BoundaryOptions, things: Things) -> list[Part | None]:
    sized_by = ("model", "layers", *(units.name for units in UNITS))
    if options.model not in ("softmax", "network") or any(map(options.hides, sized_by)):
        return []
    sizes = options.hidden

    def button(label: str, spoken: str, new: list[int], allowed: bool = True) -> Button:
        action = partial(_resize, [size for size in new if size])
        return Button(
            "resize", label, action, verb=spoken, spoken=spoken, help=spoken, disabled=not allowed
        )

    def pair(i: int) -> Part:
        fewer, more = ([*sizes[:i], sizes[i] + by, *sizes[i + 1 :]] for by in (-1, 1))
        return Row(
            [
                button("−", f"Remove a unit from layer {i + 1}", fewer),
                button("+", f"Add a unit to layer {i + 1}", more, sizes[i] < MOST_UNITS),
            ],
            style="bar",
        )

    layer = button("+ layer", "Add a layer", [*sizes, 2], len(sizes) < len(UNITS))
    cells = [Text("", grow=INPUTS_WIDTH), *map(pair, range(len(sizes))), Row([layer], style="bar")]
    return [Row(cells, style=f"tight resizing layers-{len(sizes)}")]


def _resize(sizes: list[int], options: BoundaryOptions, things: Things) -> BoundaryOptions:
    """A network with no hidden layer is softmax regression."""
    if not sizes:
        return options.but(model="softmax", frame=None)
    first, *later = sizes
    own = [None if size == first else size for size in later] + [None] * len(UNITS)
    options = options.having(dict(zip(UNITS, [first, *own], strict=False)))
    return options.but(model="network", layers=len(sizes), frame=None)
