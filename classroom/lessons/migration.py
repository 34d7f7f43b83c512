"""Turn the tables of an earlier format into today's. What is malformed is left for the reader."""

from typing import Any

from engine.errors import InputError
from stage.mathml import checked

from .keys import EATEN
from .prose import literally

_ESCAPES = {"\b": r"\b", "\t": r"\t", "\n": r"\n", "\f": r"\f", "\r": r"\r"}
_GONE = ("lesson", "chapter", "slide")  # settings that every page had, and the lesson overruled


def from_format_1(lesson: dict[str, Any], remarks: list[str]) -> dict[str, Any]:
    """A step showed its whole page, and its words were plain text."""
    for number, chapter in enumerate(_tables(lesson, "chapter"), 1):
        for place, step in enumerate(_tables(chapter, "step"), 1):
            if _mend_the_formula(step):
                remarks.append(
                    f"Chapter {number}, step {place}: the double quotes around formula had eaten a"
                    " backslash, which has been put back. Put LaTeX in single quotes."
                )
            _upgrade(step)
    return lesson | {"format": 2}


def _tables(table: dict[str, Any], key: str) -> list[dict[str, Any]]:
    found = table.get(key)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def _mend_the_formula(step: dict[str, Any]) -> bool:
    """Such a file opened, so it still must. Return whether it needed mending."""
    written = step.get("formula")
    if not (isinstance(written, str) and EATEN.search(written)):
        return False
    step["formula"] = EATEN.sub(lambda eaten: _ESCAPES[eaten[0]], written)
    return True


def _upgrade(step: dict[str, Any]) -> None:
    step["whole_page"] = True
    for key in ("say", "ask", "reveal", "note", "formula"):
        if isinstance(step.get(key), str):
            line = " ".join(step[key].replace("\b", "").split())
            step[key] = line if key == "formula" else literally(line)
    if isinstance(step.get("formula"), str) and step["formula"]:
        _upgrade_formula(step)
    for key in ("set", "then"):
        if isinstance(step.get(key), dict):
            step[key] = {name: value for name, value in step[key].items() if name not in _GONE}
    if step.get("page") == "train":
        _have_a_model_ready(step)


def _upgrade_formula(step: dict[str, Any]) -> None:
    """It was not checked. One that cannot be typeset was shown as its source, and still is."""
    step["formula"] = step["formula"].replace("{aligned}", "{align*}")
    try:
        checked(step["formula"])
    except InputError:
        key = "reveal" if step.get("reveal") else "say"
        if isinstance(step.get(key), str) and step[key]:
            step[key] += " " + literally(step.pop("formula"))


def _have_a_model_ready(step: dict[str, Any]) -> None:
    """An answer on Train, or one of its tabs, counted on somebody's having pressed Start."""
    if isinstance(step.get("set"), dict) and "tab" in step["set"]:
        step["set"]["ready"] = True
    if step.get("reveal") and isinstance(step.setdefault("then", {}), dict):
        step["then"]["ready"] = True
