"""Digits that the model never trains on, with its guesses, as it learns."""

import numpy as np

from engine.classification.model import Classifier
from engine.digits.experiment import Plan, Progress
from engine.digits.mnist import load_mnist, to_ink
from stage import Board, Box, Diagram, Part, Things, cached, panel
from stage.diagrams import animated, tiles
from stage.figures.pictures import chalk
from stage.theme import GRAY, GREEN, RED

from .jobs import Job
from .options import TrainOptions
from .ready import runs_of
from .watch import start_and_model, weight_tiles

SHOWN = 30


@cached
def test_picture(number: int) -> str:
    return chalk(to_ink(load_mnist().test_images[number]))


@panel("digits", "Its guesses", controls=start_and_model)
def digits(options: TrainOptions, things: Things) -> Part:
    job = runs_of(options, things).job
    if job and job.frames:
        boards = _replay(job)
    else:
        boards = _boards(job.progress, job.plan) if job else _boards(None, options.plan)
    return Diagram("Test digits, each with the model’s guess", boards)


@cached
def _replay(job: Job) -> list[Board]:
    frames = [_boards(progress, job.plan) for progress in job.frames]
    return [animated(TrainOptions.frame, same) for same in zip(*frames, strict=True)]


@cached
def _boards(progress: Progress | None, plan: Plan) -> list[Board]:
    guesses, labels = _guesses(progress.model if progress else None), load_mnist().test_labels
    right = sum(guess == label for guess, label in zip(guesses, labels, strict=False))
    title = f"It reads {right} of these {SHOWN} rightly"
    title = title if any(guess is not None for guess in guesses) else "It cannot read these yet"
    boards, (pictures, about) = [], weight_tiles(progress, plan)
    for across, side, caption, below in [(10, 13, 5, 17), (6, 12, 9, 30)]:
        board = Board(across * side, 6 + caption + SHOWN // across * side * 1.05 + below)
        board.words(Box(0, 0, board.width, 5), title, "strong", size=1.15)
        wall = Box(0, 5, board.width, SHOWN // across * side * 1.05)
        places = tiles(board, wall, [(test_picture(n), "") for n in range(SHOWN)], across)
        for place, guess, label in zip(places, guesses, labels, strict=False):
            ink = GRAY if guess is None else GREEN if guess == label else RED
            words = "?" if guess is None else f"{guess} {'✓' if guess == label else '✗'}"
            corner = Box(place.right - 5.2, place.bottom - 2.8, 5.6, 3.4)
            board.words(corner, words, "badge", ink=ink, size=0.85)
        boards.append(board)
        foot = Box(0, wall.bottom + 1, board.width, caption)
        board.words(foot, about, "quiet wraps")
        tiles(board, foot.below(below), pictures, 10 if across == 10 else 5)
    return boards


def _guesses(model: Classifier | None) -> list[int | None]:
    """A model whose scores are all equal has no guess."""
    if model is None:
        return [None] * SHOWN
    scores = model.forward(to_ink(load_mnist().test_images[:SHOWN]).reshape(SHOWN, -1))[-1]
    return [int(h.argmax()) if np.ptp(h) else None for h in scores]
