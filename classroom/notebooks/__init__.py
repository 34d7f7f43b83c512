"""Notebooks that need nothing of ours installed: one for each playground's Save, and two labs."""

LABS = ("softmax", "least-squares")


def lab_address(name: str, *, solved: bool = False) -> str:
    """Return where a lab is downloaded from, relative to any page."""
    return f"labs/{name}-lab{'-solved' if solved else ''}.zip"
