"""Nothing shows or downloads a sealed test set, and there is one look at it."""

import re

import pytest
from visiting import bare, buttons, parts, press, saved_tables, text, visit, with_table

from classroom.notebooks.saving import notebook_of
from engine import InputError
from playgrounds import PLAYGROUNDS
from playgrounds.curve_fitting.bishop import FIGURES
from playgrounds.curve_fitting.options import CurveOptions

COMMIT = "Commit to this M and λ"


def assert_sealed(app):
    assert COMMIT in buttons(app)
    assert_shows_no_test(app)


def assert_shows_no_test(app):
    assert not re.search(r"Test RMSE \d", text(app))
    names = {trace["name"] for chart in parts(app, "Chart") for trace in chart["data"]}
    assert not {"test", "truth"} & names


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_does_not_open_it(name):
    app = press(visit("curve-fitting", challenge=True), name)
    assert_sealed(app)
    assert "1.254" not in app.sent


def test_nor_does_reset_or_the_switch():
    app = visit("curve-fitting").set("challenge", True).reset()
    assert_sealed(app)
    assert next(s for s in parts(app, "Switch") if s["name"] == "challenge")["disabled"]


@pytest.mark.parametrize("panel", PLAYGROUNDS["curve-fitting"].panels, ids=lambda p: p.name)
def test_nor_does_any_panel_by_itself(panel):
    assert_shows_no_test(bare("curve-fitting", panels=panel.name, challenge=True))


@pytest.mark.parametrize("tab", CurveOptions.tab.options)
def test_nor_does_any_download(tab):
    app = with_table("curve-fitting", "years_as_x.csv", challenge=True, tab=tab)
    assert_sealed(app)
    series = {name for table, _ in saved_tables(app).values() for name in table["series"]}
    assert "train" in series
    assert "test" not in series
    assert press(app, "Download predictions").file == b""
    with pytest.raises(InputError, match="commit first"):
        notebook_of(app.page, app.showing.options, app.showing.things)


def test_a_commitment_outlasts_a_restart_another_seed_and_other_training_points():
    app = press(visit("curve-fitting", challenge=True, M=5, ln_lambda=-7), COMMIT)
    [score] = re.findall(r"Test RMSE (\S+)", text(app))
    result = f"You committed to M = 5 and ln λ = −7, which scores {score}"
    assert result in text(visit("curve-fitting", **app.settings | {"M": 2}))

    other = visit("curve-fitting", **app.settings | {"seed": 6})
    assert_sealed(other)
    link = press(other, COMMIT).settings
    assert result in text(visit("curve-fitting", **link | {"seed": 5}))
    assert "have seen this test set" in text(visit("curve-fitting", **link | {"N": 11}))


def test_opening_the_teachers_link_again_gives_no_second_look():
    app = press(visit("curve-fitting", challenge=True, M=5), COMMIT)
    assert "You committed to M = 5" in text(visit("curve-fitting", app.visitor, challenge=True))


def test_switching_it_on_takes_a_test_set_that_has_not_been_on_screen():
    app = visit("curve-fitting")
    [seen] = re.findall(r"Test RMSE (\S+)", text(app))
    assert_sealed(app.set("challenge", True))
    assert seen not in text(press(app, COMMIT))


def test_only_a_fit_that_is_drawn_can_be_committed_to():
    app = visit("curve-fitting", challenge=True, view="degrees", M=7)
    assert buttons(app)[COMMIT]["disabled"]
    assert_sealed(press(app, COMMIT))


def test_linear_regression_keeps_the_seal_on_the_same_rows():
    app = with_table("curve-fitting", "years_as_x.csv", challenge=True, M=1)
    other = visit("regression", app.visitor, data="own", solved=True)
    assert "test sealed" in text(other)
    assert_shows_no_test(other)
    assert buttons(other)["Download predictions"]["disabled"]
    [score] = re.findall(r"Test RMSE (\S+)", text(press(app, COMMIT)))
    assert score in text(other.send(None))
