"""Each lab passes when it is solved, fails when it is blank, and names each usual mistake."""

import difflib
import re

import pytest

from classroom.lessons.format import SHIPPED, read_lesson, shipped
from classroom.notebooks import LABS
from classroom.notebooks.labs import lab
from engine import InputError

STABLE_EXP = "np.exp(h - h.max(axis=-1, keepdims=True))"
SHARES = "exp_h / exp_h.sum(axis=-1, keepdims=True)"
LOSSES = "-h[np.arange(len(y)), y] + np.log(np.exp(h).sum(axis=1))"
GRADIENT, STEP = "X.T @ (Z - E) / B", "theta - alpha * gradient(theta, X[rows], y[rows])"
POWERS, RMSE = "x[:, None] ** np.arange(M + 1)", "np.sqrt(np.mean((predictions - t) ** 2))"
SOLVE, PRICE = "np.linalg.solve(X.T @ X, X.T @ t)", "lam * np.eye(X.shape[1])"
JUDGED = "rmse(powers(x_validation, 9) @ w, t_validation)"
PLANTED = {
    "softmax": [
        (STABLE_EXP, "np.exp(h)", "exp overflows"),
        (STABLE_EXP, "np.exp(h - h.max())", "one maximum off all the rows"),
        (STABLE_EXP, "np.exp(h - h.max(axis=1))", "keepdims=True"),
        (SHARES, "exp_h / exp_h.sum(axis=0)", "Each column adds up to 1"),
        (SHARES, "exp_h / exp_h.sum()", "The whole table adds up to 1"),
        (SHARES, "exp_h", "do not add up to 1"),
        ("h = h - h.max(axis=1, keepdims=True)", "h = h", "exp overflows"),
        (LOSSES, "-np.log(softmax(h)[np.arange(len(y)), y])", "z_y rounds to 0"),
        (LOSSES, "-h[:, y] + np.log(np.exp(h).sum(axis=1))", "takes whole columns"),
        ("losses.mean(dtype=float)", "losses.sum()", "Take their mean"),
        (GRADIENT, "(Z - E).T @ X / len(X)", "The gradient is transposed"),
        (GRADIENT, "X.T @ (Z - E)", "The 1/B is missing"),
        (GRADIENT, "X.T @ (E - Z) / len(X)", "The sign is wrong"),
        (GRADIENT, "X.T @ Z / len(X)", "E is missing"),
        (GRADIENT, "X @ (Z - E) / len(X)", "X is (B, n)"),
        (GRADIENT, "X.T @ (Z - E) / 6", "Take B from X"),
        (GRADIENT, "X.T @ (Z - E) / m", "at `return X.T @ (Z - E) / m"),
        (STABLE_EXP, "np.exp(h - h.mean(axis=1, keepdims=True))", "exp overflows"),
        (LOSSES, LOSSES.replace("=1", "=1, keepdims=True"), "a B × B table"),
        (GRADIENT, f"1.01 * {GRADIENT}", "By finite differences"),
        ("np.eye(k)[y]", "...", "still a gap"),
        (STEP, STEP.replace("-", "+"), "It climbs"),
        (STEP, f"{STEP} / B", "divides by B twice"),
        (STEP, "theta - alpha * gradient(theta, X, y)", "uses all the examples"),
        (STEP, "...", "still a gap"),
    ],
    "least-squares": [
        (POWERS, "np.vander(x, M + 1)", "The powers run downwards"),
        (POWERS, "x[:, None] ** np.arange(M)", "x^M, is missing"),
        (POWERS, "x[:, None] ** np.arange(1, M + 1)", "The column of ones"),
        (POWERS, "np.array([x**k for k in range(M + 1)])", "It is transposed"),
        (SOLVE, "np.linalg.solve(X.T * X, X.T * t)", "`X.T @ X` is (3, 3)"),
        (POWERS, POWERS.replace("**", "^"), "A power is written `**`"),
        (SOLVE, "X.T @ X @ X.T @ t", "has to solve"),
        (RMSE, "np.mean((predictions - t) ** 2)", "The square root is missing"),
        (RMSE, "np.linalg.norm(predictions - t)", "The mean is missing"),
        (RMSE, "np.sqrt(np.mean(predictions - t) ** 2)", "The misses cancel"),
        (PRICE, "lam", "λ is added to every entry"),
        (PRICE, f"{PRICE} / 2", "It uses λ/2"),
        (PRICE, "lam * np.eye(len(X))", "I must be (3, 3)"),
        (JUDGED, "rmse(powers(x_test, 9) @ w, t_test)", "λ is tuned on the test set"),
        (JUDGED, "rmse(powers(x, 9) @ w, t)", "judged on the training set"),
        ("np.argmin(errors)", "np.argmax(errors)", "the largest error"),
        ("lams[np.argmin(errors)]", "np.argmin(errors)", "the place of the best λ"),
        (JUDGED, "...", "still a gap"),
    ],
}
OTHER_RIGHT_ANSWERS = {
    "softmax": {
        GRADIENT: "(X / len(y)).T @ (Z - E)",
        LOSSES: "np.logaddexp.reduce(h, axis=1) - h[range(len(y)), y]",
        f"theta = {STEP}": "theta -= alpha * gradient(theta, X[rows], y[rows])",
    },
    "least-squares": {
        POWERS: "np.vander(x, M + 1, increasing=True)",
        SOLVE: "np.linalg.inv(X.T @ X) @ (X.T @ t)",
        f"solve(X.T @ X + {PRICE}, X.T @ t)": f"inv(X.T @ X + {PRICE}) @ X.T @ t",
    },
}


def swapping(changes):
    def edit(script):
        for right, other in changes.items():
            assert script.count(right) == 1
            script = script.replace(right, other)
        return script

    return edit


def test_the_solved_softmax_lab_reaches_the_published_run(run_alone):
    outcome = run_alone(lab("softmax", solved=True))
    assert (outcome.failure, outcome.printed.count("Right:")) == ("", 5)
    assert "Epoch 10: test loss 0.28442, test error 7.97%" in outcome.printed


def test_the_solved_least_squares_lab_reaches_bishops_tables(run_alone):
    outcome = run_alone(lab("least-squares", solved=True))
    assert (outcome.failure, outcome.printed.count("Right:")) == ("", 8)
    assert "M = 3: train RMSE 0.187" in outcome.printed
    assert re.search(r"w1 +-1.27 +7.99 +2\S+ +232.37", outcome.printed)


@pytest.mark.parametrize("name", LABS)
def test_a_blank_lab_stops_at_its_first_gap(run_alone, name):
    outcome = run_alone(lab(name))
    assert outcome.failure.startswith("There is still a gap")
    assert "Right:" not in outcome.printed


@pytest.mark.parametrize(
    ("name", "right", "wrong", "words"), [(name, *each) for name in LABS for each in PLANTED[name]]
)
def test_a_planted_mistake_is_named(run_alone, name, right, wrong, words):
    assert words in run_alone(lab(name, solved=True), swapping({right: wrong})).failure


@pytest.mark.parametrize("name", LABS)
def test_other_right_answers_pass(run_alone, name):
    assert run_alone(lab(name, solved=True), swapping(OTHER_RIGHT_ANSWERS[name])).failure == ""


@pytest.mark.parametrize(("name", "gaps"), [("softmax", 9), ("least-squares", 7)])
def test_a_lab_is_its_solution_but_for_the_gaps(name, gaps):
    blank, solved = (lab(name, solved=solved) for solved in (False, True))
    changes = [*difflib.ndiff(solved.script().split("\n"), blank.script().split("\n"))]
    left_out, put_in = ([line for line in changes if line[0] == sign] for sign in "-+")
    assert len(left_out) == len(put_in) == gaps
    assert all("..." in line for line in put_in)
    checks = blank.beside["checks.py"]().decode()
    assert not any(right in checks for right, _, _ in PLANTED[name])


def test_each_lesson_ends_with_its_lab():
    assert [shipped(name).slides[-1].lab for name in SHIPPED] == [*LABS]
    with pytest.raises(InputError, match="step 1: lab must be one of softmax, least-squares"):
        read_lesson(
            b'format=2\ntitle="a"\n[[chapter]]\ntitle="b"\n[[chapter.step]]\nsay="c"\nlab="x"'
        )
