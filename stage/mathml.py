"""Formulas as MathML, which browsers draw with no script."""

from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from .cache import cached

_NAMES = {"\\arg"}  # of functions that the converter does not know


@cached
def mathml(latex: str) -> Markup:
    formula = convert_to_element(latex, display="block")
    for element in formula.iter():
        text = unescape(element.text or "")  # it holds entities, which `tostring` would escape
        element.text = text.lstrip("\\") if text in _NAMES else text
        if element.tag == "mi" and text.isalpha() and len(text) > 1:
            element.set("class", "function")
        for before, sign in zip([None, *element], element, strict=False):
            if unescape(sign.text or "") == "−" and (before is None or _opens(before)):
                sign.set("form", "prefix")
    return Markup(tostring(formula, encoding="unicode", short_empty_elements=False))


def _opens(element: Element) -> bool:
    """Whether a minus after it negates, and does not subtract."""
    return element.tag == "mo" and unescape(element.text or "") in ("(", "[", ",", "=")
