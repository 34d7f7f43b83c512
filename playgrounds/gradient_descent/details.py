"""The panels of the tabs."""

import numpy as np
from markupsafe import Markup

from engine.descent.data_losses import EXAMPLES
from engine.descent.runs import Run, Step
from engine.descent.surfaces import Quadratic
from engine.errors import InputError
from engine.optimizers import Optimizer
from stage import Chart, Column, Menu, Part, Text, Things, formula, panel
from stage.theme import SERIES
from stage.words import brief

from . import figures, race, sentences
from .options import DescentOptions
from .panels import player, real_loss, step_sizes


def run_menu(options: DescentOptions) -> Menu:
    among = {str(n): DescentOptions.follow.show(n) for n in range(1, options.runs + 1)}
    return Menu(DescentOptions.follow, labelled=False, among=among)


def player_and_run(options: DescentOptions, things: Things) -> list[Part | None]:
    return [player(options), run_menu(options)]


def _followed(options: DescentOptions) -> Run:
    return race.runs(options)[race.followed(options)]


def _step(options: DescentOptions) -> tuple[int, Step]:
    run = _followed(options)
    if len(run.path) == 1:
        raise InputError("This run could not take a step.")
    t = min(options.step or 0, len(run.path) - 2)
    return t, run.step(t)


@panel("update", "One step, in numbers", controls=player_and_run)
def update(options: DescentOptions, things: Things) -> Part:
    t, step = _step(options)
    name = sentences.optimizer_name(_followed(options))
    words = Markup("<b>{}, from t = {} to {}.</b> The Step slider chooses t.").format(
        name, t, t + 1
    )
    return Column([Text(words), formula(sentences.update_rule(step))], style="when-paused")


@panel(
    "gradient",
    "The gradient and the step, on the contours",
    square=True,
    controls=player_and_run,
    gesture=race.move_start,
)
def gradient(options: DescentOptions, things: Things) -> Part:
    if len(race.start(options)) == 1:
        raise InputError("A curve has no contours. Its gradient is the slope of the dashed line.")
    _step(options)
    run = _followed(options)
    figure = figures.with_arrows(race.followed(options), run)
    words = f"The gradient is drawn at {figures.gradient_scale(run):g} times its length."
    chart = Chart("The gradient and the step. Drag to move the start.", figure, listens=True)
    return Column([chart, Text(words, style="caption")])


@panel("arrows", "This step, close up", controls=player_and_run)
def arrows(options: DescentOptions, things: Things) -> Part:
    color = SERIES[race.followed(options)]
    figure = figures.one_step(_step(options)[1], race.surface(options).axes, color)
    return Column([Chart("This step, close up", figure)], style="when-paused")


def _bowl(options: DescentOptions) -> Quadratic:
    if not (bowl := race.surface(options).quadratic):
        raise InputError("This theory holds only on a quadratic, such as surface=bowl.")
    return bowl


@panel("step-sizes", "Final loss against step size", controls=step_sizes)
def final_losses(options: DescentOptions, things: Things) -> Part:
    runs = race.runs(options)
    plain = {
        i: run.step_size
        for i, run in enumerate(runs)
        if type(run.optimizer) is Optimizer and not run.stochastic
    }
    start = np.array(race.start(options))
    figure = figures.final_losses(_bowl(options), start, options.steps, runs[0].decay, plain)
    return Chart("Final loss against step size", figure)


@panel("curvature", "Why α has a limit", picture=False)
def curvature(options: DescentOptions, things: Things) -> Part:
    bowl = _bowl(options)
    flattest, steepest = map(brief, bowl.curvatures)
    if bowl.on_the_floor(np.array(race.start(options))):
        then = "This start is on the valley’s floor, though, where there is no such distance."
    elif options.decay:
        then = "Here α decays, so a run that starts above 2/L can still recover."
    else:
        then = "In a long run α = 2/(L + μ) is best, as both factors are then equally small."
    return Text(
        f"This surface curves by L = {steepest} along its steepest axis and by μ = {flattest} "
        "along its flattest. A step of plain descent multiplies the distance along them by 1 − αL "
        f"and 1 − αμ. Above α = 2/L the first is below −1, and that distance grows. {then}"
    )


@panel("cloud", "Mini-batch gradients", controls=player_and_run)
def cloud(options: DescentOptions, things: Things) -> Part:
    color = SERIES[race.followed(options)]
    figure = figures.cloud(options, real_loss(options), _followed(options), color)
    return Chart("Mini-batch gradients", figure)


@panel("batches", "What the cloud shows", picture=False)
def batches(options: DescentOptions, things: Things) -> Part:
    real_loss(options)
    run = _followed(options)
    return Text(
        f"Each dot is the gradient of a batch of {run.batch_size} of the {EXAMPLES} examples, where"
        " the run is now. On average they give the gradient on all the data. At the minimum that"
        " one is zero but the cloud is still there, so with a fixed α SGD never quite settles."
        if run.stochastic
        else f"This run takes all {EXAMPLES} examples in each step, so every batch gives the same"
        " gradient, and there is one dot. Make its batch smaller to see a cloud."
    )
