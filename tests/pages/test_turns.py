"""Every wait here ends when a test says so. The time limits only stop a failure from hanging."""

import asyncio
import threading

import pytest

from stage import cached, turns
from stage.turns import expect_slow_work, in_turn


def run(*works):
    async def all_of_them():
        return await asyncio.wait_for(asyncio.gather(*map(in_turn, works)), 20)

    return asyncio.run(all_of_them())


def test_quick_answers_come_in_order_and_never_overlap(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE", 10)
    log = []

    def work(number):
        log.append(number)
        threading.Event().wait(0.002)
        log.append(number)
        return number

    assert run(*(lambda n=n: work(n) for n in range(20))) == [*range(20)]
    assert log == sorted([*range(20)] * 2)


def test_an_answer_that_is_slow_unannounced_does_not_hold_up_the_next():
    next_has_run = threading.Event()
    assert run(lambda: next_has_run.wait(10), next_has_run.set) == [True, None]


def test_slow_answers_go_one_at_a_time_and_a_quick_one_passes_them(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE", 10)
    monkeypatch.setattr(turns, "SLOW_PATIENCE", 10)
    quick, working, most = threading.Event(), set(), []

    def slow():
        expect_slow_work()
        expect_slow_work()  # it must not wait for itself
        working.add(threading.current_thread())
        passed = quick.wait(5)
        most.append(len(working))
        working.remove(threading.current_thread())
        return passed

    assert run(slow, slow, slow, quick.set) == [True, True, True, None]
    assert most == [1, 1, 1]


def test_one_slow_answer_cannot_keep_the_others_for_ever(monkeypatch):
    monkeypatch.setattr(turns, "SLOW_PATIENCE", 0.01)
    first_began, second_done = threading.Event(), threading.Event()

    def first():
        expect_slow_work()
        first_began.set()
        return second_done.wait(10)

    def second():
        first_began.wait(10)
        expect_slow_work()
        second_done.set()

    assert run(first, second) == [True, None]


def test_those_who_wait_for_one_cached_result_let_others_by(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE", 10)
    other_has_run = threading.Event()

    @cached
    def shared():
        expect_slow_work()
        return other_has_run.wait(5)

    assert run(shared, shared, shared, other_has_run.set) == [True, True, True, None]


def test_a_failure_reaches_the_caller_and_frees_the_slow_lane(monkeypatch):
    monkeypatch.setattr(turns, "SLOW_PATIENCE", 60)
    with pytest.raises(ZeroDivisionError):
        run(lambda: expect_slow_work() or 1 / 0)
    assert run(lambda: expect_slow_work() or "done") == ["done"]
