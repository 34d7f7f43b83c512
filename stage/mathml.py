"""Formulas as MathML, which browsers draw with no script."""

import re
from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from engine.errors import InputError

from .cache import cached

LONGEST = 1000  # characters, in a formula that somebody has typed
_NAMES = {"\\arg"}  # of functions that the converter does not know
_UNSAFE = ("href", "style", "class")  # attributes that LaTeX commands can set
_MACROS = re.compile(r"\\(def|(re)?newcommand|newenvironment|DeclareMathOperator)\b")


@cached
def mathml(latex: str, display: str = "block") -> Markup:
    formula = convert_to_element(latex, display=display)
    for element in formula.iter():
        text = unescape(element.text or "")  # it holds entities, which `tostring` would escape
        element.text = text.lstrip("\\") if text in _NAMES else text
        for name in _UNSAFE:
            element.attrib.pop(name, None)
        if element.tag == "mi" and text.isalpha() and len(text) > 1:
            element.set("class", "function")
        if text == "‖":  # WebKit would raise it
            element.set("symmetric", "true")
        for before, sign in zip([None, *element], element, strict=False):
            if unescape(sign.text or "") == "−" and (before is None or _opens(before)):
                sign.set("form", "prefix")
    return Markup(tostring(formula, encoding="unicode", short_empty_elements=False))


def inline(latex: str) -> Markup:
    return mathml(latex, "inline")


def checked(latex: str, display: str = "block") -> Markup:
    """The same for a formula that somebody has typed."""
    if len(latex) > LONGEST or _MACROS.search(latex):  # macros can multiply without bound
        raise InputError(f"a formula may hold {LONGEST:,} characters, and defines no commands")
    try:
        drawn = mathml(latex, display)
    except Exception:  # the converter has a dozen of its own, and lets others through
        raise InputError(f"the formula “{latex[:60]}” is incomplete") from None
    if unknown := re.search(r">(\\[a-zA-Z]+)</m[io]>", drawn):
        raise InputError(f"the formula “{latex[:60]}” has {unknown[1]}, which is not known")
    return drawn


def _opens(element: Element) -> bool:
    """Whether a minus after it negates, and does not subtract."""
    return element.tag == "mo" and unescape(element.text or "") in ("(", "[", ",", "=")
