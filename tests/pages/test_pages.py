import re

import numpy as np
import plotly.graph_objects as go
import pytest
from visiting import parts, press, refusals, text, train, visit

from classroom.pages import STAGES
from playgrounds import NAMES
from playgrounds.curve_fitting.bishop import FIGURES
from playgrounds.curve_fitting.options import CurveOptions
from stage.settings import Choice, Choices, Flag, Number, Places
from ui.site import PAGES, ROOT

GARBAGE = ["", "nan", "inf", "-1e999", "1e30", "<b>x</b>", "1,2_3", "9" * 5000, "\0", "None", "٣x"]


def assert_presentable(app):
    """No NaN in the words, and every figure is one that Plotly accepts."""
    assert not re.search(r"\b(nan|inf)\b", text(app), re.IGNORECASE)
    for chart in parts(app, "Chart"):
        go.Figure(chart["data"], chart["layout"])


def any_value(setting, rng):
    """Corners are chosen as often as the whole of the middle."""
    match setting:
        case Number():
            return setting.stops[rng.choice([0, -1, *rng.integers(len(setting.stops), size=2)])]
        case Choice():
            return rng.choice(list(setting.options))
        case Choices():
            return ",".join(option for option in setting.options if rng.random() < 0.5)
        case Flag():
            return rng.random() < 0.5
        case Places():
            count = rng.choice([0, 1, min(9, setting.most), setting.most])
            return setting.write(
                [
                    [
                        rng.choice([low, high, rng.uniform(low, high)])
                        for low, high in setting.bounds
                    ]
                    for _ in range(count)
                ]
            )
    return rng.choice(
        ["x", "5", "log(x)", "1/x", "exp(x^2 y^2)^9", "|x|", "sqrt(y)-x^9", "tan(xy)", "x^y"]
    )


def random_link(page, seed):
    rng = np.random.default_rng(seed)
    return {
        s.name: any_value(s, rng) for s in STAGES[page].options.own_settings() if rng.random() < 0.7
    }


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("page", [name for name in NAMES if name != "train"])
def test_any_settings_give_a_presentable_page(page, seed):
    app = visit(page, **random_link(page, seed))
    assert_presentable(app)
    for refusal in refusals(app):
        assert re.match(
            r"Upload or paste|This table came|Choose at least|This run could not|\d groups", refusal
        )


@pytest.mark.parametrize("page", STAGES)
def test_garbage_in_a_link_falls_back_to_the_defaults(page):
    names = [name for name in STAGES[page].options.settings() if name not in ("f", "features")]
    usual = text(visit(page))
    for garbage in GARBAGE:
        assert text(visit(page, **dict.fromkeys(names, garbage))) == usual, garbage


@pytest.mark.parametrize("page", STAGES)
def test_every_value_survives_its_link(page):
    rng = np.random.default_rng(0)
    for setting in STAGES[page].options.settings().values():
        value = setting.parse(str(any_value(setting, rng)))
        assert setting.write(setting.parse(setting.write(value))) == setting.write(value)
        assert setting.help


@pytest.mark.parametrize(
    ("page", "parameters", "phrase"),
    [
        ("draw", {}, "I read a 3"),
        ("draw", {"digit": 0, "model": "network", "tab": "evidence"}, "hidden units are active"),
        ("draw", {"model": "mine"}, "Softmax on edges gives it"),
        ("draw", {"noise": 1}, "does not look like the digits I was trained on"),
        ("curve-fitting", {"data": "bishop", "M": 3}, "Train RMSE 0.187"),
        ("curve-fitting", {"data": "bishop", "M": 9, "ln_lambda": -16.0814}, "w₄ −3.89"),
        ("curve-fitting", {"M": 15}, "XᵀX is singular"),
        ("curve-fitting", {"data": "bishop", "view": "table"}, "does not follow from its formula"),
        ("gradient-descent", {"condition": 5}, "α = 0.5 is above this bowl’s limit of 0.4"),
        ("gradient-descent", {"surface": "formula", "f": "9^9^9^9"}, "too large"),
        (
            "gradient-descent",
            {"surface": "formula", "f": "log(x)", "start": "-1,0"},
            "log needs a number above 0",
        ),
        ("regression", {"duplicate": True, "tab": "singular"}, "shortest of the best answers"),
        ("regression", {"data": "diabetes"}, "scaled using the training rows alone"),
        ("regression", {"data": "diabetes", "features": ""}, "at least one column"),
        (
            "boundaries",
            {"data": "corners", "model": "softmax", "features": "product"},
            "0.0% of the training",
        ),
        ("train", {"epochs": 100}, "Press Start"),
    ],
)
def test_a_link_shows_what_it_should(page, parameters, phrase):
    assert phrase in text(visit(page, **parameters))


@pytest.mark.parametrize("name", FIGURES)
def test_one_click_sets_up_each_of_bishops_figures(name):
    app = visit("curve-fitting", noise=0.9, ln_lambda=2)
    assert_presentable(press(app, name))
    assert app.settings["view"] == FIGURES[name][CurveOptions.view]
    assert "noise" not in app.settings


def test_the_challenge_sends_no_test_error_until_the_student_commits():
    app = visit("curve-fitting", challenge=True)
    assert "Test RMSE sealed" in text(app)
    assert not {"test", "truth"} & {
        t["name"] for chart in parts(app, "Chart") for t in chart["data"]
    }
    assert "Test RMSE 0." in text(press(app, "Commit to this M and λ"))


@pytest.mark.parametrize("method", ["validation", "folds"])
def test_choose_for_me_cures_overfitting(method):
    app = visit("curve-fitting", M=15, N=20, tab="choose", method=method)
    assert "It overfits" in text(app)
    assert "It generalises" in text(press(app, "Choose for me"))


def test_a_step_changes_this_visitors_model_alone():
    app = press(visit("draw", tab="step", label=8, alpha=0.5), "Take that step")
    assert "I read an 8" in text(app)
    assert "fewer of the 10,000" in text(app)
    assert "I read a 3" in text(visit("draw"))
    assert "I read a 3" in text(press(app, "Restore the model"))


def test_an_empty_pad_gets_an_invitation():
    words = text(press(visit("draw"), "Clear"))
    assert "Anywhere on the pad" in words
    assert "I read" not in words


def test_a_mistake_is_one_that_the_model_makes():
    words = text(press(visit("draw", model="pixels"), "One this model gets wrong"))
    assert re.search(r"I read an? (\d)", words)[1] != re.search(r"labelled (\d)", words)[1]


@pytest.mark.parametrize(
    ("parameters", "phrase"),
    [
        ({"examples": 100, "epochs": 50, "tab": "why"}, "It overfits"),
        ({"examples": 1000, "alpha": 1000, "hidden": "128-64"}, "α = 1000 is too large"),
        ({"examples": 1000, "alpha": 1000, "decay": 1, "hidden": "32"}, "Diverged"),
        (
            {"examples": 100, "epochs": 1, "hidden": "32", "tab": "landscape", "view": "3d"},
            "Network, run 1",
        ),
        ({"examples": 60_000, "epochs": 1, "hidden": "32"}, "most confident mistakes"),
    ],
)
def test_a_training_run_is_explained(parameters, phrase):
    app = train(visit("train", **parameters))
    assert phrase in text(app)
    assert_presentable(app)


def test_the_menu_has_every_playground():
    assert [*PAGES] == ["home", *NAMES, "lessons"]


def test_the_menu_names_the_run_that_is_followed_when_the_chosen_one_has_left_the_race():
    app = visit("gradient-descent", tab="step", optimizer_2="adam", runs=6, follow=5)
    app.set("runs", 2)
    [menu] = (each for each in parts(app, "Menu") if each["name"] == "follow")
    assert menu["value"] == "1"
    assert "Gradient descent, from t = 0 to 1" in text(app)


@pytest.mark.parametrize("page", NAMES)
def test_the_docs_list_every_link_parameter(page):
    section = (
        (ROOT / "docs" / "pages.md").read_text("utf-8").split(f"`/{page}`")[1].split("\n## ")[0]
    )
    listed = re.findall(r"^\| `(\w+)`", section, re.MULTILINE)
    names = [setting.name for setting in STAGES[page].options.own_settings()]
    assert {re.sub(r"\d$", "", n) for n in listed} == {re.sub(r"\d$", "", n) for n in names}
