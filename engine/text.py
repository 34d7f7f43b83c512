"""From a file's bytes to text, and digits written below the line."""

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 with a byte-order mark, or Windows' Western code page."""
    from bs4.dammit import UnicodeDammit  # slow to import, and most visits never need it

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
