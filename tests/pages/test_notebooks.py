"""What Save gives runs without Chalkboard, and prints and draws what the page shows."""

import ast
import re
import time
from functools import partial
from random import Random

import numpy as np
import pytest
from numpy.testing import assert_allclose
from visiting import Visit, press, saved_tables, text, train, visit, wait_until, with_table

from classroom.notebooks.saving import notebook_of
from engine import InputError
from engine.optimizers import OPTIMIZERS
from playgrounds.curve_fitting.drawn import table_columns
from playgrounds.curve_fitting.study import LN_LAMBDA, study_of
from playgrounds.draw.reading import seen
from playgrounds.gradient_descent import race
from playgrounds.regression.problem import problem_of
from playgrounds.train.runs import TrainingRuns
from ui.site import ROOT

FLATS = (ROOT / "tests" / "data" / "flats.csv").read_text()


def notebook(app):
    return notebook_of(app.page, app.showing.options, app.showing.things)


@pytest.fixture
def run(run_alone):
    def run(app):
        outcome = run_alone(notebook(app))
        assert outcome.failure == ""
        assert outcome.figures
        return outcome

    return run


def found(pattern, words):
    plain = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
    numbers = [float(n.replace("×10", "e").translate(plain)) for n in re.findall(pattern, words)]
    assert numbers, words
    return numbers


def some_fits(count):
    """Seeded links, most of them to fits that are hard to compute."""
    pick = Random(0).choice
    for _ in range(count):
        yield (
            f"M={pick([0, 5, 9, 12, 15])}&N={pick([2, 10, 13, 16, 30])}"
            f"&x={pick(['even', 'random'])}"
            f"&ln_lambda={pick(['', '', -40, -25, 0])}&penalty={pick(['all', 'slopes', 'scaled'])}"
            f"&seed={pick(range(9))}&curve={pick(['sine', 'step', 'bump'])}"
        )


def test_it_prints_the_pages_own_words(run):
    app = visit("curve-fitting", data="bishop", more="true")
    said = re.findall(r"\w+ RMSE [\d.]+", text(app))
    assert "Train RMSE 0.187" in said
    assert re.findall(r"\w+ RMSE [\d.]+", run(app).printed) == said
    assert list(notebook(app).beside) == ["train.csv", "validation.csv", "test.csv"]


def assert_the_same_fit(outcome, app):
    options = app.showing.options
    study, at = study_of(options, app.showing.things), (options.degree, options.position(LN_LAMBDA))
    errors = [
        grid[at] for grid in (study.fits.train_rmse, study.validation_rmse, study.fits.test_rmse)
    ]
    printed = found(r"(?m)^\w+ RMSE (\S+)", outcome.printed)
    assert printed == pytest.approx(
        errors, rel=6e-4, abs=6e-4 if study.source else 1e-8 * study.judge.size
    )
    weights = study.written(*at).weights
    assert_allclose(
        found(r"w\d+ = (\S+)", outcome.printed), weights, 1e-5, 1e-6 * max(abs(weights))
    )
    return study, at


@pytest.mark.parametrize(
    "link", ["data=bishop&M=9&added=0.5,1&removed=3&view=residuals", "view=test", *some_fits(30)]
)
def test_curve_fitting(run, link):
    app = Visit("curve-fitting", link)
    outcome = run(app)
    study, at = assert_the_same_fit(outcome, app)
    x, drawn = np.transpose(outcome.figures[0][f"fit, M = {at[0]}"])
    assert_allclose(drawn, study.fits.predictor(x)(*at), atol=1e-5 * max(1, *abs(drawn)))


@pytest.mark.parametrize("penalty", ["usual", "all", "slopes"])
@pytest.mark.parametrize("degree", [1, 9])
@pytest.mark.parametrize("table", ["years_as_x.csv", "small_units.csv", "constant_target.csv"])
def test_a_curve_through_a_visitors_own_table(run, table, degree, penalty):
    app = with_table("curve-fitting", table, M=degree, penalty=penalty)
    assert_the_same_fit(run(app), app)


@pytest.mark.parametrize("view", ["degrees", "sizes", "lambdas"])
def test_several_fits_side_by_side(run, view):
    app = visit("curve-fitting", view=view, M=9, more="true")
    rows = re.findall(
        r"(?m)^(.+), Train RMSE (\S+), Validation RMSE (\S+), Test RMSE (\S+)", run(app).printed
    )
    assert len(rows) == (4 if view == "degrees" else 2)
    for title, *errors in rows:
        [shown] = re.findall(re.escape(title) + r" ([\d.]+) ([\d.]+) ([\d.]+)", text(app))
        assert [*map(float, errors)] == pytest.approx([*map(float, shown)], abs=1e-3)


@pytest.mark.parametrize(("view", "chart"), [("by_degree", "M"), ("by_lambda", "ln λ")])
def test_curves_of_errors(run, view, chart):
    app = visit("curve-fitting", data="bishop", view=view, M=9)
    table = saved_tables(app)[f"RMSE against {chart}"][0].query("series == 'test'")
    drawn = np.array(run(app).figures[0]["Test"])[:, 1]
    assert_allclose(drawn, table["RMSE"][-len(drawn) :], rtol=1e-5)


def test_tables_of_weights_and_the_data_alone(run):
    app = visit("curve-fitting", data="bishop", view="table")
    study, printed = study_of(app.showing.options, app.showing.things), run(app).printed
    for fit in (fit for table in table_columns(study) for fit in table):
        [row] = re.findall(f"(?m)^{fit.title}, (.*)", printed)
        assert_allclose(found(r"[^ ,]+", row), study.written(*fit.pinned).weights, rtol=1e-6)
    [drawn] = run(visit("curve-fitting", view="data")).figures
    assert list(drawn) == ["true curve", "training points"]


BIG = "when,size,t\n" + "".join(f"{1.7e15 + 9e6 * n},{n * n % 7}e-9,{n % 5}\n" for n in range(30))


@pytest.mark.parametrize(
    "open_page",
    [
        *(
            lambda link=link: Visit("regression", f"more=true&{link}")
            for link in (
                "tilt=0.4",
                "solved=true&ln_lambda=2",
                "data=plane&penalty=slopes&ln_lambda=1",
                "duplicate=1",
                "data=diabetes",
                "data=diabetes&features=bmi,age,sex&ln_lambda=3&duplicate=1",
            )
        ),
        lambda: with_table("regression", FLATS, more="true"),
        lambda: with_table("regression", BIG, more="true", penalty="all", solved="true"),
    ],
)
def test_regression(run, open_page):
    app = open_page()
    printed, options = run(app).printed, app.showing.options
    for name in ("train", "validation", "test"):
        [shown] = re.findall(rf"{name} (\d\S*) (\S+) (\S+)", text(app))
        [row] = re.findall(f"{name}: (.*)", printed)
        assert found(r"\d[\d.e+-]*", row) == pytest.approx(found(r"\S+", " ".join(shown)), rel=1e-3)
    if "tilt" not in app.link:
        weights = problem_of(options, app.showing.things).weights[options.position(LN_LAMBDA)]
        assert_allclose(found(r"(?m): (\S+)$", printed), weights, rtol=1e-6)


SIX = "runs=6&" + "&".join(f"optimizer_{n}={name}" for n, name in enumerate(OPTIMIZERS, 1))
FORMULAS = [
    "x^2 + 3y^2 + sin(3x)",
    "θ1^2 - 2^-θ2 + (-2)^2 θ1 θ2 / 9",
    "sigmoid(w b) + max(w, b)^2 + abs(w)^b",
    "x^(2/3) + log2(y^2 + 1) - pi x",
    "log(x) + y^2",
    "sigmoid(" * 12 + "x^(1/3) y" + ")" * 12,
    "x^2",
    "3",
]


@pytest.mark.parametrize(
    "link",
    [
        f"{SIX}&condition=9&rotation=20&beta_2=0.5&step=37",
        f"{SIX}&surface=rosenbrock&view=3d",
        "surface=curve&decay=true",
        "surface=saddle&step=0",
        "surface=minima&alpha_2=3",
        f"{SIX}&surface=line&decay=true&batch_3=7",
        "surface=classifier&step=20",
        "surface=formula&f=sqrt(y^2)%2By%2Bx^2&start=1,0",
        *(f"surface=formula&optimizer_2=adam&f={f.replace('+', '%2B')}" for f in FORMULAS),
    ],
)
def test_gradient_descent(run, link):
    app = Visit("gradient-descent", link)
    outcome, options = run(app), app.showing.options
    last = options.steps if options.step is None else options.step
    for (name, drawn), shown in zip(outcome.figures[0].items(), race.runs(options), strict=True):
        assert_allclose(np.array(drawn)[:, 1], shown.losses[: last + 1], rtol=1e-9, atol=1e-12)
        [place] = re.findall(rf"{re.escape(name)} is at \((.*)\)", outcome.printed)
        assert_allclose(found(r"[^ ,]+", place), shown.path[: last + 1][-1], rtol=1e-5, atol=1e-12)


@pytest.mark.parametrize(
    "link",
    [
        "data=spirals&frame=7",
        "data=three&model=softmax&optimizer=adam&decay=0.01&features=squares,sines",
        "data=moons&model=network&layers=3&activation=sigmoid&optimizer=nesterov&seed=2",
        "data=xor&model=network&activation=relu&decay=0.003&frame=0",
        "data=3-8&model=perceptron&frame=9",
        "data=corners&model=perceptron&features=product",
        "data=blobs&model=network&alpha=10&activation=relu",
        "model=hand&angle=20&features=squares",
        "data=blobs&model=softmax&ghost=model%3Dhand%26data%3Dblobs%26angle%3D-70&frame=1",
        "data=painted&points=0,1,0_1,1,1_2,-1,2_-1,0,0",
    ],
)
def test_boundaries(run, link):
    app = Visit("boundaries", link)
    printed = re.findall(r"error (\S+%)", run(app).printed)
    assert printed == re.findall(r"(\S+%) of the (?:training|test) points", text(app))


def test_a_visitors_names_stay_text_and_a_large_table_is_scored_as_on_the_page(run):
    names = ['=1+1 $\\x$ """', "'); import sys; sys.exit() #", "kind"]
    x, y = np.random.default_rng(0).normal(size=(2, 30_000)).round(3)
    rows = (f"{a}\t{b}\t{'_no' if a > b * b else '$a$'}" for a, b in zip(x, y, strict=True))
    app = with_table("boundaries", "\n".join(["\t".join(names), *rows]), model="softmax")
    outcome = run(app)
    printed = re.findall(r"error (\S+%)", outcome.printed)
    assert printed == re.findall(r"(\S+%) of the (?:training|test) points", text(app))
    constants = (
        getattr(node, "value", None) for node in ast.walk(ast.parse(notebook(app).script()))
    )
    assert names[1] in constants
    assert "'=1+1" in (outcome.folder / "points.csv").read_text(encoding="utf-8")[:20]


def assert_the_same_run(printed, app):
    [accuracy] = re.findall(r"Test accuracy \S+, error rate \S+", printed)
    assert accuracy in text(app)
    job = app.visitor.things[TrainingRuns].job
    assert f"Train error {job.progress.checks[-1].train.error:.1%}" in printed


@pytest.mark.parametrize(
    "link",
    [
        "examples=1000&hidden=128-64&optimizer=adam&alpha=0.001&decay=0.001",
        "examples=60000&epochs=1",
    ],
)
def test_a_finished_run_whatever_the_controls_say_now(run, link):
    app = train(Visit("train", f"more=true&{link}")).set("alpha", 10)
    assert_the_same_run(run(app).printed, app)


def test_a_paused_run_and_one_that_is_given_other_steps(run, run_alone):
    app = press(visit("train", more="true", epochs=100, examples=10_000), "Start")
    job = app.visitor.things[TrainingRuns].job
    wait_until(lambda: job.progress and job.progress.step)
    press(app, "Pause")
    time.sleep(0.2)  # for a step that was under way
    [error] = re.findall(r"Train error (\S+),", run(app.send(None)).printed)
    assert f"{error} training error" in text(app)
    shorter = run_alone(notebook(app), partial(re.sub, r"steps = \d+", "steps = 25")).printed
    assert found(r"Validation error (\S+)%", shorter) == pytest.approx(
        found(r"error rate (\S+)%", shorter), abs=4
    )


def test_a_stopped_run(run):
    app = press(visit("train", more="true", epochs=50, examples=10_000), "Start")
    job = app.visitor.things[TrainingRuns].job
    wait_until(lambda: job.progress and job.progress.step)
    press(app, "Stop")
    assert 0 < job.progress.share_done < 1
    assert_the_same_run(run(app).printed, app)


def test_a_run_that_diverged_and_one_that_has_not_begun(run):
    app = train(visit("train", examples=300, hidden="128-64", alpha=1000))
    last = app.visitor.things[TrainingRuns].job.progress.checks[-1]
    assert "Diverged" in text(app)
    printed = run(app).printed
    assert f"Train error {last.train.error:.1%}" in printed
    assert f"It diverged, so it stops after {last.step} of its 9 steps" in printed
    before = run(app := visit("train", examples=300, more="true")).printed
    assert_the_same_run(before, train(app))


def own_model():
    return press(
        train(visit("train", examples=300, hidden="32", more="true")), "Draw for this model"
    )


@pytest.mark.parametrize(
    "open_page",
    [
        lambda: visit("draw"),
        lambda: visit("draw", model="network", digit=8, turn=40, noise=0.3),
        lambda: visit("draw", model="pixels").drag("pad", [[80, 60], [220, 90], [130, 260]]),
        lambda: press(visit("draw", model="pixels", tab="step", label=8), "Take that step"),
        own_model,
    ],
)
def test_draw(run, open_page):
    app = open_page()
    printed, z = run(app).printed, seen(app.showing.options, app.showing.things).probabilities
    assert re.search(f"I read an? {z.argmax()}", text(app))
    assert f"I read the digit {z.argmax()}" in printed
    assert found(r"\d: (\S+)%", printed) == pytest.approx(100 * z, abs=0.051)


@pytest.mark.parametrize(
    ("app", "advice"),
    [
        (lambda: press(visit("draw"), "Clear"), "Draw one first"),
        (lambda: visit("boundaries", data="painted"), "Paint some first"),
        (lambda: Visit("gradient-descent", "surface=formula&f=log(x)&start=-1,0"), "No run can"),
    ],
)
def test_with_nothing_to_save_it_says_what_to_do(app, advice):
    with pytest.raises(InputError, match=advice):
        notebook(app())


@pytest.mark.parametrize(
    "page", ["draw", "train", "boundaries", "regression", "curve-fitting", "gradient-descent"]
)
def test_each_step_has_words_and_the_data_stay_out_of_the_code(page):
    saved = notebook(visit(page))
    assert all(step.paragraphs[-1].endswith((".", "?")) for step in saved.steps)
    assert len(saved.script().split("\n")) < 300
    assert max(map(len, saved.script().split("\n"))) <= 100
    assert not re.search(r"Array|engine|# %% if", saved.script())
