"""Train a classifier on MNIST, and watch it learn."""

from stage import Column, Menu, Panel, Part, Playground, Row, Things

from ..settings import more_button
from . import bowls, detector, from_data, guesses, results, watch
from .options import TrainOptions
from .ready import is_ready, runs_of
from .runs import TrainingRuns

MENUS = [
    Menu(TrainOptions.optimizer),
    Row([Menu(TrainOptions.step_size), Menu(TrainOptions.batch_size)], style="tight"),
    Row([Menu(TrainOptions.epochs), Menu(TrainOptions.weight_decay)], style="tight"),
    Menu(TrainOptions.examples),
]


def _trained(options: TrainOptions, things: Things) -> bool:
    job = runs_of(options, things).job
    return bool(job and job.has_results)


def bar(options: TrainOptions, things: Things) -> Part:
    uses = results.USES if _trained(options, things) else []
    model = Menu(TrainOptions.hidden, labelled=False)
    return Row([*watch.buttons(options, things), model, *uses, more_button(options)], style="bar")


def main(options: TrainOptions, things: Things) -> Part:
    runs = runs_of(options, things)
    curves = [watch.error, watch.loss] if runs.job else []
    pictures = [
        guesses.digits.sized(2.1),
        Column(curves),
        Column(MENUS, grow=0.75, style="controls") if options.expanded else None,
    ]
    trained = _trained(options, things)
    return Column(
        [
            watch.status,  # next to Start, where a phone has it in view
            Row(pictures, style="led"),
            watch.player(options, things),
            Row([results.accuracy.sized(0.55) if trained else None, watch.against_draw]),
            watch.recipe if runs.job and options.expanded else None,
            watch.earlier if runs.earlier else None,
        ]
    )


def tabs(options: TrainOptions, things: Things) -> dict[str, Part]:
    matrix = [results.confusion.sized(1.3), Column([results.CELL, results.cell]), results.scores]
    of_the_model: dict[str, Part] = {
        "test": Column([Row(matrix), results.mistakes]),
        "why": results.why,
        "landscape": Column([Row([bowls.VIEW], style="bar"), results.landscape]),
    }
    return (of_the_model if _trained(options, things) else {}) | {
        "weights": watch.weights,
        "mnist": from_data.mnist,
        "rule": Column([from_data.LIMIT, from_data.by_hand]),
        "pipeline": Column([from_data.GIVEN, from_data.pipeline]),
        "detector": Column([detector.THRESHOLD, detector.detector]),
        "bowls": Column([Row([bowls.VIEW], style="bar"), bowls.bowls]),
    }


def _is_running(options: TrainOptions, things: Things) -> bool:
    job = things[TrainingRuns].job
    return bool(job and job.state == "running")


def _reset(options: TrainOptions, things: Things) -> None:
    if not is_ready(options):  # the visitor's own runs are not on show
        things[TrainingRuns].forget()


def _not_in_the_link(options: TrainOptions, things: Things) -> list[str]:
    return ["your trained model"] if things[TrainingRuns].job and not is_ready(options) else []


PLAYGROUND = Playground(
    TrainOptions,
    panels=Panel.all_in(guesses, watch, results, from_data, detector, bowls),
    buttons=["start", "stop", "draw", "download", "more"],
    slots={"bar": bar, "main": main},
    tabs=tabs,
    essentials=lambda options, things: [guesses.digits, watch.status],
    reset=_reset,
    busy=_is_running,
    not_in_the_link=_not_in_the_link,
)
