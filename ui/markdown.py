"""Users' text, made fit for Streamlit's Markdown."""

import re


def as_markdown(text: str) -> str:
    """Return Markdown that shows `text` as it is.

    Streamlit finds links, emoji and icons even after escapes are removed, so an invisible word
    joiner follows each character that could start one.
    """
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(
        r":(?=\S)|@|(?i:www)|-(?=\\[->])|<(?=\\[-=])|[>~](?=\\=)", "\\g<0>\u2060", escaped
    )
