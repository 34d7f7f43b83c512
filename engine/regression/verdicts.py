"""Judge a fit by what its neighbours do on the validation set.

A fit overfits if a stiffer one (lower M, larger λ) does clearly better there, and underfits if a
freer one does. So the advice that goes with each word is known to work.
"""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

import numpy as np

from ..arrays import Array
from ..lazy import cached_property

ROUNDING = 1e-11  # an error this small beside the targets is the computer's, and counts as zero


def without_rounding(error: float, size: float) -> float:
    """Return 0 for an error that is rounding alone, beside targets of this size."""
    return error if error > ROUNDING * size else 0.0


class Verdict(Enum):
    EXACT = auto()  # no error, on the training points or the validation points
    GENERALISES = auto()  # no other fit does clearly better
    NO_PATTERN = auto()  # the same, but none does clearly better than a flat line either
    OVERFITS = auto()  # and it is nearer the training points than the validation points
    TOO_STIFF = auto()  # it underfits, and a higher degree alone cures much of that
    OVER_PENALISED = auto()  # it underfits, and a smaller λ alone cures more of it
    UNDERFITS = auto()  # it takes both
    BEATEN = auto()  # some other fit does clearly better, and none of these says why


@dataclass(frozen=True, eq=False)
class Judge:
    """Both tables of errors have shape (degrees, lams), with M and λ rising from 0."""

    train: Array
    validation: Array
    size: float  # of the largest target

    def clearly_better(self, error: float, than: float) -> bool:
        """By 15%, and by more than a fiftieth of the targets' own spread."""
        return bool(than > 1.15 * error + 0.02 * self.train[0, 0] + ROUNDING * self.size)

    def verdict(self, M: int, j: int) -> Verdict:
        train, here, least = self.train[M, j], self.validation[M, j], self._least
        if max(train, here) <= ROUNDING * self.size:
            return Verdict.EXACT
        if not self.clearly_better(least, here):
            patterned = self.clearly_better(least, self.validation[0, 0])
            return Verdict.GENERALISES if patterned else Verdict.NO_PATTERN
        stiffer = self.validation[: M + 1, j:].min()
        closer = self.train[M:, : j + 1] < 0.95 * train - ROUNDING * self.size
        freer = np.where(closer, self.validation[M:, : j + 1], np.inf)
        eager = here > train and self.clearly_better(stiffer, here)
        if eager and (stiffer <= freer.min() or here > 2 * train):
            return Verdict.OVERFITS
        if not self.clearly_better(freer.min(), here):
            return Verdict.BEATEN
        by_degree, by_lambda = freer[:, -1].min(), freer[0].min()
        if not self.clearly_better(min(by_degree, by_lambda), here):
            return Verdict.UNDERFITS
        return Verdict.TOO_STIFF if by_degree <= by_lambda else Verdict.OVER_PENALISED

    def zones(self, j: int) -> tuple[int, int]:
        """Return the lowest M that does not underfit, and the M from which all overfit."""
        verdicts = [self.verdict(M, j) for M in range(len(self.train))]
        under = (Verdict.TOO_STIFF, Verdict.OVER_PENALISED, Verdict.UNDERFITS)
        first = sum(1 for _ in takewhile(under.__contains__, verdicts))
        over = sum(1 for _ in takewhile(lambda each: each is Verdict.OVERFITS, reversed(verdicts)))
        return first, len(verdicts) - over

    @cached_property
    def _least(self) -> float:
        return float(self.validation.min())
