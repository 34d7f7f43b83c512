"""What a page says agrees with what it draws."""

import re

import numpy as np
import pytest
from visiting import buttons, parts, plain, press, text, train, visit, wait_until, with_table

from engine import fit_polynomial
from engine.regression.fits import rmse
from engine.regression.samples import BISHOP, Source
from playgrounds.curve_fitting import sentences
from playgrounds.curve_fitting.bishop import FIGURES as VALUES
from playgrounds.curve_fitting.options import CurveOptions
from playgrounds.curve_fitting.study import study_of
from playgrounds.train.runs import TrainingRuns
from stage.mathml import mathml
from stage.words import shortened

FIGURES = {  # by their numbers in the book
    name.split("(")[1][:-1]: CurveOptions().having(values).link() for name, values in VALUES.items()
}


def sentence(app):
    [words] = [part["html"] for part in parts(app, "Text") if part["style"] == "sentence"]
    return re.sub("<[^>]+>", " ", words)


def traces(app, chart):
    found = next(part for part in parts(app, "Chart") if part["name"].startswith(chart))
    return {trace["name"]: trace for trace in found["data"]}, found["layout"]


def race(**parameters):
    return press(visit("gradient-descent", more="true", **parameters), "Race all six")


def settings(app, name):
    options = app.showing.options
    return [options[options.settings()[f"{name}_{n}"]] for n in range(1, 7)]


def test_a_race_on_rosenbrock_is_fair_and_nobody_is_on_level_ground():
    app = race(surface="rosenbrock")
    assert min(settings(app, "alpha")[3:]) >= 0.01
    assert not re.search("Stuck|level|Diverged", sentence(app))


@pytest.mark.parametrize("surface", ["rosenbrock", "line", "classifier", "saddle"])
def test_a_race_stays_fair_on_another_surface(surface):
    app = race()
    app.set("surface", surface)
    assert settings(app, "alpha") == settings(race(surface=surface), "alpha")
    assert settings(app, "batch") == [40] * 6
    assert not re.search(
        "Diverged|Crawling" if surface == "classifier" else "Diverged", sentence(app)
    )


@pytest.mark.parametrize(
    ("page", "link", "true", "false"),
    [
        ("gradient-descent", "start=2.5,0", "Converged in 8 steps to", "igzag"),
        ("gradient-descent", "start=0,0", "It starts at a minimum", "igzag"),
        ("gradient-descent", "surface=formula&f=sin(x)+cos(y)", "Nearly at a minimum", "no bottom"),
        ("gradient-descent", "surface=saddle&steps=30&runs=1", "Give it more steps", "Stuck"),
        (
            "gradient-descent",
            "surface=line&tab=batches&follow=2",
            "there is one dot",
            "cloud is still",
        ),
        (
            "gradient-descent",
            "surface=formula&f=θ0^2+θ1^2",
            "f(θ0,θ1)",
            "f(x,y)=",
        ),
        ("boundaries", "data=corners&steps=120", "It gets", "iverged"),
        ("boundaries", "alpha=100&decay=1", "Then it diverged", "overlap"),
        (
            "boundaries",
            "data=circles&model=perceptron&features=squares",
            "the rule stops after",
            "still",
        ),
        ("boundaries", "data=corners&model=perceptron", "It will never stop", "stops after"),
        ("boundaries", "data=corners&model=softmax", "can only be straight", "overlap"),
        (
            "boundaries",
            "data=painted&test=0.9&points=0,0,0_1,0,0_0,1,0_2,2,1_2,3,1",
            "It gets",
            "Drag on",
        ),
        (
            "boundaries",
            "data=painted&points=" + "_".join(f"{n / 100},0,{n % 2}" for n in range(200)),
            "holds 200 points",
            "Drag on",
        ),
        ("boundaries", "data=xor&units=1", "It gets", "overfits"),
        (
            "gradient-descent",
            "surface=rosenbrock&alpha_1=0.002&runs=1",
            "worst at step 2",
            "step 18",
        ),
        (
            "gradient-descent",
            "start=2.5,0&alpha_2=0.6&tab=alpha",
            "on the valley’s floor",
            "run grows",
        ),
        ("train", "hidden=32", "starts from random weights", "Every weight is zero"),
    ],
    ids=lambda value: value[:40],
)
def test_a_link_says_what_happened(page, link, true, false):
    words = text(visit(page, **dict(pair.split("=") for pair in link.split("&"))))
    assert true in words
    assert false not in words


def test_training_lasts_as_many_steps_as_it_was_given():
    [player] = parts(visit("boundaries", steps=120), "Player")
    assert player["stops"]["texts"][-1] == "Step 120"


def test_with_a_decaying_step_size_each_dot_is_its_runs_own_final_loss():
    app = visit("gradient-descent", decay=True, tab="alpha", alpha_2=0.6)
    dots, curves = traces(app, "Final loss")[0], traces(app, "Loss curves")[0]
    for n in (1, 2):
        [curve] = [trace for name, trace in curves.items() if name.startswith(f"Run {n}")]
        assert dots[f"Run {n}"]["y"][0] == pytest.approx(curve["y"][-1], rel=1e-4)


def test_a_figure_with_no_fit_has_no_verdict_errors_or_weights():
    words = text(visit("curve-fitting", **FIGURES["1.2"]))
    assert "10 training points from the dashed curve" in words
    assert not re.search(r"RMSE|fits|generalises|w₀|f\(x\)=", words)


def test_each_of_several_fits_has_its_own_verdict_errors_and_formula():
    app = visit("curve-fitting", **FIGURES["1.4"])
    assert "M = 0 underfits; M = 1 underfits; M = 3 generalises; M = 9 overfits" in sentence(app)
    assert "M = 3 0.187" in text(app)
    assert text(app).count("f(x)=") == 4
    assert "M" not in [slider["name"] for slider in parts(app, "Slider")]

    app, test = visit("curve-fitting", **FIGURES["1.7"]), Source().split(10, 0).test
    assert sentence(app).endswith("ln λ = 0 underfits.")
    for ln_lambda in (-18, 0):
        fit = fit_polynomial(BISHOP.x, BISHOP.t, 9, np.exp(ln_lambda))
        assert f"{rmse(fit.predict(test.x), test.t):.3f}" in text(app)
    assert "1.254" not in text(app)
    assert "N = 15 overfits; N = 100 generalises" in sentence(
        visit("curve-fitting", **FIGURES["1.6"])
    )


def test_an_error_is_inside_its_chart_or_marked_as_above_it():
    lines, layout = traces(visit("curve-fitting", **FIGURES["1.5"]), "RMSE against M")
    assert lines["test"]["y"][9] == pytest.approx(1.254, abs=1e-3)
    assert lines["test"]["y"][9] < layout["yaxis"]["range"][1]
    lines, layout = traces(visit("curve-fitting", x="random"), "RMSE against M")
    above = np.maximum(lines["test"]["y"], lines["validation"]["y"]) > layout["yaxis"]["range"][1]
    assert above.any()
    assert ((lines["above the chart"]["y"] < layout["yaxis"]["range"][1]) == above).all()


@pytest.mark.parametrize("degree", [1, 3, 5, 12])
def test_the_printed_formula_gives_the_drawn_curve(degree):
    app = with_table("curve-fitting", "years_as_x.csv", M=degree)
    study = study_of(app.showing.options, app.showing.things)
    latex = sentences.formula(study, degree, 0)
    assert plain(mathml(latex)) in text(app)
    formula = re.sub(r"\{\\times\}10\^\{(-?\d+)\}", r"e\1", latex)
    terms = re.findall(r"(-?) ?([\d.]+(?:e-?\d+)?)(\\,\(x - 1990\)(?:\^\{(\d+)\})?)?", formula)
    assert len(terms) == degree + 1
    curve = traces(app, "The points")[0]["fit"]
    x = curve["x"][5:-5].astype(float)
    by_hand = sum(
        float(sign + w) * (x - 1990) ** int(k or bool(of_x)) for sign, w, of_x, k in terms
    )
    np.testing.assert_allclose(by_hand, curve["y"][5:-5], atol=0.03)
    assert "of the powers of x − 1990" in text(app).replace("1,990", "1990")


def test_a_constant_target_is_fitted_exactly_and_small_units_keep_their_digits():
    assert "It fits exactly" in sentence(with_table("curve-fitting", "constant_target.csv", M=9))
    assert "gets that down to 0." in text(with_table("regression", "constant_target.csv"))
    app = press(
        with_table("curve-fitting", "small_units.csv", challenge=True), "Commit to this M and λ"
    )
    assert re.search(r"scores \d\.\d+×10⁻[⁵⁶] ", text(app))


def test_a_copied_column_is_in_sight_and_does_not_follow_to_other_data():
    app = visit("regression", duplicate=True)
    assert "Remove the copied column" in buttons(app)
    app.set("data", "plane")
    assert "copy of" not in text(app)


def test_classes_with_like_names_are_told_apart():
    names = ["Iris-setosa", "Iris-versicolor", "Iris-virginica"]
    assert shortened(names, 7) == ["…setosa", "…versic…", "…virgin…"]
    assert len(set(shortened(["a long name one", "a long name two", "b"], 7))) == 3
    assert shortened(["cat", "dog"], 7) == ["cat", "dog"]


def test_a_run_that_learns_nothing_is_not_called_finished():
    words = text(train(visit("train", hidden="32", alpha=50, epochs=1)))
    assert re.search("no better than guessing .* α = 50 is too large", words)
    assert "Finished" not in words


def test_a_run_that_diverges_has_a_curve_and_is_listed_as_diverged():
    app = train(visit("train", hidden="32", alpha=1000, decay=1))
    losses = traces(app, "loss against")[0]["train"]["y"]
    assert len(losses) > 1
    assert losses[-1] > 100 * losses[0]
    assert re.search(r"1: 784 → 32 → 10 .* diverged after \d steps?", text(train(app)))


def test_the_run_on_show_names_its_settings_and_says_that_resume_keeps_them():
    app = press(visit("train", hidden="32", batch=1, alpha=0.01, epochs=100), "Start")
    wait_until(lambda: app.visitor.things[TrainingRuns].job.progress)
    app = press(app, "Pause")
    assert "Run 1 is a 784-32-10 network: SGD, α = 0.01, batches of 1, 100 epochs" in text(app)
    assert "Resume keeps" not in text(app)
    app.set("alpha", 0.5)
    assert re.search("α = 0.01, .* Resume keeps these", text(app))


def test_a_model_with_huge_scores_gives_no_infinity():
    app = train(visit("train", alpha=1000, examples=1000))
    words = text(press(app, "Draw for this model").set("tab", "scores"))
    assert "exp(h − c)" in words
    assert not re.search(r"\b(inf|nan)\b", words)


def test_a_label_goes_with_its_digit_and_before_and_after_with_theirs():
    app = press(visit("draw", tab="step", label=8, alpha=0.5), "Take that step")

    def taught():
        return [part["html"] for part in parts(app, "Text") if "that step" in part["html"]]

    assert len(before := taught()) == 2
    assert "label" not in press(app, "Clear").settings
    assert "I read" in text(app.set("digit", 0))
    assert taught() == before


def test_the_weights_that_lambda_acts_on_shrink_though_x_is_years():
    lines = traces(with_table("curve-fitting", "years_as_x.csv", tab="shrink"), "Weights against")[
        0
    ]
    length = np.sqrt(sum(lines[f"w{k}"]["y"] ** 2 for k in "₁₂₃"))
    assert (np.diff(length) <= 1e-6 * length[1:]).all()
    assert length[-1] < length[0] / 2
