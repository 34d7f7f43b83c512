"""Where classes are stored. Finding that out writes nothing, and loads no database library."""

import os
from pathlib import Path

from platformdirs import user_data_path

from engine.errors import InputError

SETTING = "CHALKBOARD_DATABASE"
_SQLITE = "sqlite:///"


class OutageError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The classes’ database did not answer, so that was not done. Try again. The server’s "
            "log has the cause."
        )


def default_file() -> Path:
    return user_data_path("ml-chalkboard", appauthor=False) / "classes.sqlite"


def may_exist() -> bool:
    given = os.environ.get(SETTING) or f"{_SQLITE}{default_file()}"
    return not given.startswith(_SQLITE) or Path(given.removeprefix(_SQLITE)).exists()


def address() -> str:
    """Return SQLAlchemy's URL. The default folder is made now, for its owner's eyes alone."""
    if given := os.environ.get(SETTING):
        return given
    default_file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return f"{_SQLITE}{default_file()}"
