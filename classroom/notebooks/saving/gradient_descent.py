"""The race on screen, as far as the step on show."""

import numpy as np

from engine.descent.data_losses import DataLoss
from engine.descent.formula import Formula
from engine.descent.runs import Run
from engine.descent.surfaces import Quadratic, Surface
from engine.errors import InputError
from playgrounds.gradient_descent import race
from playgrounds.gradient_descent.options import DescentOptions
from playgrounds.gradient_descent.sentences import optimizer_name
from stage import Things

from ..data import as_csv
from ..definitions import Definition
from ..download import Notebook
from ..excerpts import as_functions
from ..filling import Functions, Template


def notebook(options: DescentOptions, things: Things) -> Notebook:
    surface = race.surface(options)
    if refusal := race.start_refusal(options):
        raise InputError(refusal)
    runs, last = race.runs(options), options.steps if options.step is None else options.step
    given = _functions(surface, runs) | {
        "window": surface.window,
        "names": surface.axes,
        "start": race.start(options),
        "decay": runs[0].decay,
        "decays": bool(runs[0].decay),
        "runs": [_run(number, run, last) for number, run in enumerate(runs, 1)],
        "cut_short": any(len(run.path) <= min(last, run.steps) for run in runs),
        "typed": isinstance(surface, Formula),
        "a_curve": len(surface.window) == 1,
        "in_3d": options.view == "3d" and len(surface.window) == 2,
    }
    files = {}
    if isinstance(surface, Quadratic):
        given |= {
            "a_bowl": True,
            "H": surface.H,
            "bottom": surface.bottom,
            "lowest": surface.lowest,
        }
    if isinstance(surface, DataLoss):
        given |= {"on_data": True, "batch_sizes": [run.batch_size for run in runs]}
        files["examples.csv"] = as_csv(["x1", "x2", "t"], surface.X, surface.t)
    return Notebook("gradient_descent", Template("gradient_descent", given), files)


def _run(number: int, run: Run, last: int) -> tuple[object, ...]:
    steps = min(last, len(run.path) - 1)
    return f"Run {number}: {optimizer_name(run)}", run.optimizer, run.step_size, steps


def _functions(surface: Surface, runs: list[Run]) -> dict[str, object]:
    names = ("value", "gradient")
    if not isinstance(surface, Formula):
        return {name: Functions(as_functions(type(surface), name)) for name in names}
    texts = surface.as_python(np.vstack([run.path for run in runs]))
    return {
        name: Functions([Definition(Formula.__module__, name, text)])
        for name, text in zip(names, texts, strict=True)
    }
