"""Read the table `answer` of a lesson's step."""

from dataclasses import fields
from typing import Any

from markupsafe import Markup

from engine.errors import InputError
from stage import Options

from .digits import Digit
from .goals import FewestSteps, SealedTest
from .lines import Divider, Trend
from .samples import Sample
from .sketches import Sketch
from .votes import Vote
from .ways import Way

# By page. A vote suits any.
WAYS: dict[str, list[type[Way]]] = {
    "boundaries": [Divider],
    "regression": [Trend],
    "curve-fitting": [Sketch, Sample, SealedTest],
    "draw": [Digit],
    "gradient-descent": [FewestSteps],
}


def ways_for(page: str) -> dict[str, type[Way]]:
    ways: list[type[Way]] = [Vote, *WAYS.get(page, [])]
    return {way.kind: way for way in ways}


def own_keys(way: type[Way]) -> list[str]:
    """Return what its table `answer` may hold besides `kind` and `hint`."""
    return [each.name for each in fields(way)[len(fields(Way)) :]]


def way_of(
    table: dict[str, Any], page: str, options: Options, controls: tuple[str, ...], hint: Markup
) -> Way:
    known, given = ways_for(page), dict(table)
    if not isinstance(kind := given.pop("kind", ""), str) or kind not in known:
        raise InputError(f"on this page, an answer’s kind must be one of {', '.join(known)}")
    own = own_keys(known[kind])
    if unknown := [key for key in given if key not in own]:
        raise InputError(f"“{unknown[0]}” is not one of {', '.join(['kind', 'hint', *own])}")
    known[kind].check(options)
    return known[kind](options, controls, hint, **given)
