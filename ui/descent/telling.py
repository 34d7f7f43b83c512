"""A run in words and formulas."""

from markupsafe import Markup

from engine.descent.formula import Formula
from engine.descent.runs import Outcome, Run, Step
from engine.descent.surfaces import Surface
from engine.optimizers import OPTIMIZERS, Adagrad, Adam, Momentum, Nesterov, RMSprop

from ..settings.common import OPTIMIZER_NAMES
from ..theme import GLYPHS, SERIES
from ..words import brief, count, tex, tex_vector

_FORMULAS = {
    "curve": r"f(x) = x^4/16 - x^2/2 + x/4 + 2",
    "rosenbrock": r"f(x, y) = (1 - x)^2 + 100\,(y - x^2)^2",
    "saddle": r"f(x, y) = x^2/2 + y^4/4 - y^2/2",
    "minima": r"f(x, y) = (x^2 - 1)^2/4 + (y^2 - 1)^2/4 + x/5 + y/10",
    "line": r"f(w, b) = \tfrac1m \textstyle\sum_i (w x^i + b - t^i)^2",
    "classifier": r"f(w) = \tfrac1m \textstyle\sum_i \ell(w^\top x^i, y^i)",
}


def formula(name: str, surface: Surface) -> str:
    if isinstance(surface, Formula):
        return surface.equation
    if name == "bowl" and surface.quadratic:
        (a, b), (_, c) = surface.quadratic.H
        mixed = f"{'+' if b > 0 else '-'} {tex(abs(b))}\\,xy" if abs(b) > 1e-9 else ""
        return rf"f(x, y) = {tex(a / 2)}\,x^2 {mixed} + {tex(c / 2)}\,y^2"
    return _FORMULAS[name]


def optimizer_name(run: Run) -> str:
    name = next(name for name, kind in OPTIMIZERS.items() if type(run.optimizer) is kind)
    return "SGD" if name == "gd" and run.stochastic else OPTIMIZER_NAMES[name]


def verdict(i: int, run: Run) -> Markup:
    name = f"{GLYPHS[i]} {optimizer_name(run)}, α = {run.step_size:g}"
    return Markup('<p><b style="color:{}">{}</b> {}</p>').format(SERIES[i], name, diagnosis(run))


def diagnosis(run: Run) -> str:
    """Say in one sentence what happened, and why."""
    steps, loss = count(run.diagnosis.step, "step"), run.losses[-1]
    limit, places = run.limit, zip(run.path[-1], run.surface.window, strict=True)
    outside = any(not low <= place <= high for place, (low, high) in places)
    match run.diagnosis.outcome:
        case Outcome.CONVERGED if limit and limit / 2 < run.step_size < limit:
            return (
                f"Converged in {steps}, zigzagging: α is above 1/L = {brief(limit / 2)}, so it "
                f"overshoots, but below 2/L = {brief(limit)}, so each overshoot is smaller."
            )
        case Outcome.CONVERGED:
            return f"Converged in {steps} to the lowest point, where the gradient is zero."
        case Outcome.LOCAL_MINIMUM:
            return (
                f"Stuck at a local minimum after {steps}: there is lower ground, but over a hill."
            )
        case Outcome.SADDLE:
            return f"Stuck at a saddle after {steps}: the ground falls away, but here it is level."
        case Outcome.FLAT:
            return "Stuck on a plateau: with no slope, there is no step."
        case Outcome.HILLTOP:
            return "Balanced on a hilltop: every way leads down, but here the slope is almost zero."
        case Outcome.CRAWLING | Outcome.UNDER_WAY if loss < run.surface.extremes[0] and outside:
            return f"Still falling after {steps}: it has left the picture, and has met no bottom."
        case Outcome.UNDER_WAY:
            return f"Still under way: after {steps} the loss is {brief(loss)}. Give it more steps."
        case Outcome.CRAWLING if isinstance(run.optimizer, Adagrad | RMSprop | Adam):
            return (
                f"Crawling: after {steps} the loss is {brief(loss)}. This rule divides by the size "
                "of earlier gradients, which keeps its steps short here."
            )
        case Outcome.CRAWLING:
            return (
                f"Crawling: after {steps} the loss is {brief(loss)} and it is still on its way, "
                "because its steps are short for so gentle a slope."
            )
        case Outcome.OSCILLATING if limit and run.step_size > limit / 2:
            return (
                f"Oscillating: with 2/L = {brief(limit)}, this α makes each overshoot "
                f"{2 * run.step_size / limit - 1:.0%} of the last."
            )
        case Outcome.OSCILLATING if isinstance(run.optimizer, Momentum | Adam):
            return "Oscillating: its momentum carries it past the bottom, and it has to swing back."
        case Outcome.OSCILLATING:
            return "Oscillating: each step is too long for the valley, and lands on the other side."
        case Outcome.NOISE_FLOOR:
            return (
                f"Hovering at a noise floor, with a loss near {brief(loss, 2)}: each batch of "
                f"{run.batch_size} pulls its own way, so it takes a larger batch or a smaller α."
            )
        case Outcome.DIVERGED if limit:
            return (
                f"Diverged: α = {run.step_size:g} is above 2/L = {brief(limit)}, so each step "
                "overshoots more than the last."
            )
        case Outcome.DIVERGED if loss < run.losses[0] and loss < run.surface.extremes[0]:
            return "Diverged: this surface has no bottom, so the run falls for ever."
        case Outcome.DIVERGED:
            return "Diverged: the steps are too long for this curvature, so each overshoots more."
        case Outcome.UNDEFINED:
            reason = run.surface.why_undefined(run.path[-1]) or "it has no gradient"
            return f"Stopped after {steps}, where f is undefined: {reason}."


def update_rule(step: Step) -> str:
    """Return the optimizer's formulas with this step's numbers, as LaTeX."""
    rule, ones = step.rule, step.gradient * 0 + 1
    v, s = tex_vector(rule.velocity * ones), tex_vector(rule.squares * ones)
    lines = [rf"g &= \nabla f(\theta) = {tex_vector(step.gradient)}"]
    direction = "g"
    if isinstance(rule, Momentum):
        lines += [rf"v &\leftarrow {rule.beta:g}\,v + g = {v}"]
        direction = rf"(g + {rule.beta:g}\,v)" if isinstance(rule, Nesterov) else "v"
    if isinstance(rule, Adam):
        lines += [rf"v &\leftarrow {rule.beta:g}\,v + {1 - rule.beta:.4g}\,g = {v}"]
    if isinstance(rule, Adagrad):
        lines += [rf"s &\leftarrow s + g^2 = {s}"]
    if isinstance(rule, RMSprop | Adam):
        lines += [rf"s &\leftarrow {rule.beta2:g}\,s + {1 - rule.beta2:.4g}\,g^2 = {s}"]
    if isinstance(rule, Adagrad | RMSprop):
        direction = rf"\frac{{g}}{{\sqrt s + {tex(rule.epsilon)}}}"
    if isinstance(rule, Adam):
        first, second = (f"(1 - {beta:g}^{{{rule.steps}}})" for beta in (rule.beta, rule.beta2))
        direction = rf"\frac{{v / {first}}}{{\sqrt{{s / {second}}} + {tex(rule.epsilon)}}}"
    lines += [
        rf"\theta &\leftarrow \theta - \alpha\,{direction}",
        rf"&= {tex_vector(step.theta)} - {tex(step.step_size)}{tex_vector(step.direction)}"
        rf" = {tex_vector(step.theta + step.move)}",
    ]
    return r"\begin{aligned}" + r"\\[4pt]".join(lines) + r"\end{aligned}"
