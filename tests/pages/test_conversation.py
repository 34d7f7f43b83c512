"""What the stage's messages do, whatever carries them."""

import json
import re

import numpy as np
import pytest
from visiting import Visit, bare, buttons, parts, press, refusals, text, visit

from playgrounds import NAMES, PLAYGROUNDS
from stage.options import parameters
from ui.site import ROOT

JUNK = [None, True, "", "x", "nan", "1e999", "\ud800", -1, 1e308, 10**400, float("nan"), [], [[]]]
JUNK += [{}, [1], [[1, "a"]], [[1e308, -1e308]], [[0.5, 0.5]] * 6000]


def names(app, *kinds):
    return [part["name"] for part in parts(app, *kinds)]


@pytest.mark.parametrize(
    ("page", "link", "panel", "setting"),
    [
        ("draw", {"digit": 1}, "pad", "model"),
        ("regression", {}, "fit", "tilt"),
        ("curve-fitting", {}, "fit", "N"),
        ("curve-fitting", {"tab": "choose"}, "error-map", "k"),
        ("gradient-descent", {"surface": "formula"}, "paths", "f"),
        ("boundaries", {"model": "hand"}, "boundary", "angle"),
        ("boundaries", {"data": "painted", "model": "softmax", "steps": 100}, "boundary", "frame"),
        ("train", {}, "confusion", "actual"),
    ],
)
def test_malformed_events_leave_a_working_page(page, link, panel, setting):
    rng, app = np.random.default_rng(0), visit(page, more="true", **link)

    def mostly(usual):
        return usual if rng.random() < 0.7 else JUNK[rng.integers(len(JUNK))]

    assert app.link != app.drag(panel, [[0.5, 1.5]]).link  # so such events do reach the page
    for junk in JUNK:
        trail = rng.random((rng.choice([1, 3]), 2)).tolist()
        gesture = {"gesture": str(rng.random()), "trail": trail, "pixel": [0.01] * 2, "done": True}
        for event in [
            junk,
            {"set": setting, "value": junk, "done": mostly(False)},
            {"set": junk, "value": "1"},
            {"press": junk, "verb": mostly("")},
            {"reset": junk},
            {"panel": panel} | {name: mostly(value) for name, value in gesture.items()},
            gesture | {"panel": panel, "trail": junk},
        ]:
            app.send(event, slot=mostly("main"))
    assert parts(app.send(None), "Chart", "Diagram", "Pad")


def test_only_what_has_changed_is_sent():
    app = visit("gradient-descent", step=9)
    first = len(app.sent)
    assert app.send(None).reply["pieces"] == []
    app.send({"set": "alpha_1", "value": "0.2", "done": False}, slot="main")
    assert list(app.reply["slots"]) == ["main"]
    assert "$picture" not in app.sent
    assert len(app.sent) < first / 5
    assert "α = 0.2" in text(app)
    assert app.link == "step=9"


def test_a_slider_asks_python_unless_every_panel_beside_it_follows_along():
    def local(app):
        return app.slots["main"]["local"]

    assert local(visit("curve-fitting")) == ["M"]
    assert local(visit("curve-fitting", more="true")) == ["M", "ln_lambda"]
    assert local(bare("curve-fitting", panels="fit,verdict", controls="M,noise")) == ["M"]
    assert local(bare("curve-fitting", panels="fit,formula", controls="M")) == []


@pytest.mark.parametrize("page", NAMES)
def test_a_panel_is_a_pure_function(page):
    """It draws the same twice, for a second visitor too, and on any stage."""
    for panel in PLAYGROUNDS[page].panels:
        first, second = (bare(page, panels=panel.name, controls="") for _ in range(2))
        assert names(first, "Panel") == [panel.name]
        assert first.reply["pieces"] == second.reply["pieces"]
        assert first.send(None).reply["pieces"] == []


@pytest.mark.parametrize("page", NAMES)
def test_every_picture_and_sentence_is_in_a_panel_that_the_manual_lists(page):
    playground = PLAYGROUNDS[page]
    tabs = playground.options.settings()["tab"].options
    for app in [visit(page), *(visit(page, tab=tab, more="true") for tab in tabs)]:
        inside = json.dumps(parts(app, "Panel"), default=str)
        assert parts(app, "Chart", "Diagram", "Text")
        for part in parts(app, "Chart", "Diagram", "Text"):
            fixed = part.get("style") in ("hint", "invitation")
            label = part["type"] == "Text" and (fixed or len(part["html"]) < 20)
            assert label or json.dumps(part, default=str) in inside
        assert set(names(app, "Panel")) <= {panel.name for panel in playground.panels}
        assert set(names(app, "Button")) <= set(playground.buttons)
    manual = (ROOT / "docs" / "stage.md").read_text("utf-8").split(f"`page={page}`")[1]
    listed = re.findall(r"`([\w-]+)`", manual.split("\n#")[0])
    assert sorted([*listed, "more"]) == sorted(
        [*(panel.name for panel in playground.panels), *playground.buttons]
    )


@pytest.mark.parametrize("page", NAMES)
def test_a_bare_stage_offers_any_setting_as_a_control(page):
    by_hand = {"points", "added", "removed", "committed", "start", "digit", "box"}
    kinds = ("Slider", "Player", "Menu", "Segments", "Pills", "Switch", "TextBox")
    for setting in PLAYGROUNDS[page].options.own_settings():
        offered = names(bare(page, controls=setting.name, ready=True), *kinds)
        assert offered == ([] if setting.name in by_hand else [setting.name])


@pytest.mark.parametrize(
    ("page", "link", "words"),
    [
        ("nowhere", {}, "needs page=, with one of draw,"),
        ("draw", {"panels": "<b>fit"}, "There is no panel “<b>fit”. Choose from pad,"),
        ("draw", {"controls": "M"}, "There is no control “M”. Choose from model,"),
        ("train", {"panels": "confusion"}, "Press Start"),
    ],
)
def test_a_bare_link_that_cannot_be_shown_says_why(page, link, words):
    [refusal] = refusals(bare(page, **link))
    assert words in refusal


def test_a_link_hides_controls_and_reset_returns_to_it():
    app = visit("curve-fitting", hide="M,data,unedit", M=9, N=30)
    assert not {"M", "data", "unedit"} & set(names(app, "Slider", "Segments", "Button"))
    app.set("N", 50).set("projector", True).reset()
    assert app.settings == {"M": "9", "N": "30", "hide": "M,data,unedit", "projector": "true"}


def test_no_button_or_tap_changes_a_hidden_setting():
    app = visit("curve-fitting", hide="M", M=12, tab="choose")
    assert press(app, "Choose for me").settings["M"] == "12"
    assert "ln_lambda" in app.settings
    assert app.drag("error-map", [[-10, 3]]).settings["M"] == "12"
    assert press(app, "The misses (1.3)").settings["M"] == "12"
    race = press(
        visit("gradient-descent", hide="alpha_1,runs", alpha_1=0.3, more="true"), "Race all six"
    )
    assert race.settings["alpha_1"] == "0.3"
    assert "runs" not in race.settings


def test_a_gesture_acts_on_the_options_as_they_were_at_the_press():
    app, trail = visit("boundaries", data="painted"), [[-2, y] for y in range(-2, 3)]
    for length in range(1, 5):
        app.drag("boundary", trail[:length], done=False, id="one")
    assert "points" not in app.settings
    assert app.drag("boundary", trail, id="one").settings["points"].count("_") == 4


def test_only_what_throws_points_away_offers_an_undo():
    app = visit("curve-fitting", added="0.5,1")
    assert not app.set("N", 10).reply["undoable"]  # a drag that ends where it began
    assert not app.set("M", 5).reply["undoable"]
    assert app.set("N", 12).reply["undoable"]
    assert press(visit("boundaries", data="painted", points="0,0,0"), "Clear").reply["undoable"]


def test_a_late_pause_is_not_taken_for_start():
    app = visit("train").send({"press": "start", "verb": "Pause"})
    assert "Start" in buttons(app)
    assert "Press Start" in text(app)


def test_a_stroke_past_the_limit_is_refused_and_the_rest_is_kept():
    app = visit("draw")
    for _ in range(5):
        app.drag("pad", [[n % 300, 100] for n in range(4500)])
    assert "holds 20,000 points" in app.reply["notice"]
    assert len(parts(app, "Pad")[0]["strokes"]) == 4


def test_options_are_frozen():
    options = visit("curve-fitting").showing.options
    with pytest.raises(AttributeError):
        options.degree = 9
    assert (options.but(degree=9).degree, options.degree) == (9, 3)
    assert {options.but(degree=9).but(degree=3)} == {options}


def test_a_bare_stage_offers_all_of_bishops_figures_and_a_link_keeps_its_hosts_parameters():
    app = press(bare("curve-fitting", controls="figures,reset", theme="dark"), "Four degrees (1.4)")
    assert "M = 9 overfits" in text(app)
    assert app.link.startswith("page=curve-fitting&controls=figures,reset&theme=dark&")
    embedded = "embed=true&embed_options=a&embed_options=b"
    assert Visit("draw", f"{embedded}&other=1").link == embedded


@pytest.mark.parametrize(
    "link", (ROOT / "tests/data/released_links.txt").read_text().split(), ids=lambda link: link[:30]
)
def test_a_released_link_opens_the_same_settings(link):
    page, _, query = link.partition("?")
    assert Visit(page, query).settings == parameters(query)
