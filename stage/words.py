"""Numbers and users' text, made fit to show."""

from collections.abc import Iterable, Sequence
from html import escape as escape_label

from markupsafe import Markup, escape

from engine.text import SUBSCRIPTS

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def subscript(number: int) -> str:
    return str(number).translate(SUBSCRIPTS)


def brief(number: float, digits: int = 3) -> str:
    """Write a number to a few significant digits, as on a board: −0.0123, 4,570, 1.2×10⁻⁸."""
    mantissa, power = _significant(number, digits)
    return mantissa.replace("-", "−") + (f"×10{superscript(power)}" if power else "")


def _significant(number: float, digits: int) -> tuple[str, int]:
    """Return its digits, and the power of ten if it needs one."""
    if 10**digits - 0.5 <= abs(number) < 1e7:
        return f"{number:,.0f}", 0
    mantissa, _, exponent = f"{number:z.{digits}g}".partition("e")
    return mantissa, int(exponent or 0)


def fixed(number: float, decimals: int = 3) -> str:
    """Write a number to fixed decimals, unless it is too long for that."""
    return f"{number:z,.{decimals}f}".replace("-", "−") if abs(number) < 1e7 else brief(number)


def percent(share: float, decimals: int = 1) -> str:
    return f"{share:.{decimals}%}"


def chance(probability: float) -> str:
    """No probability is quite 0 or 1, so none is shown as such."""
    if not 0.001 <= probability <= 0.999:
        return "< 0.1%" if probability < 0.5 else "> 99.9%"
    return percent(probability)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def in_words(number: int) -> str:
    words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    return words[number] if number < len(words) else str(number)


def tex(number: float, digits: int = 3) -> str:
    """As `brief`, for a formula."""
    mantissa, power = _significant(number, digits)
    return mantissa.replace(",", "") + (rf"{{\times}}10^{{{power}}}" if power else "")


def tex_vector(numbers: Iterable[float], digits: int = 3) -> str:
    entries = [tex(number, digits) for number in numbers]
    return r"{\begin{bmatrix}" + r"\\".join(entries) + r"\end{bmatrix}}"


def as_label(text: str) -> str:
    """Return a Plotly label that shows `text` as it is."""
    return escape_label(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def as_3d_label(text: str) -> str:
    """A 3-D scene shows entities as they are written, and still obeys tags. So replace < and >."""
    return text.replace("<", "‹").replace(">", "›")


def shortened(names: Sequence[str], most: int) -> list[str]:
    """Cut names to about `most` characters, keeping the part that tells them apart."""
    shared = next((k for k in range(min(map(len, names))) if len({n[k] for n in names}) > 1), 0)
    for start in (0, *[shared] * (shared > 1)):
        lead = "…" if start else ""
        cut = [
            name
            if len(name) <= most
            else lead + name[start : start + most - 1] + "…" * (len(name) >= start + most)
            for name in names
        ]
        if len(set(cut)) == len(names):
            return cut
    return [f"{name[: most - 3]}…{number}" for number, name in enumerate(names, 1)]


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Markup:
    """Return an HTML table of plain text. Each row's first cell names the row."""
    head = "".join(f"<th>{escape(cell)}</th>" if cell else "<td></td>" for cell in header)
    body = "".join(
        f"<tr><th>{escape(name)}</th>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>"
        for name, *cells in rows
    )
    return Markup(f'<div class="table" tabindex="0"><table><tr>{head}</tr>{body}</table></div>')
