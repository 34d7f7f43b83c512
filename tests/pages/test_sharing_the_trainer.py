"""The trainer is given its turns by hand, on a clock that moves only when something trains."""

import gc
from dataclasses import replace
from types import SimpleNamespace
from weakref import ref

import pytest
from numpy.testing import assert_array_equal

from engine import train_classifier
from engine.digits.experiment import Plan, experiment, training_set
from playgrounds.train import jobs, sentences, sharing
from playgrounds.train.jobs import Job
from playgrounds.train.sharing import KEPT_BYTES, shared_run
from playgrounds.train.trainer import Trainer

SHORT = Plan((), "gd", 0.123, 100, 1, 0, 3000)  # 30 steps, with a moment after each
LONG = replace(SHORT, epochs=100)  # 3,000 steps, with a moment after every 100
STEP = 0.01  # seconds


@pytest.fixture
def hall(monkeypatch):
    trainer = Trainer()
    trainer.has_a_thread = False
    hall = SimpleNamespace(now=0.0, trained=0, trainer=trainer)

    def timed(plan):
        step = 0
        for progress in experiment(plan):
            hall.now += STEP * (progress.step - step)
            hall.trained, step = hall.trained + progress.step - step, progress.step
            yield progress

    def start(plan):
        trainer.take_on(job := Job(shared_run(plan), 1))
        return job

    def until(done):
        while not done():
            wait = trainer.take_a_turn()
            hall.now += wait or 0
            assert wait is not None or done()

    for module in (jobs, sharing):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: hall.now))
    monkeypatch.setattr(sharing, "experiment", timed)
    monkeypatch.setattr(sharing, "_runs", type(sharing._runs)())
    monkeypatch.setattr(sentences, "TRAINER", trainer)
    hall.start, hall.until = start, until
    return hall


def test_a_hundred_who_start_one_plan_train_it_once_and_get_the_model_of_a_plain_run(hall):
    everyone = [hall.start(SHORT) for _ in range(100)]
    hall.until(lambda: all(job.state == "finished" for job in everyone))
    assert hall.trained == 30
    data = training_set()[:3000]
    alone = train_classifier(data.X, data.y, step_size=0.123, batch_size=100, epochs=1)
    for job in everyone:
        assert_array_equal(job.progress.model.parameters, alone.parameters)


def test_a_latecomer_sees_it_learn_from_the_start_over_three_seconds(hall):
    first = hall.start(SHORT)
    hall.until(lambda: first.over)
    began, late, steps = hall.now, hall.start(SHORT), set()
    hall.until(lambda: steps.add(late.progress and late.progress.step) or late.over)
    assert hall.trained == 30
    assert steps >= set(range(1, 31))
    assert hall.now - began == pytest.approx(3, abs=0.15)


def test_pausing_and_stopping_touch_nobody_else(hall):
    paused, stopped, other = (hall.start(LONG) for _ in range(3))
    hall.until(lambda: other.share_done >= 0.2)
    paused.halt("paused")
    stopped.halt("stopped")
    hall.until(lambda: other.over)
    assert (other.share_done, paused.share_done, stopped.share_done) == (1, 0.2, 0.2)
    assert stopped.progress.checks[-1].step == 600
    for job in (paused, stopped):
        hall.trainer.take_on(job)
    hall.until(lambda: paused.over)
    assert paused.progress is other.progress
    assert (stopped.state, hall.trained) == ("stopped", 3000)


def test_a_long_run_is_measured_as_it_goes_and_not_only_at_its_thirty_checks(hall):
    job = hall.start(replace(SHORT, batch_size=1, epochs=100))  # a check every 10,000 steps
    hall.until(lambda: job.share_done > 0)
    first, now = job.progress.checks
    assert 0 < now.step == job.progress.step < 1000
    assert first.train.error > 0.8 > 0.5 > now.train.error


def test_a_short_run_does_not_wait_for_long_ones_to_end(hall):
    long = [hall.start(replace(LONG, step_size=alpha)) for alpha in (0.01, 0.02, 0.03)]
    hall.until(lambda: hall.now > 20)
    began, short = hall.now, hall.start(SHORT)
    hall.until(lambda: short.over)
    assert hall.now - began < 3 + 3 * 100 * STEP  # its three seconds, and a turn of each other's
    assert not any(job.over for job in long)


def test_a_newcomer_gets_an_equal_share_and_the_wait_that_it_was_told(hall):
    earlier = hall.start(LONG)
    hall.until(lambda: earlier.share_done >= 0.5)
    later = hall.start(replace(LONG, step_size=0.01))
    hall.until(lambda: later.share_done >= 0.1)
    assert earlier.share_done == pytest.approx(0.6, abs=0.04)
    told, then = hall.trainer.seconds_left(later), hall.now
    assert "About 40 seconds to go. It shares the server with 1 other run." in sentences.sentence(
        later, later.plan
    )
    hall.until(lambda: later.over)
    assert hall.now - then == pytest.approx(told, abs=1.1)


def test_a_large_model_keeps_few_moments_and_goes_with_its_last_watcher(hall):
    job = hall.start(replace(SHORT, hidden=(400,)))
    hall.until(lambda: job.over)
    sizes = [progress.model.parameters.nbytes for _, progress in job.run.moments[:-1]]
    assert 0 < sum(sizes) <= KEPT_BYTES
    assert hall.trainer.take_a_turn() is None
    run, job = ref(job.run), None
    gc.collect()
    assert run() is None


def test_a_run_that_fails_ends_for_its_watchers_alone_and_can_be_tried_again(hall, caplog):
    broken, sound = hall.start(replace(SHORT, optimizer="no such")), hall.start(SHORT)
    hall.until(lambda: sound.over)
    assert (broken.state, sound.state) == ("failed", "finished")
    assert shared_run(broken.plan) is not broken.run
    assert "Training failed" in caplog.text


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (3.2, "5 seconds"),
        (41, "45 seconds"),
        (58, "1 minute"),
        (2160, "36 minutes"),
        (2e4, "6 hours"),
    ],
)
def test_a_wait_is_rounded(seconds, words):
    assert sentences.duration(seconds) == words
