"""The pictures of a race."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.descent.data_losses import EXAMPLES, DataLoss, LineFit
from engine.descent.runs import Run, Step
from engine.descent.surfaces import Quadratic, Surface
from stage import Frames, Upto, cached
from stage.figures.base import (
    Figure,
    Series,
    Trace,
    arrow,
    axis,
    dots,
    figure,
    ghost,
    line,
    padded,
    pointer,
    series,
    square,
    upright,
)
from stage.figures.terrain import Terrain
from stage.theme import GRAY, INK, RED, SERIES, SYMBOLS, TRUTH
from stage.words import brief

from .options import DescentOptions
from .sentences import title

STEP = DescentOptions.step
Runs = dict[int, Run]  # by place in the race, which gives the colour


@cached
def terrain(surface: Surface) -> Terrain:
    (x, y), z = surface.grid(101)
    return Terrain(x, y, z, surface.axes)


def paths(
    surface: Surface, start: tuple[float, ...], runs: Runs, ghosts: Sequence[Run], *, preview: bool
) -> Figure:
    if len(start) == 1:
        return _curve(surface, start, runs, ghosts, preview)
    traces = [_start(*start), *(ghost(x, y, "") for x, y in (_near(run.path).T for run in ghosts))]
    for i, run in runs.items():
        traces += _run_traces(i, run, *_near(run.path).T, preview=preview)
    return terrain(surface).from_above(traces, partial(_rows, runs))


def gradient_scale(run: Run) -> float:
    """Return a round factor that makes the first gradient about a quarter of the picture long."""
    first = float(np.linalg.norm(run.descent.gradients[0])) or 1
    return float(f"{run.surface.width / 4 / first:.0e}")


def with_arrows(i: int, run: Run) -> Figure:
    """At each point of the path, the gradient there and the step that is taken from there."""
    surface, scale, path = run.surface, gradient_scale(run), _near(run.path)
    here, head = path[:-1], surface.width / 35
    traces = [line(Upto(STEP, here[:, 0]), Upto(STEP, here[:, 1]), SERIES[i], width=2, opacity=0.5)]
    arrows = [
        (scale * run.descent.gradients, RED, "gradient: uphill"),
        (np.diff(path, axis=0), SERIES[i], "step taken"),
    ]
    for moves, color, name in arrows:
        x, y = pointer(here, moves.clip(-1e6, 1e6), head).transpose(2, 0, 1)
        traces += [
            line(_frames(x), _frames(y), color, name, width=4, fill="toself", fillcolor=color)
        ]
    traces += [dots(_head(here[:, 0]), _head(here[:, 1]), INK, size=11)]
    return terrain(surface).from_above(traces, partial(_rows, {i: run}), legend=True)


def _curve(
    surface: Surface, start: tuple[float, ...], runs: Runs, ghosts: Sequence[Run], preview: bool
) -> Figure:
    [x], y = surface.grid(200)
    traces = [line(x, y, GRAY, "f"), _start(start[0], float(surface.value(np.array(start))))]
    traces += [ghost(run.path[:, 0], run.losses, "") for run in ghosts]
    for i, run in runs.items():
        across, up = run.tangents(0.7)
        traces += [line(_frames(across), _frames(up), SERIES[i], width=2, dash="dash")]
        traces += _run_traces(i, run, run.path[:, 0], run.losses, preview=preview)
    return figure(
        traces,
        axis("x", surface.window[0]),
        axis("f(x)", padded(y)),
        numbers=lambda: [*_rows(runs), series("f", ("x", x), ("loss", y))],
    )


def in_space(surface: Surface, runs: Runs, revision: str) -> Figure:
    lift = 0.01 * np.ptp(surface.extremes)  # or the surface would hide half of each line
    traces = []
    for i, run in runs.items():
        x, y, z = np.where(surface.shows(run.path), [*run.path.T, run.losses + lift], np.nan)
        path = line(
            Upto(STEP, x), Upto(STEP, y), SERIES[i], _name(i, run), width=6, z=Upto(STEP, z)
        )
        head = dots(_head(x), _head(y), SERIES[i], size=6, z=_head(z))
        traces += [path, head]
    return terrain(surface).in_space(traces, revision, partial(_rows, runs))


def losses(surface: Surface, runs: Runs, steps: int, *, by_examples: bool) -> Figure:
    # A run may find lower ground outside the picture.
    reached = [
        r.losses.min()
        for r in runs.values()
        if not r.descent.diverged and np.isfinite(r.losses).all()
    ]
    lowest, highest = min([surface.extremes[0], *reached]), surface.extremes[1]
    log = 0 <= 30 * lowest < highest and highest > 1e-30
    span = (max(0.7 * lowest, highest * 1e-7), highest * 5) if log else padded((lowest, highest))
    if log and lowest < highest * 1e-4:  # the true minimum may be zero, between two grid points
        span = (highest * 1e-7, span[1])
    traces, end = [], float(steps)
    for i, run in runs.items():
        x = run.examples_seen if by_examples else np.arange(len(run.path), dtype=float)
        y = run.losses.clip(1e-25 if log else -1e25, 1e25)
        traces += _run_traces(i, run, x, y, marked=False)
        end = max(end, x[-1])
    along = axis("examples seen" if by_examples else "step", (0, end * 1.02))
    return figure(traces, along, axis("loss", span, log=log), numbers=partial(_rows, runs))


def data(surface: DataLoss, runs: Runs, followed: Run | None) -> Figure:
    """The examples, each run's line, and a ring on each example in the followed run's batch."""
    if isinstance(surface, LineFit):
        x, y, names = surface.X[:, 0], surface.t, ("x", "t")
        traces = [dots(x, y, GRAY, "examples", size=7)]
    else:
        (x, y), names = surface.X.T, ("x₁", "x₂")
        traces = [
            dots(
                x[surface.t == label],
                y[surface.t == label],
                GRAY,
                f"class {label}",
                size=7,
                symbol=symbol,
            )
            for label, symbol in enumerate(["circle-open", "cross"])
        ]
    if followed and followed.stochastic:
        lit = np.array([x[followed.batches], y[followed.batches]])
        color = next(SERIES[i] for i, run in runs.items() if run is followed)
        traces += [
            dots(
                _frames(lit[0]), _frames(lit[1]), color, "this batch", size=15, symbol="circle-open"
            )
        ]
    for i, run in runs.items():
        xs, ys = surface.lines(run.path)
        traces += [line(_frames(xs), _frames(ys), SERIES[i], _name(i, run))]
    return figure(traces, axis(names[0], padded(x)), axis(names[1], padded(y)))


def one_step(step: Step, names: tuple[str, ...], color: str) -> Figure:
    """A close-up of one step, with the point that it leaves at the origin."""
    moves = [("gradient, as −αg", -step.step_size * step.gradient, GRAY, "solid")]
    if step.carried.any():
        moves += [("momentum", -step.step_size * step.carried, INK, "dot")]
    moves += [("step taken", step.move, color, "solid")]
    traces, corners = [], [np.zeros(2)]
    for row, (name, move, shade, dash) in enumerate(moves):
        # In one dimension the arrows would hide each other, so each gets its own row.
        y = [0, move[1]] if len(move) == 2 else [-row * abs(step.move[0]) / 4] * 2
        traces += [arrow([0, move[0]], y, shade, name, dash=dash)]
        corners += [np.array([move[0], y[1]])]
    traces[0]["line"]["width"] = 5  # it shows from behind a step that equals it
    middle = (np.min(corners, axis=0) + np.max(corners, axis=0)) / 2
    reach = 0.65 * float(np.ptp(corners, axis=0).max()) or 1
    across = axis(f"change in {names[0]}", middle[0] + 1.6 * reach * np.array([-1, 1]))
    up = axis(
        f"change in {names[-1]}", middle[1] + reach * np.array([-1, 1]), visible=len(names) > 1
    )
    changes = [f"change in {name}" for name in names]
    return figure(
        traces,
        *square(across, up),
        legend=True,
        numbers=lambda: [
            series(name, *zip(changes, move, strict=True)) for name, move, _, _ in moves
        ],
    )


def final_losses(
    bowl: Quadratic, start: Array, steps: int, decay: float, chosen: dict[int, float]
) -> Figure:
    """How far above the minimum plain descent ends, against its first α."""
    alphas = np.linspace(
        0, max([1.25 * bowl.limit, *(1.05 * alpha for alpha in chosen.values())]), 300
    )
    curve, ends = (
        bowl.excess_after(start, a, steps, decay) for a in (alphas, np.array([*chosen.values()]))
    )
    opening = max(float(bowl.value(start)) - bowl.lowest, 1e-6)
    top = min(max([100 * opening, *(10 * ends)]), 1e41)
    floor = max(opening * 1e-58, min([*curve, *ends, opening / 100]) / 10)
    names = [f"Run {i + 1}" for i in chosen]
    traces = [line(alphas, curve.clip(1e-300, 1e60), INK, "any α")] + [
        dots([alpha], [end], SERIES[i], name, size=14, symbol=SYMBOLS[i], cliponaxis=False)
        for (i, alpha), end, name in zip(chosen.items(), ends.clip(floor, top), names, strict=True)
    ]
    marks = [
        upright(bowl.best_step_size, f"best {brief(bowl.best_step_size)}", TRUTH, "right"),
        upright(bowl.limit, "2/L", RED),
    ]
    across, up = "step size α", "final loss − minimum"
    rows = [("any α", alphas, curve), *zip(names, chosen.values(), ends, strict=True)]
    return figure(
        traces,
        axis(across, (0, alphas[-1])),
        axis(up, (floor, top), log=True, automargin=True),
        shapes=marks if not decay and alphas[curve.argmin()] < bowl.limit else marks[1:],
        numbers=lambda: [series(name, (across, x), (up, y)) for name, x, y in rows],
    )


def cloud(options: DescentOptions, surface: DataLoss, run: Run, color: str) -> Figure:
    """The gradients that other batches would have given, around the gradient on all the data."""
    path = run.path[: max(1, len(run.path) - 1)]
    others, full = surface.cloud(path, run.batch_size), surface.cloud(path, EXAMPLES, 1)
    used = run.descent.gradients[:, None]
    traces = [dots(_frames(others[..., 0]), _frames(others[..., 1]), GRAY, "other batches", size=6)]
    for tips, shade, name in [(full, INK, "all the data"), (used, color, "this batch")]:
        x, y = np.concatenate([0 * tips, tips], axis=1).transpose(2, 0, 1)
        traces += [arrow(_frames(x), _frames(y), shade, name)] if len(x) else []
    reach = 1.1 * float(abs(surface.cloud(path[:1], min(run.batch_size, 2))).max()) or 1
    titles = [f"∂f/∂{name.split()[-1]}" for name in surface.axes]

    def numbers() -> list[Series]:
        tips = {"other batches": others, "all the data": full, "this batch": used}
        now = {name: _frames(table).now(options) for name, table in tips.items() if len(table)}
        return [series(name, *zip(titles, tips.T, strict=True)) for name, tips in now.items()]

    return figure(
        traces,
        *square(*(axis(t, (-reach, reach), zeroline=True) for t in titles)),
        legend=True,
        numbers=numbers,
    )


def _name(i: int, run: Run) -> str:
    return f"Run {i + 1}: {title(run)}"


def _rows(runs: Runs) -> list[Series]:
    return [
        series(
            _name(i, run),
            ("step", np.arange(len(run.path))),
            *([("examples seen", run.examples_seen)] if isinstance(run.surface, DataLoss) else []),
            *zip(run.surface.axes, run.path.T, strict=True),
            ("loss", run.losses),
        )
        for i, run in runs.items()
    ]


def _run_traces(
    i: int, run: Run, x: Array, y: Array, *, preview: bool = True, marked: bool = True
) -> list[Trace]:
    """The whole way faintly, if it is previewed, the way so far boldly, and where it is now."""
    so_far = line(Upto(STEP, x), Upto(STEP, y), SERIES[i], _name(i, run))
    if marked and len(x) <= 61:
        so_far |= {"mode": "lines+markers", "marker": {"size": 6, "color": SERIES[i]}}
    whole = line(x, y, SERIES[i], width=2, opacity=0.3)
    now = dots(_head(x), _head(y), SERIES[i], size=15 if marked else 11, symbol=SYMBOLS[i])
    return [whole, so_far, now] if preview else [so_far, now]


def _near(path: Array) -> Array:
    """Leave out the part of a diverged path that is too far off for a screen's coordinates."""
    return np.where(abs(path).max(axis=1, keepdims=True) < 5000, path, np.nan)


def _start(x: float, y: float) -> Trace:
    label = {"mode": "markers+text", "text": ["start"], "textposition": "top center"}
    return dots([x], [y], INK, size=20, symbol="circle-open") | label


def _frames(table: Any) -> Frames:
    return Frames(STEP, table)


def _head(values: Array) -> Frames:
    return _frames(values[:, None])
