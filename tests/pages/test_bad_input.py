"""What fuzzing has found. Every reply is checked for an apology, and a warning is an error."""

import pytest
from visiting import bare, text, with_table


def a_table(rows):
    return "x,t\n" + "\n".join(f"{x!r},{t!r}" for x, t in rows)


@pytest.mark.xfail(strict=True, reason="β needs brackets")
def test_a_number_with_a_power_of_ten_can_be_raised_to_a_power():
    app = bare("gradient-descent", panels="update", optimizer_1="adam", beta_1=1e-5, runs=1)
    assert "(1×10−5)" in text(app)


def test_two_points_a_hair_apart_leave_a_low_degree_its_fit():
    assert "Train RMSE" in text(bare("curve-fitting", panels="errors", added="1e-200,1"))


def test_one_far_input_among_the_unseen_rows_leaves_a_line_its_fit():
    rows = [(n / 30, n % 7) for n in range(29)] + [(1e12, 1)]
    for seed in range(6):
        assert "Train RMSE" in text(with_table("curve-fitting", a_table(rows), M=1, seed=seed))


@pytest.mark.xfail(strict=True, reason="the length of the gradient overflows")
def test_a_very_steep_formula_has_its_gradient_drawn_to_scale():
    app = bare(
        "gradient-descent",
        panels="gradient",
        surface="formula",
        f="1e300x",
        runs=1,
        optimizer_1="adam",
    )
    assert "drawn at 2e-300 times" in text(app)
