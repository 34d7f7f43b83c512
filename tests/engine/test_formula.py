import math
from pathlib import Path

import mpmath as mp
import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine import Formula, InputError
from engine.formulas.functions import FUNCTIONS

x, y = POINT = np.array([0.7, -1.3])


def differences(surface, point):
    return [(surface.value(point + h) - surface.value(point - h)) / 2e-6 for h in 1e-6 * np.eye(2)]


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
        ("sin x cos y + sin 2x", np.sin(x) * np.cos(y) + np.sin(2 * x)),
        ("cos 2π(x + y)", np.cos(2 * np.pi * (x + y))),
        ("20 + e - 20exp(x) - y", 20 + np.e - 20 * np.exp(x) - y),
        ("e^x y + e^xcos(y) + e^x/(1 + e^x)", np.exp(x) * (y + np.cos(y) + 1 / (1 + np.exp(x)))),
        ("1/2(x^2 + y^2) + 1/(2π) e^x", (x**2 + y**2) / 2 + np.exp(x) / 2 / np.pi),
        ("|x|+2|y|+x|x|+y|y|", x - 2 * y + x**2 - y**2),
        ("|x-2|y|+1| + |y-2|x||", abs(x + 2 * y + 1) + abs(y - 2 * x)),
        ("max(x, y, 0) + min{1, xy}", x + x * y),
        ("y^(1/3) + y^0.4 + x^⅓", np.cbrt(y) + abs(y) ** 0.4 + np.cbrt(x)),
        ("sin⁻¹x + log₂ x + \\log_{10}(x)", np.arcsin(x) + np.log2(x) + np.log10(x)),
        (r"\frac12 w_{1}^2 + \operatorname{relu}(-w_2)", x**2 / 2 - y),
        ("σ(w + b)", 1 / (1 + np.exp(-x - y))),
        ("def f(a, b): return math.exp(a) * b", np.exp(x) * y),
        (r"{\displaystyle f(x,y)=x^{2}+y} ", x**2 + y),
        (r"x + y \tag{1}", x + y),
        ("@(a,b) a.^2 + b", x**2 + y),
        ("2x1x2", 2 * x * y),
        ("x^y / y^3", x**y / y**3),
    ],
)
def test_a_formula_means_what_a_student_means_and_its_gradient_is_exact(text, value):
    surface = Formula(text)
    assert surface.value(POINT) == pytest.approx(value)
    assert_allclose(surface.gradient(POINT), differences(surface, POINT), rtol=1e-6, atol=1e-8)


CASES = [
    line.split("\t")
    for line in (Path(__file__).parents[1] / "data" / "formulas.tsv")
    .read_text("utf-8")
    .splitlines()
][1:]
POINTS = np.array([[0.7, -1.3], [-2.1, 0.4], [1.9, 2.2], [-0.3, -0.8]])


@pytest.mark.parametrize(("text", "values", "refusal"), CASES, ids=[case[0] for case in CASES])
def test_what_people_paste_is_read_as_meant_or_refused_with_its_cause(text, values, refusal):
    if refusal:
        with pytest.raises(InputError, match=refusal):
            Formula(text)
        return
    surface = Formula(text)
    assert_allclose(surface.value(POINTS.T), [*map(float, values.split())], rtol=1e-9)
    for point in POINTS:
        assert_allclose(surface.gradient(point), differences(surface, point), rtol=1e-5, atol=1e-7)


# What each name means, in mpmath's arithmetic. Its other spellings follow it.
MEANINGS = {
    **{name: getattr(mp, name) for name in ("sin", "cos", "tan", "cot", "sec", "csc", "sqrt")},
    **{name: getattr(mp, name) for name in ("sinh", "cosh", "tanh", "exp")},
    "asin arcsin sin⁻¹": mp.asin,
    "acos arccos cos⁻¹": mp.acos,
    "atan arctan tan⁻¹": mp.atan,
    "asinh arcsinh arsinh sinh⁻¹": mp.asinh,
    "acosh arccosh arcosh cosh⁻¹": mp.acosh,
    "atanh arctanh artanh tanh⁻¹": mp.atanh,
    "log ln": mp.log,
    "log2": lambda u: mp.log(u, 2),
    "log10 lg": mp.log10,
    "cbrt": lambda u: mp.sign(u) * mp.cbrt(abs(u)),
    "abs fabs": abs,
    "sign sgn": mp.sign,
    "relu": lambda u: max(u, 0),
    "sigmoid expit σ": lambda u: 1 / (1 + mp.exp(-u)),
    "softplus": lambda u: mp.log(1 + mp.exp(u)),
}


def test_no_function_lacks_a_meaning_here():
    assert {names.split()[0] for names in MEANINGS} | {"max", "min"} == set(FUNCTIONS)


@pytest.mark.parametrize(("names", "meaning"), MEANINGS.items(), ids=MEANINGS)
def test_each_function_its_derivative_and_its_typeset_form(names, meaning):
    surfaces = [Formula(f"{name}(x)") for name in names.split()]
    surfaces.append(Formula(surfaces[0].latex.replace(r"\sqrt[3]", "cbrt")))
    for u in (-1.7, -0.6, 0.3, 2.4):
        with mp.workdps(30):
            value, slope = complex(meaning(u)), complex(mp.diff(meaning, u))
        expected = [math.nan] * 2 if value.imag else [value.real, slope.real]
        for surface in surfaces:
            assert_allclose([surface.value((u, 0)), surface.gradient((u, 0))[0]], expected, 1e-12)


@pytest.mark.parametrize("name", ["max", "maximum", "min", "minimum"])
def test_at_a_tie_each_argument_has_half_of_the_slope(name):
    surface, larger = Formula(f"{name}(x, y)"), name.startswith("max")
    assert surface.gradient((1, 1)).tolist() == [0.5, 0.5]
    assert surface.gradient((2, 1)).tolist() == ([1, 0] if larger else [0, 1])


@pytest.mark.parametrize(
    ("text", "axes", "value"),
    [
        ("w1^2 + 3w2", ("w₁", "w₂"), 19),
        (r"J(\theta) = \theta_1 - \theta_0", ("θ₀", "θ₁"), 3),
        ("b - w", ("w", "b"), 3),
        ("f(y, x) = x - y", ("y", "x"), 3),
        ("f(k, n) = n/k", ("k", "n"), 2.5),
        ("beta/alpha", ("α", "β"), 2.5),
        ("y^2", ("x", "y"), 25),
        ("w_2", ("w₁", "w₂"), 5),
    ],
)
def test_the_variables_keep_their_names(text, axes, value):
    assert (Formula(text).axes, Formula(text).value((2, 5))) == (axes, value)


def test_its_typeset_form_reads_back_as_the_same_function():
    for text in (text for text, _, refusal in CASES if not refusal):
        surface = Formula(text)
        if len(surface.equation) <= 200:
            assert_allclose(Formula(surface.equation).value(POINTS.T), surface.value(POINTS.T))


def test_the_stated_depth_is_the_limit():
    assert Formula("(" * 40 + "x" + ")" * 40).value(POINT) == x
    assert Formula("+".join("x" * 100)).value(POINT) == pytest.approx(100 * x)
    with pytest.raises(InputError, match="40 deep"):
        Formula("(" * 41 + "x" + ")" * 41)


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
        ("x + y + z", "two variables, and I see x, y and z"),
        ("a x^2", "do not know “a”.*f\\(a, x\\) ="),
        ("ax^2 + by^2", "Put numbers in place"),
        ("f(x, y) = x + k", "“k” is not x or y"),
        ("floor(x)", "do not know “floor”. The functions are"),
        ("sinc(x)", "do not know “sinc”"),
        ("x^2 + y^2 = 1", "equation"),
        ("y = x + y", "equation"),
        ("min x^2", "takes two values"),
        ("max(0,5, x)", "decimals with a point"),
        ("sin x/2", "what sin applies to"),
        ("sin2x + y", "what sin2 means"),
        ("log3(x)", "what log3 means"),
        ("x^1/2", "where the power ends"),
        ("e^-x^2/2", "where the power ends"),
        ("e^-0.5 (x^2 + y^2)", "where the power ends"),
        ("ex + y", "whether e is raised"),
        ("x^2/2y", "below the /"),
        ("1/(x + 4)(y + 4)", "below the /"),
        ("√1 + x²", "under the root"),
        (r"\sqrt[3]{x}", "higher root"),
        ("|x|y|x|", "two ways"),
        ("|x + y", "bars do not match"),
        ("1½x", "mixed number"),
        (r"2\frac{1}{2}x", "mixed number"),
        ("x^T x", "no vectors"),
        ("wᵀw", "no vectors"),
        (r"x^2 + y^2 \quad (3.1)", "equation’s number"),
        ("f(d, e) = d + e", "another letter"),
        ("x12 + x22", "missing before 12"),
        ("Σ(x)", "Write the sum out"),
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
    pieces += ["max(", ",", "sin", "w", "_1", "=", r"\frac", "½", "⁻¹", "x_(", "ς"]
    for _ in range(3000):
        try:
            surface = Formula("".join(rng.choice(pieces, rng.integers(1, 9))))
        except InputError:
            continue
        made += 1
        assert surface.why_undefined(POINT) or np.isfinite(surface.gradient(POINT)).all()
    assert made > 100
