"""The race: its paths, its losses and each run's verdict."""

from contextlib import suppress

from markupsafe import Markup

from engine.descent.data_losses import DataLoss
from engine.errors import InputError
from stage import Chart, Column, Part, Player, Row, Slider, Text, TextBox, Things, formula, panel
from stage.theme import GLYPHS, SERIES

from ..ghosts import ghost_caption
from . import figures, race, sentences
from .options import RUNNERS, DescentOptions


def _runs(options: DescentOptions) -> figures.Runs:
    return {} if race.start_refusal(options) else dict(enumerate(race.runs(options)))


def player(options: DescentOptions) -> Player:
    captions = [f"Step {step}" for step in range(options.steps + 1)]
    rules = [options[runner.optimizer] for runner in race.runners(options)]
    take = " ".join([options.surface, options.formula, *rules])
    return Player(DescentOptions.step, captions, DescentOptions.speed, take)


def step_sizes(options: DescentOptions, things: Things) -> list[Part | None]:
    has_data = isinstance(race.surface(options), DataLoss)
    named = len({options[runner.optimizer] for runner in race.runners(options)}) > 1
    rows: list[Part | None] = []
    for i, run in enumerate(race.runs(options)):
        words = f"α · {sentences.optimizer_name(run)}" if named else "Step size α"
        label = f"{GLYPHS[i]} {'α' if has_data else words}"
        alpha = Slider(RUNNERS[i].step_size, label=label, color=SERIES[i])
        batch = Slider(RUNNERS[i].batch_size, color=SERIES[i])
        rows.append(Row([alpha, batch], style="tight") if has_data else alpha)
    return rows


def playing(options: DescentOptions, things: Things) -> list[Part | None]:
    return [player(options), *step_sizes(options, things)]


def typing_and_playing(options: DescentOptions, things: Things) -> list[Part | None]:
    if options.surface != "formula":
        return playing(options, things)
    box: list[Part | None] = [TextBox(DescentOptions.formula)]
    with suppress(InputError):  # the box has to stay, for the formula to be mended
        box += playing(options, things)
    return box


@panel("paths", "The paths", square=True, controls=typing_and_playing, gesture=race.move_start)
def paths(options: DescentOptions, things: Things) -> Part:
    surface, start, runs = race.surface(options), race.start(options), _runs(options)

    ghosts = race.ghosts(options, things)

    def chart(name: str, shown: figures.Runs) -> Part:
        figure = figures.paths(surface, start, shown, ghosts, preview=options.preview)
        return Chart(name, figure, listens=True)

    if len(start) == 2 and options.view == "3d":
        return Chart("Paths in 3-D", figures.in_space(surface, runs, options.surface))
    if len(start) == 2 and options.view == "apart" and len(runs) > 1:
        charts = [chart(f"Run {i + 1}", {i: run}) for i, run in runs.items()]
        across = max(2, (len(charts) + 1) // 2)
        return Column([Row(charts[i : i + across]) for i in range(0, len(charts), across)])
    caption = ghost_caption(options, "; ".join(map(sentences.in_brief, ghosts))) if ghosts else None
    return Column([chart("Paths. Tap or drag to move the start.", runs), caption])


@panel("losses", "Loss curves", controls=playing)
def losses(options: DescentOptions, things: Things) -> Part:
    surface = race.surface(options)
    by_examples = isinstance(surface, DataLoss) and options.progress == "examples"
    figure = figures.losses(surface, _runs(options), options.steps, by_examples=by_examples)
    return Chart("Loss curves", figure)


def real_loss(options: DescentOptions) -> DataLoss:
    if not isinstance(surface := race.surface(options), DataLoss):
        raise InputError("This needs a loss on data: surface=line or surface=classifier.")
    return surface


@panel("data", "The data and each run’s line", controls=playing)
def data(options: DescentOptions, things: Things) -> Part:
    runs = _runs(options)
    figure = figures.data(real_loss(options), runs, runs.get(race.followed(options)))
    return Chart("The data and each run's line", figure)


@panel("verdict", "What each run did", picture=False, controls=step_sizes)
def verdict(options: DescentOptions, things: Things) -> Part:
    verdicts = Markup().join(sentences.verdict(i, run) for i, run in _runs(options).items())
    return Text(race.start_refusal(options) or verdicts, style="sentence")


@panel("equation", "The surface’s equation", picture=False)
def equation(options: DescentOptions, things: Things) -> Part:
    return formula(race.surface(options).equation)
