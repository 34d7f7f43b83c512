"""The one cache, and the visitors' records, stay within their bounds."""

import gc
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Barrier, Event
from weakref import ref

import numpy as np
import pytest
from visiting import text, visit, with_table

from engine import InputError
from engine.lazy import cached_property
from playgrounds.curve_fitting.study import study_of
from playgrounds.tables.own import OwnTable
from stage import Thing, cache, cached
from stage.visitors import HOURS, Visitors
from stage.weighing import weight


@dataclass(eq=False)
class Load(Thing):
    content: bytes = b""


def test_a_hall_that_asks_at_once_computes_once_and_other_keys_do_not_wait():
    calls, released = [], Event()

    @cached
    def slow(key):
        calls.append(key)
        assert key == "other" or released.wait(60)
        return [key]

    with ThreadPoolExecutor(20) as hall:
        asked = [hall.submit(slow, "step") for _ in range(20)]
        assert slow("other") == ["other"]
        released.set()
    assert sorted(calls) == ["other", "step"]
    assert len({id(future.result()) for future in asked}) == 1


def test_two_objects_work_out_the_same_property_side_by_side():
    both = Barrier(2, timeout=30)

    class Fit:
        @cached_property
        def value(self):
            return both.wait()

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(lambda fit: fit.value, [Fit(), Fit()])) == [0, 1]


def test_the_cache_lets_go_of_its_oldest_results():
    @cached
    def large(number):
        return np.empty(50 * 2**20, np.uint8)

    results = [ref(large(number)) for number in range(12)]
    kept = [result() is not None for result in results]
    assert kept == sorted(kept)
    assert 0 < 50 * sum(kept) <= cache.MEGABYTES


def test_what_was_worked_out_from_a_table_goes_with_its_visitor():
    app = with_table("curve-fitting", "years_as_x.csv", tab="more")
    table = ref(app.visitor.things[OwnTable].table)
    study = ref(study_of(app.showing.options, app.visitor.things))
    app.visitor.forget()
    gc.collect()
    cache.forget_orphans()
    assert (table(), study()) == (None, None)


def test_a_weight_agrees_with_what_was_allocated():
    tracemalloc.start()
    value = {
        "a": [np.ones(500_000), Load(bytes(2_000_000))],
        "b": "x" * 1_000_000 + str(time.time()),
    }
    allocated = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert weight([value, value]) == pytest.approx(allocated, rel=0.02)


def test_room_is_made_from_the_longest_idle_and_those_present_go_last():
    visitors, told = Visitors(megabytes=3.5), []
    records = [visitors.find(f"{number:032x}") for number in range(5)]
    records[0].connect(lambda: told.append("oldest"))
    for record in records:
        record.things.put(Load(bytes(2**20)))
        record.touch()
    records[1].touch()

    def kept():
        visitors.tidy()
        return [n for n, record in enumerate(records) if record.things[Load].content]

    assert kept() == [0, 1, 4]
    assert told == []
    edition = records[0].edition
    records[4].things.put(Load(bytes(4 * 2**20)))
    records[4].touch()
    assert kept() == [0, 1]
    assert told == []
    records[1].connect(lambda: None)
    records[1].things.put(Load(bytes(3 * 2**20)))
    assert kept() == [1]
    assert told == ["oldest"]
    assert records[0].edition != edition


@pytest.mark.parametrize(("hours", "words"), [(1.1, "I read a 1"), (HOURS + 0.1, "I read a 3")])
def test_a_drawing_outlasts_an_hours_sleep(monkeypatch, hours, words):
    visitors, token = Visitors(), "f" * 32
    before = visit("draw", visitors.find(token)).drag("pad", [[160, 40], [160, 280]]).reply
    later = time.monotonic() + 3600 * hours
    monkeypatch.setattr(time, "monotonic", lambda: later)
    visitors.tidy()
    after = visit("draw", visitors.find(token))
    assert words in text(after)
    assert (after.reply["edition"] == before["edition"]) == (hours < HOURS)
    assert "could not keep your drawing" in before["ifLost"]


@pytest.mark.parametrize("token", [None, 7, "", "abc", "A" * 32, "a" * 33, ["a" * 32]])
def test_only_a_whole_token_finds_a_record(token):
    assert Visitors().find(token) is None


def test_a_drawing_does_not_go_to_make_room_that_a_table_has_made():
    visitors = Visitors(megabytes=3)
    records = [visitors.find(f"{number:032x}") for number in range(3)]
    for record, size in zip(records, (1000, 2**21, 2**21), strict=True):
        record.things.put(Load(bytes(size)))
        record.touch()
    visitors.tidy()
    assert [len(record.things[Load].content) for record in records] == [1000, 0, 2**21]


def test_finding_a_record_is_not_acting():
    visitors = Visitors(megabytes=1)
    idle, uploader = visitors.find("a" * 32), visitors.find("b" * 32)
    idle.connect(lambda: visitors.find("a" * 32))  # as Streamlit does, on being told of a loss
    uploader.connect(lambda: None)
    uploader.things.put(Load(bytes(2**21)))
    uploader.changed()
    for _ in range(2):
        visitors.tidy()
    assert uploader.things[Load].content


def test_an_upload_takes_the_room_of_those_who_have_left_and_never_of_those_present():
    visitors = Visitors(megabytes=4)
    present, _, newcomer = records = [visitors.find(f"{number:032x}") for number in range(3)]
    for record in (present, newcomer):
        record.connect(lambda: None)
    for record, size in zip(records, (2**21, 2**20, 10), strict=True):
        visitors.keep(record, Load(bytes(size)))

    def sizes():
        return [len(record.things[Load].content) for record in records]

    with pytest.raises(InputError, match="too full"):
        visitors.keep(newcomer, Load(bytes(2**21)))
    assert sizes() == [2**21, 2**20, 10]
    visitors.keep(newcomer, Load(bytes(3 * 2**19)))
    assert sizes() == [2**21, 0, 3 * 2**19]
    visitors.keep(present, Load(b"x" * 2**21))  # which takes the place of their own
    assert sizes() == [2**21, 0, 3 * 2**19]


@pytest.mark.parametrize("hours", [HOURS - 0.1, HOURS + 0.1])
def test_a_table_goes_three_hours_after_its_visitors_last_connection(monkeypatch, hours):
    clock = [time.monotonic()]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    visitors = Visitors()
    record = visitors.find("f" * 32)
    record.connect(int)
    own = OwnTable().with_file(b"x,y\n1,2\n2,3\n3,5\n4,4\n5,7", "a.csv")
    record.things.put(own.with_file(b"x,y\n", "refused.csv"))
    app, own = visit("curve-fitting", record, data="own"), record.things[OwnTable]
    study = study_of(app.showing.options, record.things)
    held = [*map(ref, (own.offered, own.in_use, own.table.frame, study))]
    del app, own, study
    clock[0] += 3600 * 24  # a visitor who stays keeps it for any time
    visitors.tidy()
    record.disconnect(int)
    clock[0] += 3600 * hours
    visitors.tidy()
    assert [copy() is not None for copy in held] == [hours < HOURS] * 4


def test_a_kept_table_weighs_less_than_twice_its_file_and_gives_back_its_cells():
    numbers = np.random.default_rng(0).normal(size=(20_000, 5))
    lines = [[f"{number:.6f}" for number in row] for row in numbers]
    data = "\n".join(map(",".join, [[*"abcde"], *lines])).encode()
    own = OwnTable().with_file(data, "a.csv")
    assert weight(own) < 2 * len(data)
    assert own.table.cells.to_numpy().tolist() == lines
    assert own.table.cells.index[0] == 2
    assert len(own.read_otherwise(header=0).table.frame) == 20_000
