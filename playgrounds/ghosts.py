"""The words under a ghost: what was on stage before a reveal, and how it really did."""

from markupsafe import Markup

from stage import Options, Part, Text


def ghost_caption(options: Options, words: str) -> Part:
    whose = "Yours" if options.whose == "yours" else "Before"
    return Text(Markup("<p><b>{}:</b> {}</p>").format(whose, words), style="ghost")
