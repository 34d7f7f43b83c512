"""Draw a digit, and follow it through three classifiers."""

from functools import partial

from stage import Button, Column, Panel, Part, Playground, Row, Things

from ..settings import more_button
from . import chain_rule, drawing, numbers, panels, softmax, working
from .drawing import Drawing
from .models import OwnModels
from .options import DrawOptions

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
    "unroll": Column([numbers.ROWS, numbers.unroll]),
    "product": Column([numbers.ABOUT, numbers.product]),
    "evidence": Column([numbers.ABOUT, working.evidence]),
    "softmax": Column(
        [
            Row([softmax.TRUTH, softmax.DOWNHILL], style="bar"),
            Row([softmax.by_hand.sized(2.2), softmax.log_loss]),
        ]
    ),
    "scores": softmax.scores,
    "loss": Column([working.LABEL, working.loss, working.gradient]),
    "shapes": Column([chain_rule.ORDER, chain_rule.shapes]),
    "step": Column([working.STEPPING, working.step]),
    "disturb": Row([Column(working.DISTURBING, style="controls"), working.disturbed.sized(1.6)]),
}


def bar(options: DrawOptions, things: Things) -> Part:
    more = more_button(options, "Compare three models")
    return Row(
        [more, panels.model_choice(options, things) if options.expanded else None], style="bar"
    )


def _likelihoods(options: DrawOptions) -> Panel:
    return panels.probabilities if options.expanded else panels.ten_bars


def tabs(options: DrawOptions, things: Things) -> dict[str, Part]:
    if options.projector:  # a tab takes the place of the probabilities, and the answer stays
        return {name: Column([panels.answer, tab]) for name, tab in TABS.items()} | {
            "softmax": TABS["softmax"]  # which is not about the digit
        }
    return TABS


def not_in_the_link(options: DrawOptions, things: Things) -> list[str]:
    models = things[OwnModels]
    left_out = []
    if things[Drawing].sheet.is_own and options.test_digit is None:
        left_out.append("your digit")
    if models.copies or models.chosen(options) == "mine":
        left_out.append("your trained model")
    return left_out


PLAYGROUND = Playground(
    DrawOptions,
    panels=Panel.all_in(panels, working, numbers, softmax, chain_rule),
    buttons=["clear", "undo", "random", "wrong", "downhill", "step", "restore", "more"],
    slots={
        "bar": bar,
        "pad": lambda options, things: panels.pad,
        "buttons": panels.pad_buttons,
        "load": lambda options, things: TEST_DIGITS,
        "main": lambda options, things: Column([panels.answer, _likelihoods(options)]),
    },
    tabs=tabs,
    essentials=lambda options, things: [panels.pad, _likelihoods(options), panels.answer],
    reset=drawing.reset,
    not_in_the_link=not_in_the_link,
)
