"""Formulas as MathML, which browsers draw with no script."""

from html import unescape
from xml.etree.ElementTree import tostring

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
    return Markup(tostring(formula, encoding="unicode", short_empty_elements=False))
