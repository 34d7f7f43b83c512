"""The answer, and the three models' probabilities side by side."""

from markupsafe import Markup

from engine.arrays import Array
from engine.digits.strangeness import doubt_about

from ..figures import pictures
from ..live import Column, Pad, Part, Row, Text
from ..settings import draw as s
from ..words import chance, percent
from .state import DrawState

NAMES = {
    "pixels": "Softmax on pixels",
    "edges": "Softmax on edges",
    "network": "Neural network",
    "mine": "Your model",
}


def a(digit: int) -> str:
    return "an 8" if digit == 8 else f"a {digit}"


def answer(state: DrawState) -> Part:
    shown = state.shown
    bridge = Pad("pad", shown.cover if shown else "", on_gesture=state.draw)
    cards = [_card(state, name) for name in state.models]
    headline = _headline(state, state.image(), shown.caption if shown else "")
    return Column([bridge, Text(headline), Row(cards, style="cards")])


def bars(probabilities: Array | None) -> Markup:
    """Return ten labelled bars, which are empty before there is a digit."""
    rows = [f"<div><b>{digit}</b><span></span><em></em></div>" for digit in range(10)]
    if probabilities is not None:
        rows = [
            f'<div class="{"top" if z == probabilities.max() else ""}"><b>{digit}</b>'
            f'<span><i style="width:{z:.1%}"></i></span><em>{Markup.escape(chance(z))}</em></div>'
            for digit, z in enumerate(probabilities)
        ]
    return Markup(f'<div class="bars">{"".join(rows)}</div>')


def _headline(state: DrawState, image: Array | None, caption: str) -> Markup:
    template = Markup(
        '<div class="headline">{}<div role="status"><h2>{}</h2><p>{} {}</p></div></div>'
    )
    if image is None:
        return template.format("", "Draw a digit", "Anywhere on the pad, and at any size.", "")
    reading = state.reader().read(image)
    notes = [f"{NAMES[state.speaking]} gives it {chance(reading.probabilities.max())}.", caption]
    if not s.PREPARE.value:
        notes.append("Preparation is off.")
    if any(setting.value for setting in s.DISTURBANCES):
        notes.append("The image has been disturbed.")
    # A model that does not straighten gets an image that the check was not made for.
    judged = image if state.reader().straightens else state.image("edges")
    doubt = doubt_about(state.ink, judged) if state.ink and judged is not None else ""
    doubt = (
        "The picture was not read, so this is still the digit before it."
        if state.refusal
        else doubt
    )
    return template.format(
        pictures.gallery([(pictures.chalk(image), "28×28 input")]),
        f"I read {a(reading.digit)}",
        " ".join(notes),
        Markup("<mark>{}</mark>").format(doubt) if doubt else "",
    )


def _card(state: DrawState, name: str) -> Text:
    reader, image, speaking = state.reader(name), state.image(name), name == state.speaking
    html = Markup("<h3>{}</h3><p>{:,} weights · {} on MNIST’s test set{}</p>{}").format(
        NAMES[name],
        len(reader.model.parameters),
        percent(reader.accuracy, 2),
        " · your copy" if name in state.copies else "",
        bars(None if image is None else reader.read(image).probabilities),
    )
    return Text(html, style="card speaking" if speaking else "card")
