"""The run on screen, as far as it has gone. With no run, the one that Start would begin."""

from engine.digits.experiment import VALIDATION, WATCHED
from engine.optimizers import fresh_optimizer
from playgrounds.train.options import TrainOptions
from playgrounds.train.ready import runs_of
from stage import Things

from ..data import MNIST
from ..download import Notebook
from ..filling import Template


def notebook(options: TrainOptions, things: Things) -> Notebook:
    job = runs_of(options, things).job
    plan, progress = (job.plan, job.progress) if job else (options.plan, None)
    if job and job.frames:
        progress = job.frames[min(options.position(TrainOptions.frame), len(job.frames) - 1)]
    given = {
        "mnist": True,
        "descent": True,
        "N": plan.examples,
        "scored": WATCHED,
        "held": VALIDATION,
        "network": bool(plan.hidden),
        "hidden": [*plan.hidden],
        "rule": fresh_optimizer(plan.optimizer),
        "alpha": plan.step_size,
        "B": plan.batch_size,
        "weight_decay": plan.weight_decay,
        "seed": plan.seed,
        "steps": progress.checks[-1].step if progress else plan.steps,
        "diverged": bool(progress and progress.diverged),
        "planned": plan.steps,
    }
    return Notebook("train_on_mnist", Template("classifier", given), MNIST)
