"""A plan always trains the same way, so everyone who starts it can watch one run of it."""

import time
from bisect import bisect
from collections.abc import Generator
from dataclasses import dataclass, field
from threading import Lock
from weakref import WeakValueDictionary

from engine.digits.experiment import CHECKS, Plan, Progress, experiment, measured, training_set

KEPT_BYTES = 4 * 2**20  # of a run's earlier models, for those who start it later
UNSHOWN_SECONDS = 0.2  # of training, after which a long run is measured between its checks


@dataclass(eq=False)
class SharedRun:
    plan: Plan
    # Some of its moments so far, each numbered and measured. The last is always the latest.
    moments: list[tuple[int, Progress]] = field(default_factory=list)
    seconds: float = 0.0  # that it has taken
    served: float = 0.0  # the same, counted from where the others stood when it joined them
    _shown: float = 0.0  # `seconds`, at the latest moment
    _steps: Generator[Progress, None, None] | None = None

    @property
    def seconds_left(self) -> float | None:
        """If it had the trainer to itself. None until there is something to go by."""
        done = self.moments[-1][1].share_done if self.moments else 0
        return self.seconds * (1 - done) / done if done else None

    def after(self, number: int) -> tuple[int, Progress] | None:
        """Return the next moment that is kept, or None if that is yet to be worked out."""
        later = self.moments[bisect(self.moments, number, key=lambda moment: moment[0]) :]
        return later[0] if later else None

    def advance(self) -> None:
        training_set()  # if the digits have yet to arrive, that must not end the generator
        self._steps, began = self._steps or experiment(self.plan), time.monotonic()
        progress = next(self._steps)
        if progress.is_last:
            self._steps.close()
        if progress.is_checked or self.seconds - self._shown >= UNSHOWN_SECONDS:
            number, self._shown = self.moments[-1][0] + 1 if self.moments else 1, self.seconds
            self.moments = [*self._worth_keeping(), (number, measured(self.plan, progress))]
        self.seconds += (taken := time.monotonic() - began)
        self.served += taken

    def _worth_keeping(self) -> list[tuple[int, Progress]]:
        """They are spread evenly over the run. A larger model has fewer."""
        if not self.moments:
            return []
        *kept, (_, latest) = self.moments
        most = min(CHECKS, KEPT_BYTES // latest.model.parameters.nbytes)
        return self.moments if latest.share_done * most >= len(kept) else kept


_runs: WeakValueDictionary[Plan, SharedRun] = WeakValueDictionary()
_finding = Lock()


def shared_run(plan: Plan) -> SharedRun:
    """It lasts for as long as somebody has it."""
    with _finding:
        return _runs.setdefault(plan, SharedRun(plan))


def abandon(run: SharedRun) -> None:
    with _finding:
        _runs.pop(run.plan, None)
