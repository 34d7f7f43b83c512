"""Add, drag and remove points on the plot."""

import numpy as np

from ..live import Gesture
from ..settings import curve_fitting as s
from .study import origin, unedited

REACH = 16  # pixels from a point that still count as on it
STILL = 5  # pixels that a tap may slip


def edit(gesture: Gesture) -> None:
    """A tap on empty space adds a point. On a point, a drag moves it and a tap removes it."""
    if not gesture.memory:
        gesture.memory.update(_grasp(gesture))
    added, removed = gesture.memory["others"]
    slipped = np.linalg.norm((gesture.trail - gesture.trail[0]) / gesture.pixel, axis=1).max()
    if gesture.memory["on a point"] and slipped <= STILL:
        if not gesture.done or gesture.memory["last two"]:
            return
    elif not gesture.memory["on a point"] and (slipped > STILL or not gesture.done):
        return  # a finger that sweeps across the chart may only mean to scroll
    else:
        added = [*added, gesture.trail[-1]]
    if len(added) <= s.ADDED.most and len(removed) <= s.REMOVED.most:
        s.ADDED.place(added)
        s.REMOVED.place(removed)


def hint() -> str:
    if len(s.ADDED.value) >= s.ADDED.most or len(s.REMOVED.value) >= s.REMOVED.most:
        return (
            f"A link holds {s.ADDED.most} added and {s.REMOVED.most} removed points, and no more."
        )
    return "Tap to add a point, drag to move one, tap one to remove it."


def forget_edits() -> None:
    s.ADDED.set(())
    s.REMOVED.set(())


def _grasp(gesture: Gesture) -> dict[str, object]:
    """Find the point under the press, and the edits as they would be without it."""
    sample, added, removed = unedited(*origin()).train, list(s.ADDED.value), list(s.REMOVED.value)
    points = np.vstack([np.c_[sample.x, sample.t], np.reshape(added, (-1, 2))])
    distances = np.linalg.norm((points - gesture.trail[0]) / gesture.pixel, axis=1)
    distances[: len(sample)][np.isin(np.arange(len(sample)), removed)] = np.inf
    nearest = int(distances.argmin())
    hit = distances[nearest] <= REACH
    if hit and nearest < len(sample):
        removed.append((nearest,))
    elif hit:
        del added[nearest - len(sample)]
    return {
        "others": (added, removed),
        "on a point": hit,
        "last two": np.isfinite(distances).sum() <= 2,
    }
