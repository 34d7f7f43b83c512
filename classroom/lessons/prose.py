"""A lesson's words: a little Markdown, with mathematics between $ signs. It takes no HTML."""

import re

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from engine.errors import InputError
from stage.mathml import checked

MOST_DISPLAYED = 10
_MARKDOWN = (
    MarkdownIt("zero")
    .enable(["emphasis", "backticks", "escape", "list", "newline", "table"])
    .use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,  # so that "$5 or $10" stays text
        allow_digits=False,
        allow_blank_lines=False,
        renderer=lambda latex, how: checked(latex, "block" if how["display_mode"] else "inline"),
    )
)
_TABLE = re.compile(r"^([ \t:-]*\|[ \t|:-]*)\n((?:.+\n?)*)", re.MULTILINE)  # below its header
_STOPPED = r'\(?<span class="math inline">(?:(?!</span>).)*</span>[.,:;?)]+'


def typeset(text: str) -> Markup:
    """Punctuation stays on the line of the mathematics before it."""
    text = re.sub(r"\r\n?", "\n", text)  # so that the checks see the lines that Markdown will
    if text.count("$$") > 2 * MOST_DISPLAYED:  # for each, it may search the rest of the text
        raise InputError(f"one text may hold {MOST_DISPLAYED} formulas between $$ signs")
    for rule, rows in _TABLE.findall(text):  # Markdown would fill in any number of missing cells
        if any(row.count("|") < rule.strip(" \t|").count("|") for row in rows.splitlines()):
            raise InputError(
                "each row of a table needs all its cells, and a blank line must end it"
            )
    html = _MARKDOWN.render(text).strip()
    return Markup(re.sub(_STOPPED, r'<span class="unbroken">\g<0></span>', html))


def in_a_line(text: str) -> Markup:
    return Markup(_MARKDOWN.renderInline(text))


def literally(text: str) -> str:
    """Return the Markdown that shows one line of text as it is."""
    escaped = re.sub(r"[\\*_`$]|^[-+]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)
