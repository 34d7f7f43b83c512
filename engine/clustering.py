"""k-means: find groups among points that have no labels."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array, Labels


@dataclass(frozen=True, eq=False)
class Round:
    centres: Array  # shape (k, features)
    groups: Labels  # each point's nearest centre


def k_means(X: Array, centres: Array, most: int = 90) -> list[Round]:
    """Each point joins its nearest centre, and each centre moves to its points' mean. Repeat.

    It ends when no centre moves. One that has no points stays where it is.
    """
    rounds: list[Round] = []
    while len(rounds) < most and not (rounds and np.array_equal(centres, rounds[-1].centres)):
        groups = ((X[:, None] - centres) ** 2).sum(axis=-1).argmin(axis=1)
        rounds.append(Round(centres, groups))
        members = (X[groups == k] for k in range(len(centres)))
        centres = np.array(
            [x.mean(axis=0) if len(x) else c for x, c in zip(members, centres, strict=True)]
        )
    return rounds
