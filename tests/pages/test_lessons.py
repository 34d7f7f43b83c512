"""What a slide shows, by whichever way it is reached."""

import json
import re

import pytest
from visiting import Visit, bare, buttons, lesson, parts, plain, press, refusals, text, visit

from classroom.lessons.format import SHIPPED, shipped
from classroom.lessons.notes import notes
from stage.visitors import Visitor

SLIDES = {
    f"{name} {chapter.name} {number}": slide
    for name in SHIPPED
    for chapter in shipped(name).chapters
    for number, slide in enumerate(chapter.slides, 1)
}


def opened(place, visitor=None):
    name, chapter, number = place.split()
    return lesson(name, chapter, visitor, slide=number)


def shown(app):
    """Return all that the panels hold: their words, and their charts' labels too."""
    labels = re.findall(r'"(?:text|name)": "([^"]+)"', dumped(parts(app, "Chart")))
    return " ".join([text(app, inside="Panel"), *map(plain, labels)])


def dumped(found):
    return json.dumps(found, default=lambda array: array.tolist(), ensure_ascii=False)


def onward(app):
    [button] = [button for button in parts(app, "Button") if button["name"] == "next"]
    return press(app, button["label"])


def links(app):
    html = " ".join(part["html"] for part in parts(app, "Text"))
    found = re.findall(r'<a href="([^"]+)"[^>]*>([^<]+)', html)
    return {words: plain(link).partition("?")[::2] for link, words in found}


@pytest.mark.parametrize("place", SLIDES)
def test_a_slides_panels_bear_out_its_figures_and_its_note_stays_off_the_stage(place):
    slide, app = SLIDES[place], opened(place)
    assert not refusals(app)
    assert slide.way or [panel["name"] for panel in parts(app, "Panel")] == list(slide.panels)
    for figure in re.findall(r"\d+\.\d\d+%?|\d+\.\d%|\d+ steps", plain(slide.words)):
        assert figure in shown(app)
    assert plain(slide.note) in plain(notes(shipped(place.split()[0])))
    assert plain(slide.note)[:40] not in plain(dumped(app.pieces))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_slide_is_the_same_by_next_by_back_and_by_its_link(name):
    """The walker has drawn, trained and stepped a model of their own beforehand."""
    visitor, places = Visitor(), [place for place in SLIDES if place.startswith(name)]
    press(visit("draw", visitor, tab="step", model="pixels", label=8, alpha=1), "Take that step")
    visit("draw", visitor).drag("pad", [[20, 20], [300, 300]])
    press(press(visit("train", visitor, hidden=32, examples=100), "Start"), "Stop")
    timed = [place for place in places if "cost" in SLIDES[place].panels]
    by_link = {place: text(opened(place)) for place in places if place not in timed}
    app = opened(places[0], visitor)
    for place in places:
        assert place in timed or text(app) == by_link[place], place
        app = app if place == places[-1] else onward(app)
    for place in reversed(places[:-1]):
        press(app, "Back")
        assert place in timed or text(app) == by_link[place], place
    assert buttons(app)["Back"]["disabled"]


@pytest.mark.parametrize(
    "place", [place for place, slide in SLIDES.items() if slide.page not in ("", "home")]
)
def test_a_slide_opens_the_same_state_in_its_playground_which_has_its_panels(place):
    app = opened(place)
    page, link = links(app)["Open in the playground"]
    full = Visit(page, link, app.visitor)
    own = app.showing.options.own_settings()
    kept = [setting for setting in own if setting.name != "tab"]
    assert [full.showing.options[s] for s in kept] == [app.showing.options[s] for s in kept]
    assert links(full)["← Back to the lesson"] == ("lessons", app.link)
    known = app.showing.playground.panels
    pictures = {each.name for each in known if each.picture and each.name in SLIDES[place].panels}
    within_others = {"bars", "zero-one"}  # probabilities and log-loss show them
    assert pictures - within_others <= {panel["name"] for panel in parts(full, "Panel")}


@pytest.mark.parametrize(
    ("place", "panel", "trail", "score"),
    [
        ("classify lines 1", "boundary", [[-1, -2], [1.5, 2]], r"(\d+\.\d%)"),
        ("fit history 3", "boundary", [[-2, 1], [1, -2]], r"([\d.]+%)"),
        ("fit least-squares 1", "fit", [[0.9, 0.2], [0.9, 2]], r"add up to ([\d.]+)"),
    ],
)
def test_reveal_keeps_the_students_try_with_its_real_score_and_back_restores_it(
    place, panel, trail, score
):
    untouched = re.search(score, shown(opened(place)))[1]
    app = opened(place).drag(panel, trail)
    tried, theirs = app.link, re.search(score, shown(app))[1]
    assert theirs != untouched
    assert re.search(f"Your.{{0,60}}{theirs}", shown(onward(app)))
    assert press(app, "Back").link == tried
    assert "Your" not in shown(onward(opened(place)))


def test_an_answer_keeps_the_scores_that_the_student_dragged():
    app = onward(opened("classify loss 5").set("h_1", -2))
    assert (app.showing.options.upto, app.settings["h_1"]) == ("probabilities", "-2")
    assert "h_1" in onward(app).settings  # the next step keeps the same
    assert "h_1" not in onward(onward(onward(app))).settings


def test_an_answers_words_are_marked_once_its_picture_is_changed_and_it_can_be_put_back():
    def outdated(app):
        return any("outdated" in part["style"] for part in parts(app, "Text"))

    app = opened("fit degree 2")
    assert not outdated(app)
    assert outdated(app.set("M", 12))
    assert not outdated(press(app, "↺"))
    assert "Train RMSE 0.187" in text(app)
    assert not outdated(opened("classify loss 6").set("h_1", -2))


def test_the_network_beats_the_line_on_3_against_8_whatever_the_seed():
    for seed in range(6):
        line, network = (
            text(bare("boundaries", panels="score", data="3-8", model=model, seed=seed))
            for model in ("softmax", "network")
        )
        errors = [float(re.search(r"([\d.]+)% of test", words)[1]) for words in (line, network)]
        assert errors[1] < 0.65 * errors[0]


def test_a_link_to_no_lesson_or_to_no_such_slide_says_so_or_opens_the_first():
    assert "There is no lesson “<b>”" in refusals(lesson("<b>"))[0]
    assert "this browser has none" in refusals(lesson("mine"))[0]
    for slide in ("0", "99", "x", "-1"):
        assert lesson("fit", "degree", slide=slide).link == "lesson=fit&chapter=degree"
    assert lesson("fit", "nowhere").link == "lesson=fit&chapter=learning"
