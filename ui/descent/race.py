"""From the page's settings to the surface and the runs on it."""

from contextlib import suppress
from dataclasses import fields
from functools import lru_cache

import numpy as np

from engine.descent.catalogue import SURFACES
from engine.descent.data_losses import EXAMPLES
from engine.descent.race import fair_step_size
from engine.descent.runs import Run
from engine.descent.surfaces import Surface
from engine.errors import InputError
from engine.optimizers import OPTIMIZERS

from ..live import Gesture, rewind
from ..settings import gradient_descent as s
from ..words import brief

DECAY = 1 / 20


def surface() -> Surface:
    return _surface(s.SURFACE.value, *surface_arguments())


def surface_arguments() -> tuple[float | str, ...]:
    given: dict[str, tuple[float | str, ...]] = {
        "bowl": (s.CONDITION.value, s.ROTATION.value),
        "formula": (s.FORMULA.value,),
    }
    return given.get(s.SURFACE.value, ())


@lru_cache(128)
def _surface(name: str, *arguments: float | str) -> Surface:
    return SURFACES[name](*arguments)


def start() -> tuple[float, ...]:
    return s.START.value[0][: len(surface().window)] if s.START.value else surface().start


def start_refusal() -> str | None:
    if reason := surface().why_undefined(np.array(start())):
        place = ", ".join(map(brief, start()))
        return f"No run can start at ({place}): {reason}. Tap a shaded place."
    return None


def runners() -> list[s.Runner]:
    return s.RUNNERS[: s.RUNS.value]


def knobs(runner: s.Runner) -> list[str]:
    """Return the numbers that the runner's optimizer takes, and that have a control."""
    taken = [field.name for field in fields(OPTIMIZERS[runner.optimizer.value]) if field.init]
    return [name for name in taken if hasattr(runner, name)]


def runs() -> list[Run]:
    shared = (surface(), start(), s.STEPS.value, DECAY * s.DECAY.value)
    return [
        _run(*shared, r.optimizer.value, r.step_size.value, r.batch_size.value,
             **{knob: getattr(r, knob).value for knob in knobs(r)})
        for r in runners()
    ]  # fmt: skip


def followed() -> int:
    return min(s.FOLLOW.value, s.RUNS.value) - 1


@lru_cache(256)
def _run(
    surface: Surface,
    start: tuple[float, ...],
    steps: int,
    decay: float,
    name: str,
    step_size: float,
    batch_size: int,
    **numbers: float | None,
) -> Run:
    optimizer = OPTIMIZERS[name](**{k: value for k, value in numbers.items() if value is not None})
    return Run(surface, start, optimizer, step_size, steps, batch_size, decay)


def move_start(gesture: Gesture) -> None:
    s.START.place([gesture.trail[-1]])


def begin_again() -> None:
    """On a new surface, start from its own start, with step sizes that suit it."""
    s.START.set(())
    for runner in s.RUNNERS:
        adaptive = OPTIMIZERS[runner.optimizer.value].adaptive
        steepness = 1 if adaptive else SURFACES[s.SURFACE.value].steepness
        if steepness != 1 or runner.step_size.value < 0.005:
            runner.step_size.set(round(runner.step_size.default / steepness, 6))
    replay()


def race_every_optimizer() -> None:
    s.RUNS.set(len(s.RUNNERS))
    for runner, name in zip(s.RUNNERS, OPTIMIZERS, strict=True):
        runner.optimizer.set(name)
        for knob in knobs(runner):
            getattr(runner, knob).set(getattr(runner, knob).default)
    replay()


def replay() -> None:
    """Runs that all have different optimizers are a race between those, so make it a fair one."""
    if 1 < len({runner.optimizer.value for runner in runners()}) == len(runners()):
        for runner in runners():
            runner.batch_size.set(EXAMPLES)
        with suppress(InputError):  # a formula that cannot be read, as the page is about to say
            for runner, run in zip(runners(), runs(), strict=True):
                runner.step_size.set(fair_step_size(run))
    s.STEP.set(None)
    rewind()
