"""Nothing shows or downloads a sealed test set, and there is one look at it."""

import re

import pytest
from visiting import parts, press, rerun, saved_tables, text, visit, with_table

from ui.settings import curve_fitting as s
from ui.settings.presets import presets

COMMIT = "Commit to this M and λ"


def assert_sealed(app):
    assert COMMIT in [button.label for button in app.button]
    assert not re.search(r"Test RMSE \d", text(app))
    names = {trace["name"] for chart in parts(app, "Chart") for trace in chart["data"]}
    assert not {"test", "truth"} & names


@pytest.mark.parametrize("name", presets("curve-fitting"))
def test_a_figure_does_not_open_it(name):
    app = visit("curve-fitting", challenge=True)
    app.button_group(key="curve-fitting-preset").set_value(name)
    assert_sealed(rerun(app))
    assert "1.254" not in text(app)


def test_nor_does_reset_or_the_switch():
    app = press(visit("curve-fitting", challenge=True, M=9), "Reset")
    assert_sealed(app)
    app.session_state["curve-fitting-Options-panel"] = True
    assert rerun(app).toggle(key="curve-fitting-challenge").disabled


@pytest.mark.parametrize("tab", s.TAB.options)
def test_nor_does_any_download(tab):
    app = with_table("curve-fitting", "years_as_x.csv", challenge=True, tab=tab)
    assert_sealed(app)
    for table, _ in saved_tables(app, "curve-fitting").values():
        assert "test" not in set(table["series"])
    offered = {b.proto.label: b.proto.disabled for b in app.get("download_button")}
    assert offered == {"Download predictions": True, "Its numbers (CSV)": False}


def test_a_commitment_outlasts_a_reload_another_seed_and_other_training_points():
    app = press(visit("curve-fitting", challenge=True, M=5, ln_lambda=-7), COMMIT)
    [score] = re.findall(r"Test RMSE (\S+)", text(app))
    result = f"You committed to M = 5 and ln λ = −7, which scores **{score}**"
    link = dict(app.query_params)
    assert result in text(visit("curve-fitting", **link | {"M": 2}))

    other = visit("curve-fitting", **link | {"seed": 6})
    assert_sealed(other)
    link = dict(press(other, COMMIT).query_params)
    assert result in text(visit("curve-fitting", **link | {"seed": 5}))
    assert "have seen this test set" in text(visit("curve-fitting", **link | {"N": 11}))

    del app.query_params["committed"]  # as Back does
    assert result in text(rerun(app))


def test_a_shared_link_is_sealed_for_whoever_opens_it():
    app = press(visit("curve-fitting", challenge=True), COMMIT)
    app.session_state["curve-fitting-Share-panel"] = True
    assert rerun(app).code[0].value.endswith("curve-fitting?challenge=true")


def test_switching_it_on_takes_a_test_set_that_has_not_been_on_screen():
    app = visit("curve-fitting")
    [seen] = re.findall(r"Test RMSE (\S+)", text(app))
    app.session_state["curve-fitting-Options-panel"] = True
    rerun(app).toggle(key="curve-fitting-challenge").set_value(True)
    app.session_state["curve-fitting-Options-panel"] = True
    assert_sealed(rerun(app))
    assert seen not in text(press(app, COMMIT))


def test_only_a_fit_that_is_drawn_can_be_committed_to():
    app = visit("curve-fitting", challenge=True, view="degrees", M=7)
    assert next(button for button in app.button if button.label == COMMIT).disabled


def test_linear_regression_keeps_the_seal_on_the_same_rows():
    app = with_table("curve-fitting", "years_as_x.csv", challenge=True, M=1)

    def elsewhere():
        session = {key: app.session_state[key] for key in ("visit", "own table", "commitments")}
        return visit("regression", session, data="own", solved=True)

    assert "test sealed" in text(other := elsewhere())
    assert "test" not in {t["name"] for chart in parts(other, "Chart") for t in chart["data"]}
    assert other.get("download_button")[0].proto.disabled
    [score] = re.findall(r"Test RMSE (\S+)", text(press(rerun(app), COMMIT)))
    assert score in text(elsewhere())
