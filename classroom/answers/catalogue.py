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


def way_of(
    table: dict[str, Any], page: str, options: Options, controls: tuple[str, ...], hint: Markup
) -> Way:
    known: dict[str, type[Way]] = {Vote.kind: Vote}
    known |= {way.kind: way for way in WAYS.get(page, [])}
    given = dict(table)
    if not isinstance(kind := given.pop("kind", ""), str) or kind not in known:
        raise InputError(f"on this page, an answer’s kind must be one of {', '.join(known)}")
    own = [each.name for each in fields(known[kind])[len(fields(Way)) :]]
    if unknown := [key for key in given if key not in own]:
        raise InputError(f"“{unknown[0]}” is not one of {', '.join(['kind', 'hint', *own])}")
    known[kind].check(options)
    return known[kind](options, controls, hint, **given)
