"""Classes in SQLite and in PostgreSQL, shared by several processes, one of which is killed."""

import asyncio
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing
from dataclasses import replace

import pytest
import sqlalchemy as sa
from attending import Class, asking, screen, senders
from visiting import press, refusals, text, wait_until

from benchmarks.live_class import arrive
from benchmarks.serving import ROOT, free_port, serve
from classroom.live import hall, location
from classroom.live.hall import DAYS, Hall
from engine import InputError
from stage.options import query
from stage.things import Browser

VOTE, TEACHER = asking("Vote", 2), Browser("teacher")


def rows(database, table):
    with sa.create_engine(database, poolclass=sa.NullPool).connect() as connection:
        return connection.exec_driver_sql(f"SELECT * FROM {table}").all()


def test_nothing_is_written_until_a_class_starts(monkeypatch, tmp_path):
    monkeypatch.delenv(location.SETTING)
    monkeypatch.setattr(location, "user_data_path", lambda name, **_: tmp_path / name)
    wall = screen("lessons", query(VOTE.link()))
    assert refusals(screen("join", "code=AAAAA"))
    assert [*tmp_path.iterdir()] == []
    Class(wall)
    assert (tmp_path / "ml-chalkboard/classes.sqlite").exists()
    assert (tmp_path / "ml-chalkboard").stat().st_mode & 0o077 == 0


def test_two_processes_take_turns_and_lose_nothing(database):
    halls = [Hall(lambda: database) for _ in range(2)]
    with ThreadPoolExecutor(16) as threads:
        [room, _] = threads.map(lambda each: each.start(VOTE, TEACHER), halls)  # both set it up

        def attend(n):
            for each, letter in zip(halls[:: (-1) ** n], "AB", strict=True):
                here = each.find(room.code, Browser())
                here.answer(here.join(Browser(str(n))), VOTE.number, letter)

        [*threads.map(attend, range(60))]
    for each in halls:
        each.poll()
        here = each.find(room.code, TEACHER)
        assert sorted(here.seats.values()) == [*range(1, 61)]
        assert [answer.text for answer in here.answers_to(VOTE.number)] == ["B"] * 60


def test_a_process_goes_on_following_the_others_after_a_defect(monkeypatch, tmp_path, caplog):
    here, there = (Hall(lambda: f"sqlite:///{tmp_path}/classes") for _ in range(2))
    room = here.start(VOTE, TEACHER)
    monkeypatch.setattr(hall, "RETRY_SECONDS", 0)
    with monkeypatch.context() as broken:
        broken.setattr(here, "poll", lambda: 1 / 0)
        wait_until(lambda: "ZeroDivisionError" in caplog.text)
    there.find(room.code, TEACHER).join(Browser("student"))
    wait_until(lambda: room.seats == {"student": 1})


def test_a_process_that_has_not_heard_of_the_reveal_still_refuses_a_late_answer(database):
    room = Hall(lambda: database).start(VOTE, TEACHER)
    behind = replace(room)  # a copy that nothing keeps up to date
    seat = behind.join(Browser("student"))
    room.change(lambda now: now.with_phase(VOTE.number, "tallied"))
    with pytest.raises(InputError, match="too late"):
        behind.answer(seat, VOTE.number, "A")
    assert rows(database, "answers") == []


def test_an_ended_or_expired_class_leaves_no_row(database, monkeypatch):
    each, other = Hall(lambda: database), Hall(lambda: database)
    ended, old = (each.start(VOTE, TEACHER) for _ in range(2))
    for room in (ended, old):
        room.answer(room.join(Browser("student")), VOTE.number, "A")
    watched = other.find(ended.code, TEACHER)
    ended.end()
    other.poll()
    assert watched.ended
    assert [row.code for row in rows(database, "answers")] == [old.code]
    later = time.time() + 86400 * DAYS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    each.delete_expired()
    assert [rows(database, table) for table in ("classes", "students", "answers")] == [[]] * 3


def test_a_deleted_answer_is_gone_from_sqlites_files(tmp_path):
    room = Hall(lambda: f"sqlite:///{tmp_path}/classes").start(VOTE, TEACHER)
    room.join(Browser("a student's browser"))
    assert any(b"a student's" in file.read_bytes() for file in tmp_path.iterdir())
    room.end()
    assert not any(b"a student's" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_later_format_is_refused_and_left_alone(database):
    code = Hall(lambda: database).start(VOTE, TEACHER).code
    with sa.create_engine(database, poolclass=sa.NullPool).begin() as connection:
        connection.exec_driver_sql("UPDATE chalkboard SET format = 2")
    with pytest.raises(InputError, match="format 2, from a later Chalkboard"):
        Hall(lambda: database).find(code, TEACHER)
    assert len(rows(database, "classes")) == 1


def test_a_class_of_format_1_opens_whole(monkeypatch, tmp_path):
    """Its teacher's key is 32 t's, and its two students' 32 a's and 32 b's."""
    with closing(sqlite3.connect(tmp_path / "classes")) as file:
        file.executescript((ROOT / "tests/data/classes-format-1.sql").read_text("utf-8"))
        [(code,)] = file.execute("SELECT code FROM classes")
    monkeypatch.setenv(location.SETTING, f"sqlite:///{tmp_path}/classes")
    presenter = screen("present", f"code={code}", "t" * 32)
    lines = press(presenter, "Download the answers").file.decode("utf-8-sig").splitlines()
    kinds = {"vote", "line", "sketch", "sample", "digit", "goal"}
    assert (len(lines), {line.split(",")[3] for line in lines[1:]}) == (1 + 2 * 9, kinds)
    assert "on the test set" in text(screen("join", f"code={code}", "b" * 32))


def test_a_database_that_is_away_gets_plain_words_and_lessons_go_on(monkeypatch):
    nowhere = f"postgresql+psycopg://chalkboard:hush@127.0.0.1:{free_port()}/classes"
    monkeypatch.setenv(location.SETTING, nowhere)
    wall = screen("lessons", query(VOTE.link()))
    assert senders(wall)
    assert "database did not answer" in press(wall, "Start a class").reply["notice"]
    assert "hush" not in wall.sent

    monkeypatch.setattr(hall, "RETRY_SECONDS", 0.01)
    phone, told = screen("join", "code=AAAAA"), []
    phone.conversation.listener = lambda: told.append(1)
    assert "database did not answer" in refusals(phone.send(None))[0]
    wait_until(lambda: len(told) > 1)  # once on beginning to listen, and then to try again


def test_an_acknowledged_answer_survives_a_killed_process_and_the_class_goes_on(database):
    async def teach(first, second):
        async with AsyncExitStack() as stack:
            wall = await arrive(stack, first, "lessons", query(VOTE.link()))
            await wall.send({"press": "start-class", "verb": ""})
            link = "code=" + wall.link.split("class=")[1]
            phones = [await arrive(stack, second, "join", link) for _ in range(20)]
            vote = {"press": "send", "verb": f"{VOTE.number} D"}
            assert all(
                "Sent: D" in r for r in await asyncio.gather(*(p.send(vote) for p in phones))
            )
            second.process.kill()
            await wall.shows("20 of 20 answered", 0)
            first.process.kill()
            first.process.wait()
            with serve(CHALKBOARD_DATABASE=database) as third:
                phone = await arrive(stack, third, "join", link, phones[0].key)
                await phone.shows("Sent: D", 0)
                wall = await arrive(stack, third, "lessons", wall.link, wall.key)
                for _ in range(3):
                    await wall.send({"press": "next", "verb": ""})
                await wall.shows("100% chose D", 0)
                await phone.shows("that is right", 0)

    with (
        serve(CHALKBOARD_DATABASE=database) as first,
        serve(CHALKBOARD_DATABASE=database) as second,
    ):
        asyncio.run(teach(first, second))
