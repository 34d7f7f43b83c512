"""The tables of classes, students, answers and drafts, in SQLite or PostgreSQL.

Every write to a class first raises its `version`. That makes writers take turns, on any number of
machines, and each row notes the version that wrote it, so a process can ask for what is new.
"""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from secrets import token_hex
from threading import Lock
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError, SQLAlchemyError

from engine.errors import InputError

from .location import OutageError

FORMAT = 1
Row = Any  # one of SQLAlchemy's, with an attribute for each column
Key = tuple[int, int, int]  # an answer's step, asking and seat

_tables = sa.MetaData()
_about = sa.Table("chalkboard", _tables, sa.Column("format", sa.Integer, primary_key=True))
classes = sa.Table(
    "classes",
    _tables,
    sa.Column("code", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("progress", sa.JSON, nullable=False),
    sa.Column("expires", sa.Double, nullable=False),  # in seconds since 1970
    sa.Column("secret", sa.Text, nullable=False),
    sa.Column("owner", sa.Text, nullable=False, index=True),  # the browser that started it
    sa.Column("name", sa.Text, nullable=False),  # the lesson's, in links
    sa.Column("lesson", sa.LargeBinary, nullable=False),  # its file, as it was then
)


def _of_a_class(name: str, *columns: sa.Column[Any]) -> sa.Table:
    code = sa.Column[str](
        "code", sa.ForeignKey(classes.c.code, ondelete="CASCADE"), primary_key=True
    )
    version = sa.Column("version", sa.Integer, nullable=False)
    return sa.Table(name, _tables, code, *columns, version, sa.Index(f"new_{name}", code, version))


students = _of_a_class(
    "students",
    sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("browser", sa.Text, nullable=False),
)
answers = _of_a_class(
    "answers",
    sa.Column("step", sa.Integer, primary_key=True),
    sa.Column("asking", sa.Integer, primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("hidden", sa.Boolean, nullable=False),
)

drafts = sa.Table(
    "drafts",
    _tables,
    sa.Column("owner", sa.Text, primary_key=True),  # the browser that writes it
    sa.Column("version", sa.Text, nullable=False),  # made up anew at every change
    sa.Column("expires", sa.Double, nullable=False),
    sa.Column("lesson", sa.LargeBinary, nullable=False),
    sa.Column("edited", sa.Boolean, nullable=False),  # since it was started or loaded
    sa.Column("earlier", sa.LargeBinary, nullable=False, default=b""),  # that it has replaced
    sa.Column("earlier_title", sa.Text, nullable=False, default=""),
)
_ROW = 10_000  # bytes that a draft counts for besides its files, so their number is bounded too

# Building a statement costs more than running it, so those of every answer are built once.
_mine, _since = sa.bindparam("mine", type_=sa.Text), sa.bindparam("since", type_=sa.Integer)
_BEGIN = (
    classes.update()
    .where(classes.c.code == _mine)
    .values(version=classes.c.version + 1)
    .returning(classes.c.version, classes.c.progress)
)
_LATEST = sa.select(classes.c.version, classes.c.progress).where(classes.c.code == _mine)
_NEW = [t.select().where(t.c.code == _mine, t.c.version > _since) for t in (students, answers)]
_EARLIER = (
    sa.select(answers.c.step, answers.c.asking, answers.c.seat, answers.c.hidden)
    .where(answers.c.code == _mine, answers.c.step.in_(sa.bindparam("steps")))
    .where(answers.c.seat.in_(sa.bindparam("seats")))
    .order_by(answers.c.asking)
)
_KEY = ("code", "step", "asking", "seat")
_CHANGE = answers.update().where(*(answers.c[n] == sa.bindparam(f"its_{n}") for n in _KEY))


class EndedError(InputError):
    def __init__(self) -> None:
        super().__init__("This class has ended.")


@dataclass(frozen=True)
class Writing:
    """One turn at a class. Nothing else changes it meanwhile, and an error undoes it all."""

    connection: sa.Connection
    code: str
    version: int
    progress: dict[str, Any]

    def set_progress(self, progress: dict[str, Any]) -> None:
        mine = classes.update().where(classes.c.code == self.code)
        self.connection.execute(mine, {"progress": progress})

    def seats(self) -> dict[str, int]:
        mine = sa.select(students.c.browser, students.c.seat).where(students.c.code == self.code)
        return {row.browser: row.seat for row in self.connection.execute(mine)}

    def add_student(self, seat: int, browser: str) -> None:
        row = {"code": self.code, "version": self.version, "seat": seat, "browser": browser}
        self.connection.execute(students.insert(), row)

    def hide_answer(self, key: Key, *, hidden: bool) -> None:
        self.connection.execute(_CHANGE, self._change(key) | {"hidden": hidden})

    def put_answers(self, texts: Mapping[Key, str]) -> None:
        """One that follows a hidden answer, in this asking or the last, is hidden too."""
        steps, seats = ({key[i] for key in texts} for i in (0, 2))
        given = {"mine": self.code, "steps": [*steps], "seats": [*seats]}
        earlier = self.connection.execute(_EARLIER, given).all()
        stored = {(row.step, row.asking, row.seat) for row in earlier}
        hidden = {(row.step, row.seat): row.hidden for row in earlier}
        if changed := [self._change(key) | {"answer": texts[key]} for key in texts.keys() & stored]:
            self.connection.execute(_CHANGE, changed)
        if new := [
            dict(zip(_KEY, (self.code, *key), strict=True))
            | {"answer": texts[key], "hidden": hidden.get(key[::2], False), "version": self.version}
            for key in texts.keys() - stored
        ]:
            self.connection.execute(answers.insert(), new)

    def _change(self, key: Key) -> dict[str, Any]:
        its = {f"its_{name}": value for name, value in zip(_KEY, (self.code, *key), strict=True)}
        return its | {"version": self.version}


class Store:
    def __init__(self, address: str) -> None:
        try:
            self._engine = sa.create_engine(address, pool_pre_ping=not address.startswith("sqlite"))
        except (SQLAlchemyError, ImportError, ValueError) as error:
            raise _unreachable(error) from None
        self._turns: Any = nullcontext()
        if self._engine.name == "sqlite":
            sa.event.listen(self._engine, "connect", _set_up_sqlite)
            self._turns = Lock()  # its own waiting is by ever longer sleeps
        self._make_the_tables()
        with self._transaction() as db:
            if (found := db.scalar(sa.select(sa.func.max(_about.c.format)))) != FORMAT:
                raise InputError(
                    f"The stored classes are of format {found}, from a later Chalkboard. Upgrade."
                )

    def _make_the_tables(self) -> None:
        """Another process may be at it too, and whichever comes second to a table fails."""
        for tries_left in reversed(range(10)):
            try:
                with self._engine.begin() as db:
                    _tables.create_all(db)
                    if db.scalar(_about.select()) is None:
                        db.execute(_about.insert(), {"format": FORMAT})
                return
            except DBAPIError as error:
                away = isinstance(error, OperationalError) and self._engine.name != "sqlite"
                if away or not tries_left:
                    raise _unreachable(error) from None
                time.sleep(0.05)

    def add(self, **row: Any) -> None:
        with self._turns, self._transaction() as db:
            db.execute(classes.insert(), row | {"version": 1})

    def find(self, code: str) -> Row | None:
        with self._transaction() as db:
            return db.execute(classes.select().where(classes.c.code == code, _lasts())).first()

    def listed(self, owner: str | None = None) -> Sequence[Row]:
        """Return each class's code, name and expiry, the latest first."""
        chosen = sa.select(classes.c.code, classes.c.name, classes.c.expires).where(_lasts())
        chosen = chosen if owner is None else chosen.where(classes.c.owner == owner)
        with self._transaction() as db:
            return db.execute(chosen.order_by(classes.c.expires.desc())).all()

    def versions(self, codes: Sequence[str]) -> dict[str, int]:
        chosen = sa.select(classes.c.code, classes.c.version).where(classes.c.code.in_(codes))
        with self._transaction() as db:
            return {row.code: row.version for row in db.execute(chosen.where(_lasts()))}

    def news(self, code: str, since: int) -> tuple[Row | None, Sequence[Row], Sequence[Row]]:
        """Return its version and progress, and the students and the answers that came since."""
        given = {"mine": code, "since": since}
        with self._transaction() as db:
            latest = db.execute(_LATEST, given).first()  # first, or it could claim rows not read
            return latest, db.execute(_NEW[0], given).all(), db.execute(_NEW[1], given).all()

    @contextmanager
    def writing(self, code: str) -> Iterator[Writing]:
        """What it writes is on the disk by the time that it ends."""
        with self._turns, self._transaction() as db:
            if (row := db.execute(_BEGIN, {"mine": code}).first()) is None:
                raise EndedError
            yield Writing(db, code, *row)

    def delete(self, code: str | None = None) -> None:
        """Delete one class, or else those that have expired, with their students and answers."""
        with self._turns, self._transaction() as db:
            gone = db.execute(classes.delete().where(classes.c.code == code if code else ~_lasts()))
        self._wipe(gone.rowcount)

    def draft_version(self, owner: str) -> str:
        with self._transaction() as db:
            return str(db.scalar(sa.select(drafts.c.version).where(drafts.c.owner == owner)) or "")

    def draft(self, owner: str) -> Row | None:
        with self._transaction() as db:
            return db.execute(drafts.select().where(drafts.c.owner == owner)).first()

    def put_draft(self, owner: str, read: Row | None, changes: dict[str, Any], room: int) -> bool:
        """Return False if it is no longer as it was `read`. All drafts share `room` bytes."""
        sizes = sa.func.length(drafts.c.lesson) + sa.func.length(drafts.c.earlier) + _ROW
        changes = changes | {"version": token_hex(8)}
        with self._turns, self._transaction() as db:
            if read is None:
                try:
                    db.execute(drafts.insert(), changes | {"owner": owner})
                except IntegrityError:  # another tab has begun one
                    db.rollback()
                    return False
            else:
                unchanged = (drafts.c.owner == owner, drafts.c.version == read.version)
                if not db.execute(drafts.update().where(*unchanged), changes).rowcount:
                    return False
            files = changes.keys() & {"lesson", "earlier"}
            grows = read is None or sum(len(changes[f]) - len(getattr(read, f)) for f in files) > 0
            if grows and db.execute(sa.select(sa.func.sum(sizes))).scalar_one() > room:
                raise InputError("This server has no room for more drafts. Download yours.")
        return True

    def delete_drafts(self, owner: str | None = None) -> None:
        """Delete one browser's, or else those that have expired."""
        chosen = drafts.c.owner == owner if owner is not None else drafts.c.expires < time.time()
        with self._turns, self._transaction() as db:
            gone = db.execute(drafts.delete().where(chosen))
        self._wipe(gone.rowcount)

    def _wipe(self, rows: int) -> None:
        if rows and self._engine.name == "sqlite":
            with self._transaction() as db:  # the log still has a copy
                db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except SQLAlchemyError as error:
            raise _unreachable(error) from None


def _lasts() -> sa.ColumnElement[bool]:
    return classes.c.expires > time.time()


def _unreachable(error: Exception) -> InputError:
    logging.getLogger(__name__).warning("The classes' database: %s", getattr(error, "orig", error))
    return OutageError()


def _set_up_sqlite(connection: Any, record: object) -> None:
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
