"""Accuracy on real pen strokes: `python -m benchmarks.handwriting FILE [--mistakes out.png]`.

FILE holds one JSON object a line, gzipped or not: {"label": 7, "strokes": [[[x, y], …], …]}.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw

from engine import load_mnist, read_digit
from engine.digits.ink import Ink
from engine.digits.readers import FEATURES, load_reader
from engine.digits.strangeness import looks_strange


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--mistakes", type=Path, help="save a sheet of the edge model's mistakes")
    arguments = parser.parse_args()
    digits = pd.read_json(arguments.file, lines=True)
    labels = digits["label"].to_numpy()

    answers = {}
    for name in FEATURES:
        answers[name] = np.array(
            [read_digit(strokes, name).argmax() for strokes in digits["strokes"]]
        )
        mnist = 1 - len(load_reader(name).mistakes()) / len(load_mnist().test_labels)
        print(f"{name:8} MNIST test {mnist:.2%}   strokes {np.mean(answers[name] == labels):.2%}")

    inks = [Ink.from_strokes(strokes) for strokes in digits["strokes"]]
    tests = [Ink.from_mnist(image) for image in load_mnist().test_images]
    on_mnist, on_strokes = (np.mean([looks_strange(i.prepared) for i in s]) for s in (tests, inks))
    print(f"called strange: MNIST test {on_mnist:.2%}   strokes {on_strokes:.2%} of {len(inks):,}")

    if arguments.mistakes:
        wrong = np.flatnonzero(answers["edges"] != labels)
        sheet = Image.new("L", (16 * 84, (len(wrong) // 16 + 1) * 84))
        for place, i in enumerate(wrong):
            corner = (place % 16 * 84, place // 16 * 84)
            sheet.paste(
                Image.fromarray((255 * inks[i].boxed).astype(np.uint8)).resize((84, 84)), corner
            )
            ImageDraw.Draw(sheet).text(corner, f"{labels[i]} as {answers['edges'][i]}", fill=255)
        sheet.save(arguments.mistakes)


if __name__ == "__main__":
    main()
