"""Short programs on `ml_chalkboard.engine` that print what each page shows.

Anything that a visitor wrote goes in through `repr`, so it stays a string.
"""

from collections.abc import Mapping

ENGINE = "from ml_chalkboard.engine"


def program(imports: Mapping[str, str], *lines: str) -> str:
    """`imports` maps a module of the engine to the names taken from it."""
    head = ["import numpy as np", "from ml_chalkboard import engine"]
    head += [f"{ENGINE}.{module} import {names}" for module, names in sorted(imports.items())]
    body = "\n".join(line for line in lines if line)
    return (
        "\n".join(line for line in head if "np." in body or "numpy" not in line) + f"\n\n{body}\n"
    )


def arguments(**values: object) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in values.items())


def penalty(ln_lambda: float | None) -> str:
    return "0.0" if ln_lambda is None else f"np.exp({ln_lambda!r})"
