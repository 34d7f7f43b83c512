import numpy as np
import pytest
from visiting import visit

from stage.pacing import LONGEST, PACING, Pacing


def hall(draggers, seconds, pacing, since=0.0):
    """One server that takes about 1 ms a message. Return the waits of the last second."""
    rng, free, waits = np.random.default_rng(0), since, []
    due = since + rng.uniform(0, 0.016, draggers)
    while (arrived := due[who := due.argmin()]) < since + seconds:
        began = max(free, arrived)
        pacing.note(arrived, began)
        free = began + rng.exponential(0.001)
        due[who] = max(free + pacing.rest / 1000, arrived + 0.016)
        waits += [began - arrived] if arrived > since + seconds - 1 else []
    return np.array(waits)


def test_a_few_who_drag_are_not_slowed():
    hall(3, 3, pacing := Pacing())
    assert pacing.rest <= 4


@pytest.mark.parametrize("draggers", [50, 150])
def test_a_full_hall_keeps_the_server_busy_and_its_queue_short(draggers):
    waits = hall(draggers, 5, Pacing())
    assert len(waits) > 850  # of the 1,000 that it could answer
    assert waits.mean() < draggers * 0.001 / 5  # with no rest, each would wait for all the others


def test_the_rest_is_bounded_and_ends_when_the_hall_does():
    hall(1000, 3, pacing := Pacing())
    assert pacing.rest == 1000 * LONGEST
    hall(1, 0.1, pacing, since=15)
    assert pacing.rest == 0


def test_every_answer_says_how_long_to_rest(monkeypatch):
    monkeypatch.setattr(PACING, "queueing", 0.01)
    assert visit("draw").reply["rest"] == 120
