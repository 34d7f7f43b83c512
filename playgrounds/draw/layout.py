"""Draw a digit, and follow it through three classifiers."""

from functools import partial

from stage import Button, Column, Panel, Part, Playground, Row, Things

from . import drawing, panels, working
from .drawing import Drawing
from .models import OwnModels
from .options import DrawOptions
from .script import script

TEST_DIGITS = Row(
    [
        Button("random", "A random test digit", partial(drawing.load_test_digit, mistaken=False)),
        Button(
            "wrong", "One this model gets wrong", partial(drawing.load_test_digit, mistaken=True)
        ),
    ],
    style="bar",
)
TABS: dict[str, Part] = {
    "weights": working.weights,
    "preparation": Column([working.PREPARE, working.preparation]),
    "evidence": Column([working.ABOUT, working.evidence]),
    "scores": working.scores,
    "loss": Column([working.LABEL, working.loss]),
    "step": Column([working.STEPPING, working.step]),
    "disturb": Row([Column(working.DISTURBING, style="controls"), working.disturbed.sized(1.6)]),
}


def tabs(options: DrawOptions, things: Things) -> dict[str, Part]:
    if options.projector:  # a tab takes the place of the probabilities, and the answer stays
        return {name: Column([panels.answer, tab]) for name, tab in TABS.items()}
    return TABS


def not_in_the_link(options: DrawOptions, things: Things) -> list[str]:
    models = things[OwnModels]
    own_digit = things[Drawing].sheet.is_own and options.test_digit is None
    own_model = bool(models.copies) or models.speaking(options) == "mine"
    return ["your digit"] * own_digit + ["your trained model"] * own_model


PLAYGROUND = Playground(
    DrawOptions,
    panels=Panel.all_in(panels, working),
    buttons=["clear", "undo", "random", "wrong", "step", "restore"],
    slots={
        "bar": lambda options, things: Row([panels.model_choice(options, things)], style="bar"),
        "pad": lambda options, things: panels.pad,
        "buttons": panels.pad_buttons,
        "load": lambda options, things: TEST_DIGITS,
        "main": lambda options, things: Column([panels.answer, panels.probabilities]),
    },
    tabs=tabs,
    essentials=lambda options, things: [panels.pad, panels.probabilities, panels.answer],
    reset=drawing.reset,
    not_in_the_link=not_in_the_link,
    script=script,
)
