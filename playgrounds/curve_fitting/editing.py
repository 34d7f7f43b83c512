"""Add, drag and remove points on the plot."""

import numpy as np

from stage import Gesture, Things

from .options import CurveOptions
from .study import origin, unedited

REACH = 16  # pixels from a point that still count as on it
STILL = 5  # pixels that a tap may slip
ADDED, REMOVED = CurveOptions.added, CurveOptions.removed


def can_edit(options: CurveOptions) -> bool:
    return options.data != "own" and options.view not in ("sizes", "table")


def edit(options: CurveOptions, things: Things, gesture: Gesture) -> CurveOptions:
    """A tap on empty space adds a point. On a point, a drag moves it and a tap removes it."""
    if not can_edit(options):
        return options
    sample = unedited(*origin(options)).train
    added, removed = list(options.added), list(options.removed)
    points = np.vstack([np.c_[sample.x, sample.t], np.reshape(added, (-1, 2))])
    distances = np.linalg.norm((points - gesture.trail[0]) / gesture.pixel, axis=1)
    distances[: len(sample)][np.isin(np.arange(len(sample)), removed)] = np.inf
    nearest = int(distances.argmin())
    on_a_point = distances[nearest] <= REACH
    slipped = np.linalg.norm((gesture.trail - gesture.trail[0]) / gesture.pixel, axis=1).max()
    moved, tapped = slipped > STILL, slipped <= STILL and gesture.done

    if on_a_point and (moved or (tapped and np.isfinite(distances).sum() > 2)):
        if nearest < len(sample):
            removed.append((nearest,))
        else:
            del added[nearest - len(sample)]
    if (on_a_point and moved) or (tapped and not on_a_point):
        added.append(tuple(gesture.trail[-1]))
    if len(added) > ADDED.most or len(removed) > REMOVED.most:
        return options
    return options.but(added=ADDED.placed(added), removed=REMOVED.placed(removed))


def hint(options: CurveOptions) -> str:
    if len(options.added) >= ADDED.most or len(options.removed) >= REMOVED.most:
        return f"A link holds {ADDED.most} added and {REMOVED.most} removed points, and no more."
    return "Tap to add a point, drag to move one, tap one to remove it."


def forget_edits(options: CurveOptions, things: Things) -> CurveOptions:
    return options.but(added=(), removed=())
