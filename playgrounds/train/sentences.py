"""A training run in words."""

from math import ceil

from engine.classification.verdicts import Learning
from engine.digits.experiment import Plan, Progress, judge
from stage.rendering import APOLOGY
from stage.words import brief, count, percent

from ..settings import OPTIMIZER
from .jobs import SHORTEST_SECONDS, Job
from .trainer import TRAINER


def sentence(job: Job | None, chosen: Plan) -> str:
    if job is None:
        start = (
            "A network starts from random weights, so it can only guess."
            if chosen.hidden
            else "Every weight is zero, so the model has no opinion."
        )
        return f"{start} Press Start, and watch it learn to read."
    if job.state == "failed":
        return APOLOGY
    if job.progress is None:
        return (
            f"Setting out…{_wait(job)}"
            if job.state == "running"
            else f"{job.state.capitalize()} before the first step."
        )
    plain = under_way(job.progress, job.state)
    if job.over:
        return _ending(job.plan, job.progress, plain, _errors(job.progress))
    return plain + _wait(job) if job.state == "running" else plain


def _wait(job: Job) -> str:
    seconds, others = TRAINER.seconds_left(job), TRAINER.others(job)
    sharing = f" It shares the server with {count(others, 'other run')}." if others else ""
    if seconds is None:
        return sharing
    return f" About {duration(seconds)} to go.{sharing}" if seconds > SHORTEST_SECONDS else ""


def duration(seconds: float) -> str:
    """It is an estimate, so it is rounded, and does not change at every glance."""
    if seconds < 55:
        return count(5 * ceil(seconds / 5), "second")
    if seconds < 5400:
        return count(round(seconds / 60), "minute")
    return count(round(seconds / 3600), "hour")


def under_way(progress: Progress, state: str = "running") -> str:
    return f"{state.capitalize()} at epoch {progress.checks[-1].epoch:.1f}: {_errors(progress)}"


def _errors(progress: Progress) -> str:
    last = progress.checks[-1]
    held = f", {percent(last.validation.error)} on the validation set" if last.validation else ""
    return f"{percent(last.train.error)} training error{held}."


def _ending(plan: Plan, progress: Progress, plain: str, errors: str) -> str:
    verdict, (first, last) = judge(plan, progress), (progress.checks[0], progress.checks[-1])
    too_large = f" α = {plan.step_size:g} is too large." if verdict.step_too_large else ""
    match verdict.learning:
        case Learning.DIVERGED:
            steps = count(last.step, "step")
            return f"Diverged after {steps}: the weights grew out of bounds.{too_large}"
        case Learning.NOTHING:
            return (
                f"Little or no better than guessing at epoch {last.epoch:.1f}: "
                + errors
                + too_large
            )
        case Learning.ROSE:
            losses = f"from {brief(first.train.loss)} to {brief(last.train.loss)}"
            return f"{plain} The loss has risen {losses}.{too_large}"
        case Learning.BOUNCING:
            return f"{plain} The loss is still jumping up and down.{too_large}"
        case Learning.OVERFITS:
            return f"{plain} It overfits: it does far better on its own {plan.examples:,} digits."
        case Learning.FALLING:
            return f"{plain} The loss is still falling."
        case Learning.LEVELLED:
            return f"{plain} The loss has levelled off."
        case Learning.UNREMARKABLE:
            return plain


def about_the_settings(job: Job, chosen: Plan) -> str:
    plan = job.plan
    model = (
        f"a {'-'.join(map(str, (784, *plan.hidden, 10)))} network"
        if plan.hidden
        else "softmax regression"
    )
    decay = f", weight decay {plan.weight_decay:g}" if plan.weight_decay else ""
    words = (
        f"Run {job.number} is {model}: {OPTIMIZER.options[plan.optimizer]}, "
        f"α = {plan.step_size:g}, batches of {min(plan.batch_size, plan.examples):,}{decay}, "
        f"{count(plan.epochs, 'epoch')} of {plan.examples:,} digits."
    )
    if chosen == plan:
        return words
    if job.over:
        return f"{words} Press Start for a run with your new settings."
    keeps = "Resume keeps these" if job.state == "paused" else "It keeps these"
    return f"{words} {keeps}: for your new settings, press Stop and then Start."
