"""Mini-batches: which examples each step of SGD sees."""

from collections.abc import Iterator

import numpy as np

from .arrays import Labels


def batches(
    examples: int, batch_size: int, *, shuffle: bool = True, seed: int = 0
) -> Iterator[Labels | slice]:
    """Yield the rows of each batch, epoch after epoch. An epoch's last batch may be short."""
    rng = np.random.default_rng(seed)
    while True:
        order = rng.permutation(examples) if shuffle else None
        for first in range(0, examples, batch_size):
            rows = slice(first, first + batch_size)
            yield rows if order is None else order[rows]
