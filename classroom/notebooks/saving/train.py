"""The run on screen, as far as it has gone. With no run, the one that Start would begin."""

from engine.digits.experiment import CHECKS, VALIDATION, WATCHED
from engine.digits.mnist import DATA
from engine.optimizers import fresh_optimizer
from playgrounds.train.options import TrainOptions
from playgrounds.train.ready import runs_of
from stage import Things

from ..download import Notebook
from ..filling import Template


def notebook(options: TrainOptions, things: Things) -> Notebook:
    job = runs_of(options, things).job
    plan, progress = (job.plan, job.progress) if job else (options.plan, None)
    if job and job.frames:
        progress = job.frames[min(options.position(TrainOptions.frame), len(job.frames) - 1)]
    if progress:
        steps, watched = progress.step, [check.step for check in progress.checks]
    else:
        steps, watched = plan.steps, sorted({plan.steps * n // CHECKS for n in range(CHECKS + 1)})
    given = {
        "mnist": True,
        "descent": True,
        "N": plan.examples,
        "scored": WATCHED,
        "held": VALIDATION,
        "has_validation": plan.examples < TrainOptions.examples.stops[-1],
        "network": bool(plan.hidden),
        "hidden": [*plan.hidden],
        "rule": fresh_optimizer(plan.optimizer),
        "alpha": plan.step_size,
        "B": plan.batch_size,
        "weight_decay": plan.weight_decay,
        "seed": plan.seed,
        "steps": steps,
        "watched": watched[1:],
    }
    files = {"mnist.npz": (DATA / "mnist.npz").read_bytes}
    return Notebook("train_on_mnist", Template("classifier", given), files)
