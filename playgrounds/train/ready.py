"""A finished run that is there without Start, for lessons. Every visitor shares it."""

from engine.digits.experiment import Plan, experiment
from stage import Things, cached, expect_slow_work

from .jobs import Job
from .options import TrainOptions
from .runs import TrainingRuns
from .sharing import SharedRun

# About a second's work. A longer run has to take its turn in the trainer.
MOST_STEPS, MOST_UNIT_EXAMPLES = 6000, 6_000_000


def is_ready(options: TrainOptions) -> bool:
    plan = options.plan
    work = plan.epochs * plan.examples * (sum(plan.hidden) or 10)
    return options.ready and plan.steps <= MOST_STEPS and work <= MOST_UNIT_EXAMPLES


def runs_of(options: TrainOptions, things: Things) -> TrainingRuns:
    """Return the runs to show. Only the visitor's own may be started or stopped."""
    return _finished(options.plan) if is_ready(options) else things[TrainingRuns]


@cached
def _finished(plan: Plan) -> TrainingRuns:
    expect_slow_work()
    frames = [*{len(progress.checks): progress for progress in experiment(plan)}.values()]
    state = "diverged" if frames[-1].diverged else "finished"
    return TrainingRuns(Job(SharedRun(plan), 1, state, frames[-1], frames=frames))  # type: ignore[arg-type]
