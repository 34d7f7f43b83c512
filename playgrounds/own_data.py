"""What `data=own` stands for: the visitor's own table, or one that a lesson has brought."""

from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from weakref import WeakValueDictionary

from engine.arrays import Array
from engine.errors import InputError
from engine.tables.small import Examples
from stage import Button, Options, Things
from stage.panels import O
from stage.things import Browser

from . import tables
from .settings import LESSON_TABLE, TableUse

# By a hash of their content, which nobody can guess. Each stays for as long as a lesson holds it.
_brought: WeakValueDictionary[str, Examples] = WeakValueDictionary()
_bringing = Lock()


def bring(table: Examples) -> tuple[str, Examples]:
    """Return the value of the setting `table` that stands for it, and what to keep hold of."""
    words = repr((table.names, table.target, table.classes)).encode(errors="replace")
    name = sha256(words + table.X.tobytes() + table.t.tobytes()).hexdigest()[:32]
    with _bringing:
        return name, _brought.setdefault(name, table)


def is_an_upload(options: Options) -> bool:
    return options.values.get("data") == "own" and not options[LESSON_TABLE]


def own_data(options: Options, things: Things, use: TableUse) -> Examples:
    if is_an_upload(options):
        if not things[Browser].served:
            raise InputError("This site has no server, so it takes no uploads. Choose other data.")
        return tables.encoded(things, use)
    table = _brought.get(options[LESSON_TABLE])
    if table is None or not suits(table, use):
        raise InputError(
            "This table came with a lesson. Open its slide again, or choose other data."
        )
    return table


def suits(table: Examples, use: TableUse) -> bool:
    right_width = use.inputs is None or len(use.inputs) == len(table.names)
    return right_width and use.classify == bool(table.classes)


def is_awaited(options: Options, things: Things) -> bool:
    """Whether the page has nothing to show until a table is uploaded."""
    return is_an_upload(options) and not (things[Browser].served and tables.is_loaded(things))


def predictions_button(
    options: Options,
    use: TableUse,
    predict: Callable[[Array], Array],
    *,
    sealed: bool,
    of: str = "the fit on show",
) -> Button | None:
    if not is_an_upload(options):
        return None
    return tables.predictions_button(use, predict, sealed=sealed, of=of)


def not_in_the_link(options: Options, things: Things) -> list[str]:
    if options.values.get("data") != "own":
        return []
    return ["your table" if is_an_upload(options) else "the lesson’s table"]


def leaving_the_table(reaction: Callable[[O, Things], O]) -> Callable[[O, Things], O]:
    """After a choice of other data, `own` is the visitor's own again."""
    return lambda options, things: reaction(options.having({LESSON_TABLE: ""}), things)
