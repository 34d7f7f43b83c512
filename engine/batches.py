"""Mini-batches: which examples each step of SGD sees."""

from collections.abc import Iterator

import numpy as np

from .arrays import Labels


def batches(
    examples: int, batch_size: int, *, shuffle: bool = True, seed: int = 0
) -> Iterator[Labels | slice]:
    """Yield the rows of each batch, epoch after epoch.

    A few rows left over at an epoch's end would give one very noisy step, so they are filled up
    with others of that epoch. Without `shuffle` the rows come exactly as they lie, short end too.
    """
    rng = np.random.default_rng(seed)
    filling = -examples % min(batch_size, examples)  # how many rows the last batch lacks
    while True:
        order = np.resize(rng.permutation(examples), examples + filling) if shuffle else None
        for first in range(0, examples, batch_size):
            rows = slice(first, first + batch_size)
            yield rows if order is None else order[rows]


def random_batches(examples: int, batch_size: int, count: int, seed: int = 0) -> Labels:
    """Draw each batch afresh, with no epochs. Shape (count, batch_size).

    The variance of a batch's gradient is then in proportion to 1/B − 1/N, for every B.
    """
    lots = np.random.default_rng(seed).random((count, examples))
    return np.sort(lots.argsort(axis=1)[:, :batch_size], axis=1)
