"""Pair up the bars of absolute values, which look the same whether they open or close."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from ..errors import InputError
from .tokens import Token

MAX_BARS = 12


def bars_as_brackets(tokens: list[Token]) -> list[Token]:
    """Write abs( ) for each pair. Of the pairings that make sense, the most natural one wins."""
    bars = [place for place, token in enumerate(tokens) if token.text == "|"]
    if len(bars) > MAX_BARS:
        raise InputError(f"That is over {MAX_BARS} bars. Write abs( ) for some of them.")
    scored = sorted(
        (oddness, opening)
        for opening in combinations(bars, len(bars) // 2)
        if (oddness := _oddness(tokens, opening)) is not None
    )
    if not scored:
        raise InputError("The bars do not match: each | needs another, in the same brackets.")
    if len(scored) > 1 and scored[0][0] == scored[1][0]:
        raise InputError("These bars can be paired in two ways. Write abs( ) for one pair.")
    written = []
    for place, token in enumerate(tokens):
        if place in scored[0][1]:
            written += [Token("function", "abs", token.glued), Token("symbol", "(")]
        else:
            written.append(replace(token, text=")") if place in bars else token)
    return written


def _oddness(tokens: list[Token], opening: Sequence[int]) -> int | None:
    """Count the pairs that nobody would write, such as |2| and |+x|. None if one is impossible."""
    open_at: list[int] = []
    oddness = 0
    for place, token in enumerate(tokens):
        if place in opening:
            open_at.append(place)
        elif token.text == "|":
            inside = tokens[open_at.pop() + 1 : place] if open_at else []
            if not _complete(inside):
                return None
            oddness += inside[0].text in ("+", "-")
            oddness += not any(token.kind == "variable" for token in inside)
    return None if open_at else oddness


def _complete(tokens: list[Token]) -> bool:
    texts = [token.text for token in tokens]
    return (
        bool(tokens)
        and texts.count("(") == texts.count(")")
        and texts[0] not in "*/^),"
        and texts[-1] not in "+-*/^(,"
        and tokens[-1].kind != "function"
    )
