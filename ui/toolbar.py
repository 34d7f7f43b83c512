"""The few buttons that every page has."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from stage.settings import Places
from stage.showing import Showing

from .host import knows_the_visitor, slot
from .share import share

SYMBOLS = {
    "x, y": "an input, and its true class",
    "θ, w, b": "weights, and the bias that is added whatever the input",
    "h, z": "a score for each class, and the probabilities that softmax makes of them",
    Markup("e, e<sub>y</sub>"): "zeros, with a 1 at the true class",
    "ℓ, f": "the loss on one example, and the function being minimised or fitted",
    "∇, g": "the gradient: the direction in which the loss rises fastest",
    "α": "the step size, or learning rate",
    "v, s": "an optimizer's memory of gradients, and of squared gradients",
    "L, μ": "the largest and the smallest curvature of a bowl",
    "X, t": "the inputs, a row for each example, and their targets (in descent, t counts steps)",
    "N, D, M": "the number of examples, the number of features, and a polynomial's degree",
    "λ": "the price of large weights",
    "σ": "the size of the noise, or a singular value of X",
    "MSE, RMSE": "the mean squared error, and its square root: the size of a typical miss",
    "epoch": "one pass through the training set",
}


def toolbar(page: str, showing: Showing) -> None:
    slot("tools", width="content")
    if showing.playground.playable:
        _popover("Add to my lesson", lambda: _add_to_my_lesson(page, showing))
        _popover("Save", lambda: _take_home(page, showing))
    _popover("Share", lambda: share(page, showing))
    _popover("Help", lambda: _help(showing))


def _popover(label: str, body: Callable[[], None]) -> None:
    """It costs nothing until it is opened."""
    name = label.split()[0]
    panel = st.popover(label, key=f"{name}-panel", on_change="rerun", type="tertiary")
    if panel.open:
        with panel:
            if knows_the_visitor(name):
                body()


def _add_to_my_lesson(page: str, showing: Showing) -> None:
    from .editor.adding import add_to_my_lesson  # which loads the lessons' reader

    add_to_my_lesson(page, showing)


def _take_home(page: str, showing: Showing) -> None:
    from .take_home import take_home  # it needs pandas, which a first page should not wait for

    take_home(page, showing)


def _help(showing: Showing) -> None:
    own = [s for s in showing.options.own_settings() if not isinstance(s, Places)]
    # Six runs have the same controls, so each explanation is given once.
    explained = {setting.help: setting.label for setting in reversed(own)}
    sections = {
        "Controls": [(label, words) for words, label in reversed(explained.items())],
        "Symbols": list(SYMBOLS.items()),
        "Keys": [
            ("Space, ← →", "play or pause, and step"),
            ("Page Down, Page Up", "next and back in a lesson"),
            ("Arrows, Enter", "on the pad, or a chart that takes taps: move a pointer, and tap"),
            ("Shift and arrows", "there too: draw or drag"),
            ("Escape", "put back a panel that ⤢ has enlarged"),
        ],
    }
    for title, entries in sections.items():
        lines = Markup().join(Markup("<p><b>{}</b> · {}</p>").format(*entry) for entry in entries)
        if entries:
            st.html(Markup('<div class="help"><h3>{}</h3>{}</div>').format(title, lines))
