"""Synthetic handwriting, for the styles that MNIST's American writers seldom use."""

import tomllib
from functools import cache

import numpy as np

from ..arrays import Array
from .mnist import DATA


@cache
def styles() -> dict[int, dict[str, str]]:
    """Return each digit's templates by name. data/styles.toml explains how they are written."""
    table = tomllib.loads((DATA / "styles.toml").read_text(encoding="utf-8"))
    return {int(digit): templates for digit, templates in table.items()}


def trace(template: str, rng: np.random.Generator | None = None) -> list[Array]:
    """Return a template's strokes. With `rng`, the pen misses each of its points a little."""
    strokes = []
    for stroke in template.split("|"):
        words = stroke.split()
        points = np.array([word.rstrip("!").split(",") for word in words], dtype=float)
        if rng is not None:
            points += rng.normal(0, rng.uniform(1, 4), points.shape) + rng.normal(0, 2, 2)
        corners = [i for i, word in enumerate(words) if word.endswith("!")]
        pieces = zip([0, *corners], [*corners, len(words) - 1], strict=True)
        strokes.append(np.concatenate([_curve(points[i : j + 1]) for i, j in pieces]))
    return strokes


def handwrite(digit: int, rng: np.random.Generator) -> list[Array]:
    """Write a digit as one more imaginary person would: any style, build, slant and steadiness."""
    templates = list(styles()[digit].values())
    strokes = trace(templates[rng.integers(len(templates))], rng)
    strokes = [_with_loose_ends(stroke, rng) for stroke in strokes]

    # Some people write a small head on a long body, and some the opposite.
    waist, taper = rng.normal(0, 7), rng.normal(0, 0.25)
    strokes = [_reproportioned(stroke, waist, taper) for stroke in strokes]

    # Long waves across the page change the proportions, and keep touching strokes together.
    waves, phases = rng.normal(0, 0.03, (2, 3)), rng.uniform(0, 2 * np.pi, 3)
    sway = rng.normal(0, 4, (3, 2))
    width, slant, tilt = (
        np.exp(rng.normal(-0.08, 0.28)),
        rng.normal(-0.1, 0.2),
        rng.normal(-0.03, 0.12),
    )
    build = np.array([[width, tilt], [slant, 1]])
    strokes = [(stroke + np.sin(stroke @ waves + phases) @ sway) @ build for stroke in strokes]

    hand = rng.random()
    if hand < 0.15:  # a shaky mouse
        return [stroke + rng.normal(0, rng.uniform(0.5, 2), stroke.shape) for stroke in strokes]
    if hand < 0.25:  # a fast finger, seen by a slow screen
        return [np.vstack([stroke[::4], stroke[-1:]]) for stroke in strokes]
    return strokes


def _curve(points: Array) -> Array:
    """Pass smoothly through the points. Spacing the knots by √distance avoids stray loops."""
    gaps = np.sqrt(np.linalg.norm(np.diff(points, axis=0), axis=1)) + 1e-6
    knots = np.concatenate([[0], np.cumsum(gaps)])
    return natural_spline(knots / knots[-1], points, np.linspace(0, 1, 5 * len(points)))


def natural_spline(knots: Array, values: Array, at: Array) -> Array:
    """Return the cubic spline Σ cᵢ|s − knotᵢ|³ + as + b that is straight beyond its ends."""

    def columns(s: Array) -> Array:
        return np.c_[abs(s[:, None] - knots) ** 3, s, np.ones(len(s))]

    straight = [[*knots, 0, 0], [*np.ones(len(knots)), 0, 0]]  # Σ cᵢknotᵢ = Σ cᵢ = 0
    weights = np.linalg.solve(
        np.vstack([columns(knots), straight]), np.pad(values, [(0, 2), (0, 0)])
    )
    return np.asarray(columns(at) @ weights)


def _reproportioned(stroke: Array, waist: float, taper: float) -> Array:
    """Move the middle down by `waist`, and make the foot wider than the head by `taper`."""
    x, y = stroke.T
    return np.asarray(
        np.c_[32 + (x - 32) * np.exp(taper * (y / 50 - 1)), y + waist * np.sin(np.pi * y / 100)]
    )


def _with_loose_ends(stroke: Array, rng: np.random.Generator) -> Array:
    """Start late or stop early, and sometimes flick as the pen lands or lifts."""
    late, early = rng.integers(0, 1 + len(stroke) // 12, 2)
    stroke = stroke[late : len(stroke) - early]
    if rng.random() < 0.15:
        stroke = np.vstack([stroke[0] + rng.normal(0, 7, 2), stroke])
    if rng.random() < 0.15:
        stroke = np.vstack([stroke, stroke[-1] + rng.normal(0, 7, 2)])
    return stroke
