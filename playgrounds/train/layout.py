"""Train a classifier on MNIST, and watch it learn."""

from stage import Column, Menu, Panel, Part, Playground, Row, Things

from . import results, watch
from .jobs import TrainingRuns
from .options import TrainOptions
from .script import script


def _trained(things: Things) -> bool:
    job = things[TrainingRuns].job
    return bool(job and job.has_results)


def bar(options: TrainOptions, things: Things) -> Part:
    uses = [results.accuracy, *results.USES] if _trained(things) else []
    return Row([*watch.buttons(options, things), *uses], style="bar")


def main(options: TrainOptions, things: Things) -> Part:
    runs = things[TrainingRuns]
    menus = [
        Menu(TrainOptions.hidden),
        Menu(TrainOptions.optimizer),
        Row([Menu(TrainOptions.step_size), Menu(TrainOptions.batch_size)], style="tight"),
        Row([Menu(TrainOptions.epochs), Menu(TrainOptions.weight_decay)], style="tight"),
        Menu(TrainOptions.examples),
    ]
    run = [
        watch.status,
        Row([watch.loss, watch.error], style="tall"),
        watch.weights,
        watch.recipe if runs.job else None,
        watch.earlier if runs.earlier else None,
    ]
    return Row([Column(run, grow=3.8), Column(menus, style="controls")])


def tabs(options: TrainOptions, things: Things) -> dict[str, Part]:
    if not _trained(things):
        return {}
    matrix = [results.confusion.sized(1.3), Column([results.CELL, results.cell]), results.scores]
    return {
        "test": Column([Row(matrix), results.mistakes]),
        "why": results.why,
        "landscape": Column([Row([results.VIEW], style="bar"), results.landscape]),
    }


def _is_running(options: TrainOptions, things: Things) -> bool:
    job = things[TrainingRuns].job
    return bool(job and job.state == "running")


PLAYGROUND = Playground(
    TrainOptions,
    panels=Panel.all_in(watch, results),
    buttons=["start", "stop", "draw", "download"],
    slots={"bar": bar, "main": main},
    tabs=tabs,
    essentials=lambda options, things: [watch.loss, watch.error, watch.weights, watch.status],
    reset=lambda options, things: things[TrainingRuns].forget(),
    busy=_is_running,
    not_in_the_link=lambda options, things: ["your trained model"] * bool(things[TrainingRuns].job),
    script=script,
)
