"""How far one visitor has followed a run. They pause and stop without affecting anyone else."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.classification.report import Report
from engine.digits.experiment import Plan, Progress, testing_set
from stage import cached

from .sharing import SharedRun

SHORTEST_SECONDS = 3.0  # a run that would be over in a blink is stretched to this long
State = Literal["running", "paused", "finished", "stopped", "diverged", "failed"]

_changing = threading.Lock()


@dataclass(eq=False)
class Job:
    run: SharedRun
    number: int  # among its visitor's
    state: State = "running"
    progress: Progress | None = None
    frames: Sequence[Progress] = ()  # of a run that is ready, to play it again
    _seen: int = 0  # the number of the run's moment that is on show
    _began: float = 0.0  # as if it had never paused

    @property
    def plan(self) -> Plan:
        return self.run.plan

    @property
    def share_done(self) -> float:
        return self.progress.share_done if self.progress else 0

    @property
    def over(self) -> bool:
        return self.state not in ("running", "paused")

    @property
    def has_results(self) -> bool:
        return self.progress is not None and self.state in ("finished", "stopped")

    @property
    def report(self) -> Report:
        assert self.progress
        return _report(self.progress)

    def set_off(self) -> bool:
        """Return False if it has ended meanwhile."""
        with _changing:
            if not self.over:
                self.state = "running"
                self._began = time.monotonic() - SHORTEST_SECONDS * self.share_done
            return not self.over

    def catch_up(self) -> bool:
        """Follow the run as far as is due. Return whether it has to be trained further."""
        with _changing:
            due = (time.monotonic() - self._began) / SHORTEST_SECONDS
            while self.state == "running" and self.share_done <= due:
                if not (moment := self.run.after(self._seen)):
                    return True
                self._seen, self.progress = moment
                if self.progress.is_last:
                    self.state = "diverged" if self.progress.diverged else "finished"
            return False

    def halt(self, state: State) -> None:
        with _changing:
            if not self.over:
                self.state = state


@cached
def _report(progress: Progress) -> Report:
    return Report(progress.model.forward(testing_set().X)[-1], testing_set().y)
