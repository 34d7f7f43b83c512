import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine import InputError
from engine.descent.formula import Formula
from engine.descent.functions import FUNCTIONS

x, y = POINT = np.array([0.7, -1.3])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x^2 + 3y^2", x**2 + 3 * y**2),
        ("sin(x)*exp(-y**2)", np.sin(x) * np.exp(-(y**2))),
        ("x² + y⁻²", x**2 + y**-2),
        ("f(x, y) = 2XY − X×Y", x * y),
        ("(x+1)(y-1)", (x + 1) * (y - 1)),
        ("-x^2", -(x**2)),
        ("2^x^2", 2 ** (x**2)),
        ("x^2y", x**2 * y),
        ("1/2x", x / 2),
        ("xsin(πy)", x * np.sin(np.pi * y)),
        ("1e-2x + e^y + 2exp(x)", x / 100 + np.exp(y) + 2 * np.exp(x)),
        ("|x| + |y| + √x", x - y + np.sqrt(x)),
        ("e^{-x} + log10(x) + ln(x)", np.exp(-x) + np.log10(x) + np.log(x)),
        ("007", 7),
        *[(f"{name}(x y^2)", function.apply(x * y**2)) for name, function in FUNCTIONS.items()],
        ("x^y / y^3", x**y / y**3),
    ],
)
def test_a_formula_means_what_a_student_means_and_its_gradient_is_exact(text, value):
    surface = Formula(text)
    assert surface.value(POINT) == pytest.approx(value)
    slopes = [surface.value(POINT + h) - surface.value(POINT - h) for h in 1e-6 * np.eye(2)]
    assert_allclose(surface.gradient(POINT), np.divide(slopes, 2e-6), rtol=1e-6, atol=1e-8)


def test_powers_have_a_gradient_at_zero():
    assert_allclose(Formula("x^2 + y^1 + x^0").gradient(np.zeros(2)), [0, 1])


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("x^2+3y^2", r"x^{2} + 3\,y^{2}"),
        ("(x-(y+1))^2/2", r"\frac{\left(x - \left(y + 1\right)\right)^{2}}{2}"),
        ("(-x)^2 * -2", r"\left(-x\right)^{2}\,\left(-2\right)"),
        ("2*3^x", r"2\cdot 3^{x}"),
    ],
)
def test_it_is_typeset_with_the_brackets_it_needs(text, latex):
    assert Formula(text).latex == latex


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9^9^9^9", "too large"),
        ("1e999", "too large"),
        ("sinn(x)", "Did you mean sin"),
        ("x + z", "do not know “z”"),
        ("sin x", "needs brackets"),
        ("(x + 1", "do not match"),
        ("x +", "missing"),
        ("sin()", "missing"),
        ("x2", "missing before 2"),
        ("0,5x", "point"),
        ("", "Type a formula"),
        ("x/0", "divides by zero"),
        ("log(-1-x^2)", "log needs a number above 0"),
        ("x+" * 200, "longer than 200"),
        ("-" * 60 + "x", "nested"),
        ("__import__('os')", "cannot read"),
        ("x.real", "cannot read"),
    ],
)
def test_a_mistake_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Formula(text)


@pytest.mark.parametrize("place", [0.0, -1.0])
def test_the_logarithm_has_no_gradient_where_it_has_no_value(place):
    surface, theta = Formula("log(x)"), np.array([place, 1])
    assert "log needs a number above 0" in surface.why_undefined(theta)
    assert not np.isfinite(surface.gradient(theta)).all()


def test_random_typing_gives_a_surface_or_a_message():
    rng, made = np.random.default_rng(0), 0
    pieces = [*"xxyy+-*/^()()2.e|²√π ", "sin(", "log(", "**", "1e300", "0"]
    for _ in range(3000):
        try:
            surface = Formula("".join(rng.choice(pieces, rng.integers(1, 9))))
        except InputError:
            continue
        made += 1
        assert surface.why_undefined(POINT) or np.isfinite(surface.gradient(POINT)).all()
    assert made > 100
