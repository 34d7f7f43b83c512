"""One visitor's training runs: the one on show, and what is kept of those before it."""

from dataclasses import dataclass, field

from engine.digits.experiment import Check, Plan
from stage import Thing

from .jobs import Job, State
from .sharing import shared_run
from .trainer import TRAINER

KEPT_RUNS = 4


@dataclass(frozen=True)
class Earlier:
    """What is kept of a run for comparison."""

    number: int
    plan: Plan
    state: State
    checks: tuple[Check, ...]


@dataclass(eq=False)
class TrainingRuns(Thing):
    job: Job | None = None
    earlier: list[Earlier] = field(default_factory=list)
    other_kind: Job | None = None  # the latest network if `job` is linear, and the reverse
    unattended: bool = False  # whether it was paused because its visitor left

    def in_words(self) -> list[str]:
        return ["your training runs"] if self.job else []

    def attended(self, present: bool) -> None:
        """Leaving pauses the run. Coming back, as after a reload, resumes it."""
        if present and self.unattended:
            self.unattended = False
            self.resume()
        elif not present and self.job and self.job.state == "running":
            self.unattended = True
            self.pause()

    def start(self, plan: Plan) -> None:
        self.stop()
        if (old := self.job) and old.progress:
            self.earlier = [
                *self.earlier,
                Earlier(old.number, old.plan, old.state, old.progress.checks),
            ][-KEPT_RUNS:]
            if old.state in ("finished", "stopped") and bool(old.plan.hidden) != bool(plan.hidden):
                self.other_kind = old
        if self.other_kind and bool(self.other_kind.plan.hidden) == bool(plan.hidden):
            self.other_kind = None
        self.job = Job(shared_run(plan), old.number + 1 if old else 1)
        self.resume()

    def forget(self) -> None:
        self.stop()
        self.job, self.earlier, self.other_kind = None, [], None

    def resume(self) -> None:
        if self.job:
            TRAINER.take_on(self.job)

    def pause(self) -> None:
        if self.job:
            self.job.halt("paused")

    def stop(self) -> None:
        if self.job:
            self.job.halt("stopped")
