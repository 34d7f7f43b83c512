"""Print each figure beside its peer's from the same run."""

from collections.abc import Callable, Sequence

import numpy as np


def compare(
    work: str, ours: float, peer: float, unit: str, *, more_is_better: bool = False
) -> None:
    ratio = ours / peer if more_is_better else peer / ours
    print(f"{work:58} ours {ours:8.4g}  peer {peer:8.4g} {unit:9} {ratio:5.1f}×", flush=True)


def alternately(
    ours: Callable[[], float], peer: Callable[[], float], rounds: int = 2
) -> tuple[float, float]:
    """Return each one's median. They take it in turn to go first, as a machine's speed drifts."""
    figures: dict[Callable[[], float], list[float]] = {ours: [], peer: []}
    for round in range(rounds):
        for measure in (peer, ours) if round % 2 else (ours, peer):
            figures[measure].append(measure())
    return median(figures[ours]), median(figures[peer])


def state(work: str, figure: str) -> None:
    print(f"{work:58} {figure}", flush=True)


def median(values: Sequence[float]) -> float:
    return float(np.median(values))


def p95(values: Sequence[float]) -> float:
    return float(np.quantile(values, 0.95))
