"""Training in the background. One thread serves every run, and each gets an equal share of it."""

import logging
import threading
import time

from .jobs import Job
from .sharing import SharedRun, abandon


class Trainer:
    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._lock = threading.Lock()
        self._working = False
        self.has_a_thread = True  # a browser has none, and calls `take_a_turn` itself

    def take_on(self, job: Job) -> None:
        """Start or resume a job."""
        with self._lock:
            if not job.set_off():
                return
            if job.run not in (runs := self._unfinished()):  # it has no claim on time gone by
                job.run.served = min((run.served for run in runs), default=0)
            self._jobs = [other for other in self._jobs if other is not job] + [job]
            if self.has_a_thread and not self._working:
                self._working = True
                threading.Thread(target=self._work, name="trainer", daemon=True).start()

    def others(self, job: Job) -> int:
        """How many other runs it has to share the time with."""
        runs = self._unfinished()
        return len(runs) - 1 if job.run in runs else 0

    def seconds_left(self, job: Job) -> float | None:
        """Each other run takes as much time as this one, until it ends. None if it is too soon."""
        if (own := job.run.seconds_left) is None:
            return None
        lefts = (run.seconds_left for run in self._unfinished())
        return sum(own if left is None else min(left, own) for left in lefts)

    def take_a_turn(self) -> float | None:
        """Advance the least served run. Return the seconds until the next turn, or None."""
        with self._lock:
            jobs = self._jobs = [job for job in self._jobs if job.state == "running"]
            self._working = bool(jobs)
        if waiting := [job.run for job in jobs if job.catch_up()]:
            run = min(waiting, key=lambda run: run.served)
            try:
                run.advance()
            except Exception:  # one run's failure must not end everyone's training
                logging.getLogger(__name__).exception("Training failed")
                abandon(run)
                for job in jobs:
                    job.state = "failed" if job.run is run else job.state
            return 0.0
        return 0.02 if jobs else None

    def _work(self) -> None:
        while (wait := self.take_a_turn()) is not None:
            time.sleep(wait)

    def _unfinished(self) -> set[SharedRun]:
        runs = {job.run for job in self._jobs if job.state == "running"}
        return {run for run in runs if not (run.moments and run.moments[-1][1].is_last)}


TRAINER = Trainer()
