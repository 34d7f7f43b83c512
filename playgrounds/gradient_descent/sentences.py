"""A run in words and formulas."""

from dataclasses import asdict
from string import Template

import numpy as np
from markupsafe import Markup

from engine.descent.data_losses import EXAMPLES
from engine.descent.diagnosis import Outcome
from engine.descent.runs import Run, Step
from engine.optimizers import Optimizer
from stage.theme import GLYPHS, SERIES
from stage.words import brief, count, tex, tex_vector


def optimizer_name(run: Run) -> str:
    return "SGD" if type(run.optimizer) is Optimizer and run.stochastic else run.optimizer.title


def title(run: Run) -> str:
    return f"{optimizer_name(run)}, α = {run.step_size:g}"


def verdict(i: int, run: Run) -> Markup:
    name = f"{GLYPHS[i]} {title(run)}"
    return Markup('<p><b style="color:{}">{}</b> {}</p>').format(SERIES[i], name, diagnosis(run))


def in_brief(run: Run) -> str:
    steps = count(run.diagnosis.step, "step")
    if run.diagnosis.outcome in (Outcome.CONVERGED, Outcome.DIVERGED):
        ending = (
            "diverged" if run.diagnosis.outcome is Outcome.DIVERGED else f"converged in {steps}"
        )
    else:
        ending = f"loss {brief(run.losses[-1])} after {count(len(run.path) - 1, 'step')}"
    return f"{title(run)}, {ending}"


def diagnosis(run: Run) -> str:
    """Say what happened, and why where that is certain."""
    found, limit = run.diagnosis, run.limit
    steps, loss = count(found.step, "step"), brief(run.losses[-1])
    now = f"after {count(len(run.path) - 1, 'step')} the loss is {loss}."
    now += " Give it more steps." if found.more_steps_help else ""
    match found.outcome:
        case Outcome.CONVERGED | Outcome.LOCAL_MINIMUM if found.step == 0:
            return "It starts at a minimum, so it has nowhere to go."
        case Outcome.CONVERGED if found.zigzags and limit and limit / 2 < run.step_size < limit:
            return (
                f"Converged in {steps}, zigzagging: each step overshoots the valley, but by less "
                "than the last."
            )
        case Outcome.CONVERGED:
            inside = run.surface.shows(run.path[-1])
            place = "the lowest point in the picture" if inside else "a minimum outside the picture"
            return f"Converged in {steps}{', zigzagging,' if found.zigzags else ''} to {place}."
        case Outcome.LOCAL_MINIMUM:
            return (
                f"Stuck at a local minimum after {steps}: there is lower ground, but over a hill."
            )
        case Outcome.SADDLE:
            return f"Stuck at a saddle after {steps}: the ground falls away, but here it is level."
        case Outcome.FLAT:
            return "Stuck on a plateau: with no slope, there is no step."
        case Outcome.HILLTOP:
            return "Balanced on a hilltop: the ground falls away all round, but here it is level."
        case Outcome.SLOWED:
            return (
                "Slowed where the ground is almost level, though it is no minimum. Give it more "
                f"steps: it gets away by step {found.step}."
            )
        case Outcome.NEARLY_THERE:
            return f"Nearly at a minimum: {now}"
        case Outcome.LEFT_PICTURE:
            return f"It has left the picture, and is still falling: {now}"
        case Outcome.UNDER_WAY:
            return f"Not settled: {now}"
        case Outcome.CRAWLING:
            return f"Crawling downhill, in very short steps: {now}"
        case Outcome.OSCILLATING if limit and limit / 2 < run.step_size <= limit:
            return (
                f"Zigzagging: where α may be up to {brief(limit)}, this one makes each overshoot "
                f"{run.overshoot:.0%} of the last."
            )
        case Outcome.OSCILLATING:
            return f"Zigzagging, with steps that turn back on the one before: {now}"
        case Outcome.OVERSHOT if found.carried:
            return f"Its momentum carried it too far, worst at step {found.step}: {now}"
        case Outcome.OVERSHOT:
            return f"It overshot, worst at step {found.step}: {now}"
        case Outcome.NOISE_FLOOR:
            usual = brief(run.late_loss, 2)
            return (
                f"Hovering at a noise floor, with a loss around {usual}: each "
                f"batch of {run.batch_size} pulls its own way. With all {EXAMPLES} it goes lower."
            )
        case Outcome.DIVERGED:
            return _divergence(run)
        case Outcome.UNDEFINED:
            reason = run.surface.why_undefined(run.path[-1]) or "it has no gradient"
            return f"Stopped after {steps}, where f is undefined: {reason}."


def _divergence(run: Run) -> str:
    first, last = run.losses[[0, -1]]
    if run.limit and run.step_size > run.limit:
        return (
            f"Diverged: α = {run.step_size:g} is above this bowl’s limit of {brief(run.limit)}, so "
            "each step overshoots more than the last."
        )
    if run.diagnosis.zigzags:
        return "Diverged: the steps are too long for this curvature, so each overshoots more."
    if len(run.path) <= run.steps or not np.isfinite(last):
        return f"Diverged: after {count(len(run.path) - 1, 'step')} its numbers grow out of bounds."
    return (
        f"Diverged: it is running away, and the loss has gone from {brief(first)} to {brief(last)}."
    )


def update_rule(step: Step) -> str:
    """Return the optimizer's formulas with this step's numbers, as LaTeX."""
    rule = step.rule
    numbers = {
        name: tex_vector(value) if isinstance(value, np.ndarray) else tex(value, 6)
        for name, value in asdict(rule).items()
    }
    for name in [name for name in numbers if name.startswith("beta") and "^" in numbers[name]]:
        numbers[name] = f"({numbers[name]})"  # it is raised to a power
    lines = [
        rf"g &= \nabla f(\theta) = {tex_vector(step.gradient)}",
        *(Template(update).substitute(numbers) for update in rule.updates),
        rf"\theta &\leftarrow \theta - \alpha\,{Template(rule.formula).substitute(numbers)}",
        rf"&= {tex_vector(step.theta)} - {tex(step.step_size)}{tex_vector(step.direction)}"
        rf" = {tex_vector(step.theta + step.move)}",
    ]
    return r"\begin{align*}" + r"\\".join(lines) + r"\end{align*}"
