"""One plain spelling for what comes from keyboards, web pages, LaTeX, Python and MATLAB."""

import re
import unicodedata
from itertools import groupby

from ..errors import InputError

_LOOK_ALIKES = str.maketrans(
    {
        letter: plain
        for plain, odd in {
            "-": "−–—‐‑‒",
            "*": "×·⋅∗∙•✕",
            "/": "÷∕⁄",
            "^": "ˆ∧",
            "|": "∣│",
            "(": "[{",
            ")": "]}",
            " ": "$~",
        }.items()
        for letter in odd
    }
)
_REWRITES = [
    (r"^\{\\displaystyle(.*)\}$", r"\1"),  # as copied from Wikipedia
    (r"\\tag\{[^}]*\}", ""),
    (r"\\left\s*\||\\lvert", " abs("),
    (r"\\right\s*\||\\rvert", ")"),
    (r"\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-z])|\\[()\[\]]", ""),
    (r"\\(?:operatorname|mathrm|text)\s*\{(\w+)\}", r"\1"),
    (r"\\(?:cdot|times)", "*"),
    (r"\\div", "/"),
    (r"\\[,;:! ]|\\q?quad", " "),
    (r"\\[dt]?frac\s*([0-9])\s*([0-9a-z])", r"frac(\1)(\2)"),
    (r"\\[dt]frac", "frac"),
    (r"\\(?=[A-Za-z{}])", ""),
    (r"(?<![A-Za-z])(?:np|numpy|jnp|[mM]ath|torch|tf)\.", ""),
    (r"\.?\*\*|\.\^", "^"),
    (r"\.(?=[*/])|[\s.,;]+$", ""),
]


def plain(text: str) -> str:
    """Return lower-case text with ( ) for every bracket, ^ for powers and _ for subscripts."""
    shown = (letter for letter in text if unicodedata.category(letter) != "Cf")
    text = "".join(_lowered(form, "".join(run)) for form, run in groupby(shown, _form))
    text = text.strip().strip("$")
    if re.search(r"\^\s*[({]?\s*(T(?![a-z])|\\top|⊤)", text):
        raise InputError("There are no vectors here. Write wᵀw out, as in w1^2 + w2^2.")
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    # Σ and Π are a sum and a product, which lower case would make into σ and π.
    return text.replace("Σ", "∑").replace("Π", "∏").lower().translate(_LOOK_ALIKES)


def _form(letter: str) -> str:
    return unicodedata.decomposition(letter).partition(" ")[0]


def _lowered(form: str, run: str) -> str:
    """Write a run of raised, sunken, italic or wide characters on the line."""
    ordinary = unicodedata.normalize("NFKC", run)
    return {"<super>": f"^({ordinary})", "<sub>": f"_{ordinary}", "<fraction>": run}.get(
        form, ordinary
    )
