"""One student's result among the class's, for their phone. It needs no plotting library."""

from bisect import bisect_left
from math import inf

import numpy as np

from stage import Board, Box, Column, Diagram, Part, Text, cached
from stage.diagrams import bars
from stage.theme import GRAY, GREEN

from .votes import Vote
from .ways import Answer, Results

BINS = 5


def standing(results: Results, mine: Answer | None) -> Part:
    none = "You did not answer" + (" this one." if results.first is None else " this time.")
    way, words = results.way, mine.mark.words if mine else none
    if isinstance(way, Vote):
        tally = way.tally(results, marked=True, mine=mine.text if mine else "", style="large")
        return Column([Text(words, style="sentence"), tally])
    counted = mine and not mine.hidden
    if mine and counted and way.ranked and mine.mark.score < inf:
        words += f" That is place {bisect_left(results.scores, mine.mark.score) + 1}"
        words += f" of {len(results)}."
    if not results:
        return Text(words, style="sentence")
    own = bisect_left(_edges(results), mine.mark.score) if mine and counted else None
    picture = Diagram("The class’s scores, and yours among them", _histogram(results, own))
    return Column([Text(words, style="sentence"), picture])


@cached
def _edges(results: Results) -> tuple[float, ...]:
    """Return each bar's highest score. The last bar has the stragglers."""
    scores = [score for score in results.scores if score < inf]
    if len(set(scores)) <= BINS:
        return (*sorted(set(scores)), inf)
    return (*np.linspace(scores[0], np.quantile(scores, 0.85), BINS + 1)[1:].tolist(), inf)


@cached
def _histogram(results: Results, own: int | None) -> list[Board]:
    way, edges = results.way, _edges(results)
    counts = np.bincount(np.searchsorted(edges, results.scores))
    exact = set(edges) >= set(results.scores)
    names = [("" if exact else "≤") + way.show(edge) for edge in edges[:-1]]
    names = [*names, "more"][: len(counts)]
    texts = [
        f"you + {n - 1}".removesuffix(" + 0") if i == own else str(n) for i, n in enumerate(counts)
    ]
    inks = [GREEN if i == own else GRAY for i in range(len(counts))]
    board = Board(90, 66, 1.3)
    span = (0, float(counts.max()))
    bars(
        board,
        Box(3, 0, 84, 58),
        counts.astype(float),
        span,
        names=names,
        texts=texts,
        inks=inks,
        size=1.05,
    )
    board.words(Box(0, 59, 90, 6), f"Students, by {way.measure}", "quiet", size=1.2)
    return [board]
