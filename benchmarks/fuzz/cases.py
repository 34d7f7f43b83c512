"""One seeded case, and what counts as a finding in it."""

import logging
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from engine.errors import InputError

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
SLOW_SECONDS = 3  # of the answering thread's processor time, so a busy machine does not count

T = TypeVar("T")


class Finding(NamedTuple):
    kind: str
    input: str


class Endless(BaseException):
    """It ends a case that has not ended by itself. No reader catches it."""


class Case(Random):
    """It makes the case's random choices, and keeps its findings."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.findings: list[Finding] = []
        self.inputs = self.refused = 0
        self._input: object = None

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def some(self, items: Sequence[T], most: int) -> list[T]:
        return self.sample(items, self.randint(0, min(most, len(items))))

    def find(self, kind: str) -> None:
        self.findings.append(Finding(kind, ascii(self._input)))

    def play(self, target: Callable[["Case"], None]) -> list[Finding]:
        listener = _Listener(self)
        logging.getLogger().addHandler(listener)
        try:
            with warnings.catch_warnings(action="always", category=RuntimeWarning):
                warnings.showwarning = self._warned
                target(self)
        except InputError:
            self.refused += 1
        except (Exception, Endless) as error:
            self.find(_kind_of(error))
        finally:
            logging.getLogger().removeHandler(listener)
        return self.findings

    def _warned(self, message: object, category: type[Warning], *_: object, **__: object) -> None:
        """The work goes on, as it would on a server, to show what comes of it."""
        if issubclass(category, RuntimeWarning):
            self.find(f"{message}, at {_where(traceback.extract_stack()[:-1])}")

    @contextmanager
    def giving(self, input: object) -> Iterator[None]:
        """Count an input, and time what is done with it."""
        self.inputs, self._input, began = self.inputs + 1, input, time.thread_time()
        try:
            yield
        finally:
            if (seconds := time.thread_time() - began) > SLOW_SECONDS:
                self.find(f"a slow answer, of {seconds:.0f} s")


class _Listener(logging.Handler):
    """A stage catches a defect and logs it."""

    def __init__(self, case: Case) -> None:
        super().__init__(logging.ERROR)
        self.case = case

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        self.case.find(_kind_of(error) if error else record.getMessage())


def _kind_of(error: BaseException) -> str:
    return f"{type(error).__name__} at {_where(traceback.extract_tb(error.__traceback__))}"


def _where(frames: Sequence[traceback.FrameSummary]) -> str:
    """Return the last two lines of ours among them."""
    ours = [
        f"{file.relative_to(ROOT)}:{frame.lineno}"
        for frame in frames
        if (file := Path(frame.filename)).is_relative_to(ROOT) and "site-packages" not in file.parts
    ]
    return ", from ".join(ours[:-3:-1])
