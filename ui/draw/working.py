"""Follow my digit: one tab for each stage of the calculation."""

from functools import lru_cache, partial

import numpy as np
import streamlit as st
from markupsafe import Markup

from engine.arrays import Array
from engine.digits.ink import disturb
from engine.digits.readers import Reading, load_reader

from .. import controls, live
from ..figures.pictures import chalk, class_pictures, gallery, signed, strength
from ..settings import draw as s
from ..words import brief, chance, fixed, percent, table, tex
from .answer import NAMES, a, bars
from .state import DrawState, true_label

DIGITS = [str(digit) for digit in range(10)]
STAGES = ["Merely shrunk", "Scaled to 20 px", "Centred by mass", "Slant removed", "Spread evened"]
GLYPHS = "Each ring is one of 7×7 cells, and each of its 8 sides is an edge that lies that way."


def tabs(state: DrawState) -> None:
    needing_ink = {
        "preparation": _preparation,
        "evidence": _hidden_units if len(state.reader().model.layers) > 1 else _evidence,
        "scores": _scores,
        "loss": _loss,
        "step": _step,
        "disturb": _disturb,
    }

    def with_ink(name: str) -> None:
        if (image := state.image()) is None:
            st.info("Draw a digit, and its calculation appears here.")
        else:
            needing_ink[name](state, image, state.reader().read(image))

    bodies = {name: partial(with_ink, name) for name in needing_ink}
    controls.tabs(s.TAB, {"weights": partial(_weights, state)} | bodies)


def _weights(state: DrawState) -> None:
    if state.speaking == "mine" and len(state.reader().model.layers) == 1:
        st.html(Markup("<p><b>Your model</b></p>") + class_pictures(state.reader().model))
    shipped = [
        class_pictures(state.reader(name).model) if name in state.copies else _shipped_weights(name)
        for name in ("pixels", "edges")
    ]
    st.html(
        Markup(
            "<p><b>Softmax on pixels</b> has one picture of weights for each digit. Ink on "
            '<b class="for">blue (+)</b> speaks for that digit, and on <b class="against">orange '
            "(−)</b> against.</p>{}<p><b>Softmax on edges</b> is the same linear model with richer "
            "features. {}</p>{}"
        ).format(shipped[0], GLYPHS, shipped[1])
    )


@lru_cache(maxsize=2)
def _shipped_weights(name: str) -> Markup:
    return class_pictures(load_reader(name).model)


def _preparation(state: DrawState, image: Array, reading: Reading) -> None:
    controls.switch(s.PREPARE)
    stages = state.ink.stages()[: 5 if state.reader().straightens else 3] if state.ink else []
    captions = (f"{name}: read as {state.reader().read(stage).digit}"
                for name, stage in zip(STAGES, stages, strict=False))  # fmt: skip
    st.html(gallery(zip(map(chalk, stages), captions, strict=True), "large"))
    st.caption(
        "The models learned from digits prepared in these steps. Switch them off and draw small, "
        "in a corner: the ink then lands on weights that have never seen any."
    )


def _chosen_class(reading: Reading) -> int:
    controls.segments(s.ABOUT, label=True)
    return reading.digit if s.ABOUT.value == "read" else int(s.ABOUT.value)


def _score_formula(reading: Reading, digit: int, inputs: str) -> None:
    votes, bias = reading.evidence(digit), reading.model.layers[-1].bias[digit]
    st.latex(
        rf"h_{digit} = \theta_{digit}^\top {inputs} + b_{digit} = "
        rf"\underbrace{{{votes[votes > 0].sum():.2f}}}_\text{{for}}"
        rf"\;\underbrace{{{{}}-{abs(votes[votes < 0].sum()):.2f}}}_\text{{against}}"
        rf"\;\underbrace{{{{}}{bias:+.2f}}}_\text{{bias}} = {reading.scores[digit]:.2f}"
    )


def _evidence(state: DrawState, image: Array, reading: Reading) -> None:
    digit = _chosen_class(reading)
    left, right = st.columns(2, vertical_alignment="center")
    parts = {
        "input x": reading.x,
        f"× weights for {digit}": reading.model.layers[0].weights[:, digit],
        "= blue for, orange against": reading.evidence(digit),
    }
    left.html(gallery(((signed(values), name) for name, values in parts.items()), "large"))
    with right:
        _score_formula(reading, digit, "x")
        if state.speaking == "edges":
            st.caption(GLYPHS)


def _hidden_units(state: DrawState, image: Array, reading: Reading) -> None:
    digit = _chosen_class(reading)
    activations = reading.hidden[0]
    weights = reading.model.layers[0].weights
    caption = f"{np.count_nonzero(activations)} of {len(activations)} hidden units are active"
    units = [
        (signed(weights[:, unit]), f"a = {fixed(activations[unit], 1)}")
        for unit in np.argsort(-activations)[:9]
    ]
    st.html(gallery([(signed(activations.reshape(16, -1)), caption), *units]))
    st.caption(
        "First all the activations a = max(0, Wᵀx + c), then what the nine most active units "
        "respond to: ink on blue excites a unit, and ink on orange quietens it."
    )
    _score_formula(reading, digit, "a")


def _scores(state: DrawState, image: Array, reading: Reading) -> None:
    less = " - c" if reading.shift else ""
    rows = [
        ["score h", *(fixed(h, 2) for h in reading.scores)],
        ["exp(h − c)" if less else "exp h", *map(brief, reading.exponentials)],
        ["probability z", *map(chance, reading.probabilities)],
    ]
    st.html(table(["digit", *DIGITS], rows))
    i, powers = reading.digit, reading.exponentials
    st.latex(
        rf"z_{i} = \frac{{\exp(h_{i}{less})}}{{\sum_j \exp(h_j{less})}} = "
        rf"\frac{{{tex(powers[i], 5)}}}{{{tex(powers.sum(), 5)}}} = {reading.probabilities[i]:.4f}"
    )
    if less:
        st.caption(
            f"exp h would not fit in a computer’s numbers, so c = {brief(reading.shift)} is taken "
            "off every score first. That changes no probability."
        )


def _loss(state: DrawState, image: Array, reading: Reading) -> None:
    controls.segments(s.LABEL, label=True)
    y = true_label(reading)
    loss, score = reading.loss(y), float(reading.scores[y])
    left, right = st.columns([2, 3])
    left.latex(rf"\text{{error}} = [\,\arg\max h \ne {y}\,] = {reading.error(y):.0f}")
    right.latex(
        rf"\ell = -h_{y} + \log\textstyle\sum_j \exp h_j = "
        rf"{-score:.3f} {loss + score:+.3f} = {tex(loss, 4)}"
    )
    st.html(table(["digit", *DIGITS], [["z − e_y", *map(brief, reading.dloss_dh(y))]]))
    if reading.hidden:
        st.caption("A network passes z − e_y back through its layers, by the chain rule.")
        return
    st.html(
        class_pictures(reading.gradient(y), strength(reading.x) * abs(reading.dloss_dh(y)).max())
    )
    st.caption(
        "The gradient x(z − e_y)ᵀ is your digit ten times over, each copy multiplied by one of the"
        " numbers above, with the largest drawn at full strength. A step subtracts it, which adds"
        f" your digit to the weights for {y}."
    )


def _step(state: DrawState, image: Array, reading: Reading) -> None:
    name, y = state.speaking, true_label(reading)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.segments(s.LABEL, label=True)
        controls.number(s.STEP_SIZE, width=130)
        controls.button("Take that step", lambda: state.step(image, y), type="primary")
        controls.button("Restore the model", lambda: state.copies.pop(name, None))
    gradient = r"\nabla_\theta\ell" if reading.hidden else rf"x\,(z - e_{y})^\top"
    st.latex(rf"\theta \leftarrow \theta - {s.STEP_SIZE.value:g}\;{gradient}")
    if name not in state.copies:
        st.caption(f"One step of SGD teaches your own copy of the model that this is {a(y)}.")
        return
    taught = state.copies[name]
    lost = round((state.original(name).accuracy - taught.after.accuracy) * len(s.TEST_DIGIT.stops))
    picture, *columns = st.columns([1, 3, 3])
    picture.html(
        gallery(
            [(chalk(taught.image), f"The last step taught it that this is {a(taught.label)}")],
            "large",
        )
    )
    for column, when, reader in zip(
        columns, ("Before", "After"), (taught.before, taught.after), strict=True
    ):
        title = f"{when} that step: {percent(reader.accuracy, 2)} test accuracy"
        column.html(
            Markup("<p>{}</p>{}").format(title, bars(reader.read(taught.image).probabilities))
        )
    st.caption(
        f"Your copy gets {abs(lost):,} {'fewer' if lost >= 0 else 'more'} of the 10,000 test digits"
        " right than the original. Nobody else's model has changed."
    )


def _disturb(state: DrawState, image: Array, reading: Reading) -> None:
    readers = {name: state.reader(name) for name in state.models}
    images = {name: seen for name in readers if (seen := state.undisturbed(name)) is not None}

    def result(*places: int) -> Markup:
        amounts = {d.name: d.positions()[i] for d, i in zip(s.DISTURBANCES, places, strict=True)}
        disturbed = {name: disturb(before, **amounts) for name, before in images.items()}
        readings = {NAMES[name]: readers[name].read(disturbed[name]) for name in readers}
        rows = [[name, str(r.digit), chance(r.probabilities.max())] for name, r in readings.items()]
        picture = gallery([(chalk(disturbed[state.speaking]), "After the preparation")], "large")
        return picture + table(["", "reads", "with"], rows)

    def view() -> live.Part:
        sliders = live.Column([live.Slider(setting) for setting in s.DISTURBANCES])
        return live.Row(
            [
                sliders,
                live.Text(live.by_sliders(result, *s.DISTURBANCES), style="disturbed", grow=1.6),
            ]
        )

    live.show("disturb", view)
