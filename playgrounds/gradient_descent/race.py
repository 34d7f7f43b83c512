"""From the options to the surface and the runs on it."""

from contextlib import suppress
from dataclasses import fields
from typing import Any

import numpy as np

from engine.descent.catalogue import SURFACES
from engine.descent.data_losses import EXAMPLES
from engine.descent.race import fair_step_size
from engine.descent.runs import Run
from engine.descent.surfaces import Surface
from engine.errors import InputError
from engine.optimizers import OPTIMIZERS
from stage import Gesture, Things, cached
from stage.settings import Number, Setting
from stage.words import brief

from .options import RUNNERS, DescentOptions, Runner

DECAY = 1 / 20


def surface(options: DescentOptions) -> Surface:
    given: dict[str, tuple[float | str, ...]] = {
        "bowl": (options.condition, options.rotation),
        "formula": (options.formula,),
    }
    return _surface(options.surface, *given.get(options.surface, ()))


@cached
def _surface(name: str, *arguments: float | str) -> Surface:
    return SURFACES[name](*arguments)


def start(options: DescentOptions) -> tuple[float, ...]:
    ground = surface(options)
    return options.start[0][: len(ground.window)] if options.start else ground.start


def start_refusal(options: DescentOptions) -> str | None:
    if reason := surface(options).why_undefined(np.array(start(options))):
        place = ", ".join(map(brief, start(options)))
        return f"No run can start at ({place}): {reason}. Tap a shaded place."
    return None


def runners(options: DescentOptions) -> list[Runner]:
    return RUNNERS[: options.runs]


def hyperparameters(optimizer: str, runner: Runner) -> dict[str, Number[Any]]:
    """Return the settings for the numbers that an optimizer takes, by its names for them."""
    taken = [field.name for field in fields(OPTIMIZERS[optimizer]) if field.init]
    return {name: getattr(runner, name) for name in taken if hasattr(runner, name)}


@cached
def runs(options: DescentOptions) -> list[Run]:
    shared = (surface(options), start(options), options.steps, DECAY if options.decay else 0.0)

    def run(runner: Runner) -> Run:
        name = options[runner.optimizer]
        numbers = [
            (key, options[setting]) for key, setting in hyperparameters(name, runner).items()
        ]
        return _run(*shared, name, options[runner.step_size], options[runner.batch_size], *numbers)

    return [*map(run, runners(options))]


def ghosts(options: DescentOptions, things: Things) -> list[Run]:
    """Return the earlier runs on this surface that are no longer in the race."""
    earlier = options.earlier
    if earlier is None or earlier.step == 0:  # its runs had not set off
        return []
    if surface(earlier) is not surface(options) or start_refusal(earlier):
        return []
    return [run for run in runs(earlier) if run not in runs(options)]


def followed(options: DescentOptions) -> int:
    """If the chosen run has left the race it is the first, which the menu then shows."""
    return options.follow - 1 if options.follow <= options.runs else 0


@cached
def _run(
    surface: Surface,
    start: tuple[float, ...],
    steps: int,
    decay: float,
    name: str,
    step_size: float,
    batch_size: int,
    *numbers: tuple[str, float | None],
) -> Run:
    optimizer = OPTIMIZERS[name](**{key: value for key, value in numbers if value is not None})
    return Run(surface, start, optimizer, step_size, steps, batch_size, decay)


def move_start(options: DescentOptions, things: Things, gesture: Gesture) -> DescentOptions:
    return options.but(start=DescentOptions.start.placed([gesture.trail[-1]]))


def begin_again(options: DescentOptions, things: Things) -> DescentOptions:
    """On a new surface, start from its own start, with step sizes that suit it."""
    changes: dict[Setting[Any], Any] = {}
    for runner in RUNNERS:
        adaptive = OPTIMIZERS[options[runner.optimizer]].adaptive
        steepness = 1 if adaptive else SURFACES[options.surface].steepness
        if steepness != 1 or options[runner.step_size] < 0.005:
            changes[runner.step_size] = round(runner.step_size.default / steepness, 6)
    return replay(options.but(start=()).offered(changes), things)


def race_every_optimizer(options: DescentOptions, things: Things) -> DescentOptions:
    changes: dict[Setting[Any], Any] = {DescentOptions.runs: len(RUNNERS)}
    for runner, name in zip(RUNNERS, OPTIMIZERS, strict=True):
        changes[runner.optimizer] = name
        changes |= {setting: setting.default for setting in hyperparameters(name, runner).values()}
    return replay(options.offered(changes), things)


def replay(options: DescentOptions, things: Things) -> DescentOptions:
    """Runs that all have different optimizers are a race between those, so make it a fair one."""
    racing = runners(options)
    if 1 < len({options[runner.optimizer] for runner in racing}) == len(racing):
        options = options.offered({runner.batch_size: EXAMPLES for runner in racing})
        with suppress(InputError):  # a formula that cannot be read, as the page is about to say
            fair = zip(racing, map(fair_step_size, runs(options)), strict=True)
            options = options.offered({runner.step_size: alpha for runner, alpha in fair})
    return options.but(step=None)
