"""How a classifier does on labelled examples."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Labels
from ..lazy import cached_property
from .losses import classification_error, cross_entropy, softmax


@dataclass(frozen=True)
class Score:
    loss: float
    error: float

    @classmethod
    def of(cls, logits: Array, labels: Labels) -> "Score":
        return cls(cross_entropy(logits, labels), classification_error(logits, labels))


@dataclass(frozen=True, eq=False)
class Report:
    """A share of no examples, such as the precision of a class never chosen, is given as 0."""

    logits: Array
    labels: Labels

    @cached_property
    def predicted(self) -> Labels:
        return np.asarray(self.logits.argmax(axis=1))

    @cached_property
    def confidence(self) -> Array:
        return np.asarray(softmax(self.logits).max(axis=1))

    @cached_property
    def confusion(self) -> Labels:
        """Entry (i, j) counts the examples of class i that were called j."""
        k = self.logits.shape[1]
        return np.bincount(k * self.labels.astype(int) + self.predicted, minlength=k * k).reshape(
            k, k
        )

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / len(self.labels))

    @property
    def precision(self) -> Array:
        """Of those called j, the share that are j."""
        return self._hits_over(self.confusion.sum(axis=0))

    @property
    def recall(self) -> Array:
        """Of those that are i, the share called i."""
        return self._hits_over(self.confusion.sum(axis=1))

    @property
    def f_score(self) -> Array:
        """The harmonic mean of precision and recall."""
        return 2 * self._hits_over(self.confusion.sum(axis=0) + self.confusion.sum(axis=1))

    def behind(self, label: int, predicted: int) -> Labels:
        """Return the examples in one cell of the confusion matrix."""
        return np.flatnonzero((self.labels == label) & (self.predicted == predicted))

    def mistakes(self) -> Labels:
        """Return the examples it gets wrong, the most confident first."""
        wrong = np.flatnonzero(self.predicted != self.labels)
        second, first = np.sort(self.logits[wrong], axis=1)[:, -2:].T
        # Near 1, probabilities round to the same number. The lead in the scores still tells.
        return wrong[np.lexsort((second - first, -self.confidence[wrong]))]

    def _hits_over(self, totals: Labels) -> Array:
        return np.asarray(self.confusion.diagonal() / np.maximum(totals, 1))
