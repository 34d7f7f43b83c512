"""The race on screen, as a program."""

from stage import Things

from ..scripts import arguments, program
from . import race
from .options import DescentOptions


def script(options: DescentOptions, things: Things) -> str:
    surface, runs = race.surface(options), race.runs(options)
    module, maker = type(surface).__module__.removeprefix("engine."), type(surface).__name__
    call = f"{maker}({', '.join(map(repr, race.surface_arguments(options)))})"
    rules = ", ".join(sorted({type(run.optimizer).__name__ for run in runs}))
    fields = ("start", "optimizer", "step_size", "steps", "batch_size", "decay")
    return program(
        {module: maker, "descent.runs": "Run", "optimizers": rules},
        f"surface = {call}",
        "runs = [  # each calls engine.descend",
        *(
            f"    Run(surface, {arguments(**{name: getattr(run, name) for name in fields})}),"
            for run in runs
        ),
        "]",
        "for run in runs:",
        '    print(run.diagnosis.outcome.name, "at", run.path[-1].tolist(), "loss",'
        " run.losses[-1])",
    )
