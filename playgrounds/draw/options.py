"""The settings of the Draw page."""

from stage import Options
from stage.settings import Choice, Flag, Number, by_decades, evenly

_DIGITS = {str(digit): str(digit) for digit in range(10)}


SCORES = tuple(
    Number(f"h_{n}", f"Score {n}", score, "A score to try softmax on.", evenly(-3, 3, 0.1))
    for n, score in enumerate([2.0, -0.5, 1.0], 1)
)


class DrawOptions(Options):
    model = Choice(
        "model",
        "Model",
        "edges",
        "The model that gives the answer, and whose working is shown below.",
        {"pixels": "Pixels", "network": "Network", "edges": "Edges", "mine": "Yours"},
    )
    test_digit: Number[int | None] = Number(
        "digit", "Test digit", None, "The MNIST test digit to show.", range(10_000)
    )
    prepare = Flag("prepare", "Prepare the digit", True, "Off: the pad is merely shrunk to 28×28.")
    about = Choice(
        "about",
        "Evidence for",
        "read",
        "The class whose score is taken apart.",
        {"read": "the answer"} | _DIGITS,
    )
    label = Choice(
        "label",
        "It was really a …",
        "second",
        "The true label y.",
        {"second": "the runner-up"} | _DIGITS,
    )
    step_size = Number(
        "alpha", "Step size α", 0.1, "How far the step moves the weights.", by_decades(0.001, 1)
    )
    shift = Number(
        "shift", "Shift", 0.0, "Pixels to the right.", evenly(-8, 8, 0.5), show="{:g} px".format
    )
    turn = Number(
        "turn", "Rotate", 0.0, "Degrees clockwise.", evenly(-90, 90, 5), show="{:g}°".format
    )
    thicken = Number(
        "thicken",
        "Thicken",
        0.0,
        "Pixels added to the pen.",
        evenly(0, 5, 0.25),
        show="{:g} px".format,
    )
    noise = Number(
        "noise", "Noise", 0.0, "The spread of the noise in each pixel.", evenly(0, 1, 0.05)
    )
    rows = Number("rows", "Rows unrolled", 14, "How many rows are laid end to end.", range(29))
    worked = Flag("worked", "Show the scores", True, "Off: the result of θᵀx is left to guess.")
    truth = Choice(
        "truth", "It is really a", "8", "The true class, of three.", {d: d for d in "358"}
    )
    upto = Choice(
        "upto",
        "Show as far as",
        "gradient",
        "How much of softmax by hand is shown.",
        {
            "scores": "Scores",
            "error": "Error",
            "exp": "Exponentials",
            "probabilities": "Probabilities",
            "loss": "Loss",
            "gradient": "Gradient",
        },
    )
    order = Choice(
        "order",
        "Multiply them as",
        "plain",
        "A way to multiply the chain rule’s two factors.",
        {
            "plain": "x (z − e)",
            "inner": "xᵀ (z − e)",
            "swapped": "(z − e) xᵀ",
            "outer": "x (z − e)ᵀ",
        },
    )
    tab = Choice(
        "tab",
        "Detail",
        "",
        "The part of the calculation that is shown.",
        {
            "weights": "Weights",
            "preparation": "Preparation",
            "unroll": "784 numbers",
            "product": "Scores",
            "evidence": "Evidence",
            "softmax": "Softmax by hand",
            "scores": "Probabilities",
            "loss": "Loss",
            "shapes": "Chain rule",
            "step": "One step",
            "disturb": "Disturb it",
        },
    )
    numbered = SCORES
    deeper = (model,)


DISTURBANCES = (DrawOptions.shift, DrawOptions.turn, DrawOptions.thicken, DrawOptions.noise)
