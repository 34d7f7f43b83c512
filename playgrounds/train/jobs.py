"""Training in the background. One thread serves a few visitors in turn, and the rest queue."""

import logging
import threading
import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.classification.report import Report
from engine.digits.experiment import (
    Check,
    Plan,
    Progress,
    experiment,
    measured,
    testing_set,
    training_set,
)
from engine.lazy import cached_property
from stage import Thing

AT_ONCE = 3
KEPT_RUNS = 4
# Softmax regression would be over in a blink, so its run is stretched to this long.
SLOWEST_SECONDS = 3.0

State = Literal["running", "paused", "finished", "stopped", "diverged", "failed"]
_halting = threading.Lock()


@dataclass(eq=False)
class Job:
    plan: Plan
    number: int
    state: State = "running"
    progress: Progress | None = None
    due: float = 0.0  # when it next wants the trainer
    frames: Sequence[Progress] = ()  # of a run that is ready, to play it again

    @cached_property
    def _steps(self) -> Generator[Progress, None, None]:
        training_set()  # if the digits have yet to arrive, that must not end the generator
        return experiment(self.plan)

    @property
    def over(self) -> bool:
        return self.state not in ("running", "paused")

    @property
    def has_results(self) -> bool:
        return self.progress is not None and self.state in ("finished", "stopped")

    @cached_property
    def report(self) -> Report:
        assert self.progress
        return Report(self.progress.model.logits(testing_set().X), testing_set().y)

    def advance(self) -> None:
        began, before = time.monotonic(), self.progress.share_done if self.progress else 0
        progress = next(self._steps)
        with _halting:
            if self.over:  # stopped meanwhile, and the model at that moment is being shown
                return
            self.progress = measured(self.plan, progress) if self.state == "paused" else progress
            if progress.diverged or progress.share_done == 1:
                self.state = "diverged" if progress.diverged else "finished"
                self._steps.close()
            elif not self.plan.hidden:
                self.due = began + SLOWEST_SECONDS * (progress.share_done - before)

    def halt(self, state: State) -> None:
        """All that the page then says is of one model."""
        with _halting:
            if not self.over:
                self.progress = self.progress and measured(self.plan, self.progress)
                self.state = state


class Trainer:
    def __init__(self) -> None:
        self._line: list[Job] = []
        self._lock = threading.Lock()
        self._working = False
        self.has_a_thread = True  # a browser has none, and calls `take_a_turn` itself

    def run(self, job: Job) -> None:
        """Start or resume a job, at the back of the line."""
        with self._lock, _halting:
            if job.over:  # its last step has ended meanwhile
                return
            job.state = "running"
            self._line = [other for other in self._line if other is not job] + [job]
            if self.has_a_thread and not self._working:
                self._working = True
                threading.Thread(target=self._work, name="trainer", daemon=True).start()

    def ahead_of(self, job: Job) -> int:
        """How many runs must end before this one starts."""
        running = [other for other in self._line if other.state == "running"]
        return max(0, running.index(job) + 1 - AT_ONCE) if job in running else 0

    def take_a_turn(self) -> float | None:
        """Advance the job that is due. Return the seconds until the next turn, or None for none."""
        if not (jobs := self._admitted()):
            return None
        job = min(jobs, key=lambda job: job.due)
        if (wait := job.due - time.monotonic()) > 0:
            return min(wait, 0.02)
        job.due = time.monotonic()
        try:
            job.advance()
        except Exception:  # one visitor's failure must not end everyone's training
            logging.getLogger(__name__).exception("Training failed")
            job.state = "failed"
        return 0.0

    def _work(self) -> None:
        while True:
            began, worked = time.monotonic(), time.thread_time()
            if (wait := self.take_a_turn()) is None:
                return
            # Time spent waiting for the interpreter means that pages are busy. Give way to them.
            waited = time.monotonic() - began - (time.thread_time() - worked)
            time.sleep(max(wait, min(3 * waited, 1)))

    def _admitted(self) -> list[Job]:
        with self._lock:
            self._line = [job for job in self._line if job.state == "running"]
            self._working = bool(self._line)
            return self._line[:AT_ONCE]


TRAINER = Trainer()


@dataclass(frozen=True)
class Earlier:
    """What is kept of a run for comparison."""

    number: int
    plan: Plan
    state: State
    checks: tuple[Check, ...]


@dataclass(eq=False)
class TrainingRuns(Thing):
    """One visitor's runs."""

    job: Job | None = None
    earlier: list[Earlier] = field(default_factory=list)
    other_kind: Job | None = None  # the latest network if `job` is linear, and the reverse
    unattended: bool = False  # whether it was paused because its visitor left

    def in_words(self) -> list[str]:
        return ["your training runs"] if self.job else []

    def attended(self, present: bool) -> None:
        """Leaving frees a place in the line. Coming back, as after a reload, takes one again."""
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
        self.job = Job(plan, old.number + 1 if old else 1)
        self.resume()

    def forget(self) -> None:
        self.stop()
        self.job, self.earlier, self.other_kind = None, [], None

    def resume(self) -> None:
        if self.job and not self.job.over:
            TRAINER.run(self.job)

    def pause(self) -> None:
        if self.job:
            self.job.halt("paused")

    def stop(self) -> None:
        if self.job:
            self.job.halt("stopped")
