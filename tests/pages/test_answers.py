"""Each way to answer: what it scores, what the wall makes of it, and how it serves one person."""

import re

import numpy as np
import pytest
from attending import Class, asking, figures, screen, send, senders, traces
from visiting import Visit, author_of, bare, parts, press, text

from classroom.answers.goals import _ordinal
from classroom.lessons.format import read_lesson
from classroom.lessons.places import Place
from engine import InputError, read_digit
from engine.digits.synthetic import styles, trace
from engine.regression.samples import Source
from stage.options import query

X = np.linspace(0, 1, 30)


def alone(kind, nth=0):
    return screen("lessons", query(asking(kind, nth).link()))


def written(digit):
    return [(2 * stroke + 50).tolist() for stroke in trace(next(iter(styles()[digit].values())))]


def draw(app, digit):
    for stroke in written(digit):
        app.drag("pad", stroke)
    return app


def test_a_vote_shows_its_tally_then_the_right_choice_and_both_askings():
    room = Class(asking("Vote", 2), 4)
    for phone, letter in zip(room.phones, "AABD", strict=True):
        send(phone, letter)
    send(room.phones[0], "B")
    assert "4 of 4 answered" in text(room.wall.send(None))
    assert "count" not in room.wall.sent
    assert re.search("sooner 1 .* slowly 2 .* ever 0 .* off 1", text(room.press("Reveal").wall))
    assert not any("✓" in text(each) for each in (room.wall, *room.phones))
    assert "slowly (yours) 2" in text(room.phones[0])
    assert "Sent: B" in text(room.press("Back").phones[0])
    room.press("Reveal")

    room.press("Ask again")
    assert "0 of 4 answered again" in text(room.wall)
    for phone, letter in zip(room.phones, "DDDC", strict=True):
        send(phone, letter)
    room.press("Reveal").press("Show the answer")
    assert "flies off ✓ 1 first 3 again Of 4 votes, 75% chose D, against 25% at first" in text(
        room.wall
    )
    assert "You chose C. The answer is D" in text(room.phones[3])


def test_lines_between_two_classes_are_scored_as_counting_would():
    room, errors = Class(asking("Divider"), 3), []
    for phone, offset in zip(room.phones, (-2.4, -0.3, 0.5), strict=True):
        send(phone.drag("boundary", [[offset, -2], [offset, 2]]))
        ones, sevens = (np.array(t["x"]) for t in parts(phone, "Chart")[0]["data"][:4:2])
        wrong = (ones > offset).sum() + (sevens < offset).sum()
        share = wrong / (len(ones) + len(sevens))
        errors.append(100 * min(share, 1 - share))
    room.press("Reveal")
    best = figures(room.wall, r"error of ([\d.]+)%. A typical one has ([\d.]+)%")
    assert best == pytest.approx(sorted(errors)[:2], abs=0.05)
    [lines], [_] = traces(room.wall, "the class"), traces(room.wall, "the machine")
    assert lines["x"][::3] == pytest.approx([-2.4, -0.3, 0.5])
    assert "place 1 of 3" in text(room.phones[int(np.argmin(errors))])


def test_lines_through_points_are_points_in_the_bowl():
    room = Class(asking("Trend"), 2)
    for phone, height in zip(room.phones, (5, 6), strict=True):
        send(phone.drag("fit", [[4.5, 4], [4.5, height]]))
    [points], cloud = traces(room.press("Reveal").wall, "train"), parts(room.wall, "Chart")[1]
    for phone, w, b in zip(room.phones, cloud["data"][0]["x"], cloud["data"][0]["y"], strict=True):
        by_hand = ((w * points["x"] + b - points["y"]) ** 2).sum()
        assert figures(phone, r"add up to ([\d.]*\d)") == pytest.approx([by_hand], rel=5e-3)


def test_a_sketch_is_scored_on_points_that_it_has_not_seen():
    room, test = Class(asking("Sketch"), 2), Source().split(10, 5).test
    first, flat = room.phones
    assert not traces(first, "truth") + traces(first, "fit") + traces(room.wall, "truth")
    assert "Have a try" in send(first).reply["notice"]
    assert "all the way across" in send(first.drag("fit", [[0, 0], [0.4, 1]])).reply["notice"]
    send(first.drag("fit", np.c_[X, np.sin(2 * np.pi * X)].tolist()))
    send(flat.drag("fit", [[1, 0], [0, 0]]))
    room.press("Reveal")
    for phone, curve in [(first, np.sin(2 * np.pi * test.x)), (flat, 0)]:
        expected = np.sqrt(np.mean((curve - test.t) ** 2))
        assert figures(phone, r"new points by ([\d.]+)") == pytest.approx([expected], abs=0.01)
    assert np.isnan(traces(room.wall, "class")[0]["y"]).sum() == 2


@pytest.mark.parametrize(("nth", "degree"), [(0, 9), (1, 1)])
def test_each_student_has_a_sample_of_their_own_and_the_wall_has_their_fits(nth, degree):
    room, x = Class(asking("Sample", nth), 12), (np.arange(100) + 0.5) / 100
    samples = [traces(send(phone), "your sample")[0] for phone in room.phones]
    assert len({sample["y"].tobytes() for sample in samples}) == 12
    fits = np.array([np.polynomial.Polynomial.fit(s["x"], s["y"], degree)(x) for s in samples])
    [mean] = traces(room.press("Reveal").wall, "their mean")
    np.testing.assert_allclose(mean["y"], fits.mean(axis=0), atol=1e-6)
    variance, bias = figures(room.wall, r"variance is ([\d.]*\d).* bias is ([\d.]*\d)")
    truth = np.sin(2 * np.pi * x)
    assert variance == pytest.approx(fits.var(axis=0).mean(), rel=0.05)
    assert bias == pytest.approx(((fits.mean(axis=0) - truth) ** 2).mean(), rel=0.05)
    assert (variance > 2 * bias) if degree == 9 else (bias > 5 * variance)


def test_the_classes_digits_are_a_test_set_without_those_that_are_hidden():
    room = Class(asking("Digit"), 10)
    asked = [int(re.search(r"Draw an? (\d)", text(phone))[1]) for phone in room.phones]
    assert sorted(asked) == [*range(10)]
    drawn = [*asked[:8], 2, 2]  # the last two get it wrong
    for phone, digit in zip(room.phones, drawn, strict=True):
        send(draw(phone, digit))
    hide = [b for b in parts(room.presenter.send(None), "Button") if b["name"] == "hide"][-1]
    room.presenter.send({"press": "hide", "verb": hide["verb"]})
    send(draw(press(room.phones[-1], "Clear"), 5))  # another drawing stays hidden
    assert "$picture" not in room.wall.send(None).sent
    words = text(room.press("Reveal").wall)
    for model, name in [("edges", "Softmax on edges"), ("network", "Neural network")]:
        read = [read_digit(written(digit), model).argmax() for digit in drawn[:9]]
        assert f"{name} {np.mean(np.equal(read, asked[:9])):.0%} right here" in words
    assert (f"{asked[8]} as 2" in words, f"{asked[9]} as" in words) == (True, False)
    assert "took it for a 2" in text(room.phones[8])


def test_the_fewest_steps_are_counted_on_the_questions_own_bowl():
    room = Class(asking("FewestSteps"), 3)
    for phone, alpha in zip(room.phones, (0.1, 0.5, 0.7), strict=True):
        send(phone.set("alpha_1", alpha).set("start", "0,0").set("condition", 1))
    room.press("Reveal")
    assert "2 of 3 runs converged. The fastest took 18 steps, with α = 0.5" in text(room.wall)
    assert [re.search("in 52|in 18|not conv", text(p))[0] for p in room.phones] == [
        "in 52",
        "in 18",
        "not conv",
    ]


def test_the_winner_on_validation_was_lucky_and_no_phone_saw_the_test_set_before():
    room, choices = Class(asking("SealedTest"), 3), [(3, ""), (13, -3.5), (1, "")]
    for phone, (M, ln_lambda) in zip(room.phones, choices, strict=True):
        send(phone.set("M", M).set("ln_lambda", ln_lambda).set("view", "test"))
        assert not traces(phone, "test") + traces(phone, "truth")
        assert "Test RMSE" not in text(phone)
    [train], [held] = traces(room.phones[0], "train"), traces(room.phones[0], "validation")
    misses = np.polynomial.Polynomial.fit(train["x"], train["y"], 3)(held["x"]) - held["y"]
    room.press("Reveal")
    pattern = r"([\d.]+) on validation, and ([\d.]+) on the test"
    assert figures(room.phones[0], pattern)[0] == pytest.approx(
        np.sqrt(np.mean(misses**2)), abs=1e-3
    )
    validation, test = figures(room.wall, pattern)
    assert test > 1.5 * validation
    assert "comes 2nd of 3" in text(room.wall)


def test_alone_a_wrong_vote_gets_a_hint_and_no_answer():
    app = send(alone("Vote", 2), "A")
    assert "It is not A. At 0.5 each overshoot" in text(app)
    assert "✓ You chose D, and that is right" in text(send(app, "D"))
    assert "flies off ✓ (yours)" in text(press(app, "Reveal"))


@pytest.mark.parametrize(
    ("kind", "poorly", "well"),
    [
        (
            "Divider",
            lambda a: a.set("offset", 2),
            lambda a: a.drag("boundary", [[-2, 2], [0.8, -2]]),
        ),
        ("Trend", lambda a: a.set("tilt", -1), lambda a: a.set("tilt", 0.85).set("lift", 0)),
        (
            "Sketch",
            lambda a: a.drag("fit", [[0, 0], [1, 0]]),
            lambda a: a.drag("fit", np.c_[X, np.sin(2 * np.pi * X)].tolist()),
        ),
        ("Digit", lambda a: draw(a, 0), lambda a: draw(press(a, "Clear"), 7)),
        ("FewestSteps", lambda a: a, lambda a: a.set("alpha_1", 0.425)),
        ("SealedTest", lambda a: a, lambda a: a.set("M", 13).set("ln_lambda", -3.5)),
    ],
)
def test_alone_a_poor_try_gets_the_hint_and_a_good_one_does_not(kind, poorly, well):
    app, hint = alone(kind), asking(kind).slide.way.hint.striptags()[:20]
    assert hint in text(send(poorly(app)))
    assert hint not in text(well(app))
    assert hint not in text(send(app))
    assert re.search("✓|All three", text(app))
    assert "on the test set." not in text(app).split("?")[-1]
    assert not senders(press(app, "Reveal"))


def test_alone_a_sample_is_set_among_made_up_classmates():
    app = press(send(alone("Sample")), "Reveal")
    assert "Yours and 29 more" in text(app)
    assert traces(app, "30 fits")


STEP = """format = 2
title = "T"
[[chapter]]
title = "C"
[[chapter.step]]
say = "a"
ask = "b"
reveal = "c"
"""
RACE = 'page = "gradient-descent"\npanels = ["paths"]\ncontrols = ["alpha_1"]\nset = { runs = 1 }\n'
FIT = 'page = "curve-fitting"\npanels = ["fit"]\n'


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('answer = "vote"', "answer must be a table"),
        ('answer = { kind = "line" }', "kind must be one of vote"),
        ('answer = { kind = "vote", choices = ["a"] }', "2 to 6 choices"),
        ('answer = { kind = "vote", choices = ["a", "b"], right = 2 }', 'from "A" to "B"'),
        ('answer = { kind = "vote", choices = ["a", "$\\theta$"] }', "eaten a backslash"),
        ('answer = { kind = "vote", choises = [] }', "“choises” is not one of"),
        (FIT + 'answer = { kind = "goal" }', "controls must be M"),
        (FIT + 'set = { data = "own" }\nanswer = { kind = "sketch" }', "your own points"),
        (FIT + 'set = { data = "bishop" }\nanswer = { kind = "sample" }', 'data = "sample"'),
        (FIT + 'then = { data = "own" }\nanswer = { kind = "sample" }', "your own points"),
        ('page = "boundaries"\npanels = ["boundary"]\nanswer = { kind = "line" }', '"hand"'),
        ('page = "draw"\npanels = ["pad"]\nanswer = { kind = "digit", digit = 10 }', "0 to 9"),
        (RACE + 'answer = { kind = "goal", target = 0 }', "target must be .* from 1 to 500"),
        ('page = "regression"\npanels = ["verdict"]\nanswer = { kind = "line" }', "include fit"),
        (FIT + 'controls = ["M"]\nanswer = { kind = "sketch" }', "M has no part"),
        (FIT + 'then = { noise = 0 }\nanswer = { kind = "sketch" }', "change the points"),
    ],
)
def test_a_mistake_in_an_answer_names_its_step(step, cause):
    with pytest.raises(InputError, match=f"step 1: .*{cause}"):
        read_lesson((STEP + step).encode())


def own(step):
    return Place("mine", read_lesson((STEP + step).encode()))


def test_a_goal_with_one_control_is_judged_among_the_choices_that_it_can_make():
    step = 'set = { N = 15, seed = 70 }\ncontrols = ["M"]\nanswer = { kind = "goal" }'
    way = own(FIT + step).slide.way
    assert [way.mark(f"M={M}", 1, 0).good for M in (1, 6)] == [False, True]


def test_a_goal_may_have_controls_that_its_panels_lack():
    step = """page = "gradient-descent"
panels = ["paths"]
controls = ["condition", "steps"]
set = { runs = 1, steps = 10 }
answer = { kind = "goal" }"""
    wall = Visit("lessons", "lesson=mine", author_of(own(step).lesson), True, key="k" * 32)
    room = Class(wall, 1)
    send(room.phones[0].set("steps", 100))
    assert traces(room.press("Reveal").wall, "converged")[0]["y"] == [52]


def test_scores_that_look_the_same_share_a_place_and_none_is_drawn_in_a_wrong_one():
    room = Class(asking("SealedTest"), 3)
    for phone, (M, ln_lambda) in zip(room.phones, [(1, ""), (1, -33), (13, "")], strict=True):
        send(phone.set("M", M).set("ln_lambda", ln_lambda))
    room.press("Reveal")
    assert [figures(phone, r"place (\d)") for phone in room.phones] == [[1], [1], [3]]
    [shown], [beyond] = traces(room.wall, "the class"), traces(room.wall, "off the chart")
    assert shown["y"] == figures(room.phones[0], r"([\d.]+) on the test")
    assert len(beyond["x"]) == 1


def test_a_line_that_has_not_been_moved_is_no_answer():
    assert "Have a try" in send(Class(asking("Divider"), 1).phones[0]).reply["notice"]


@pytest.mark.parametrize("ordinal", ["1st", "3rd", "11th", "12th", "22nd", "101st", "113th"])
def test_a_place_is_written_in_english(ordinal):
    assert _ordinal(int(ordinal[:-2])) == ordinal


def test_each_class_has_a_test_set_of_its_own_and_the_same_validation_points():
    marks = [asking("SealedTest").slide.way.mark("M=3&ln_lambda=", 1, luck) for luck in range(4)]
    assert len({mark.score for mark in marks}) > 1
    assert len({mark.detail for mark in marks}) == 1


def test_a_run_may_take_as_many_steps_as_the_target():
    def mark(target):
        way = own(RACE + f'answer = {{ kind = "goal", target = {target} }}').slide.way
        return way.mark("alpha_1=0.15", 1, 0)

    steps = mark(500).score
    assert (mark(steps).good, mark(steps - 1).good) == (True, False)


def assert_hints_begin_at(limit, marks, within):
    """The marks' scores must lie thickly about the limit."""
    assert max(mark.score for mark in marks if mark.good) == pytest.approx(limit, rel=within)
    assert min(mark.score for mark in marks if not mark.good) == pytest.approx(limit, rel=within)


def test_the_margin_for_a_line_through_points_is_the_manuals():
    way, [points] = asking("Trend").slide.way, traces(alone("Trend"), "train")
    [least] = np.polyfit(points["x"], points["y"], 1, full=True)[1]
    marks = [way.mark(f"tilt=0.85&lift={lift}", 1, 0) for lift in np.arange(0, 0.6, 0.01)]
    assert_hints_begin_at(1.15 * least, marks, 0.03)


def test_the_margin_for_a_line_between_classes_is_the_manuals():
    app, way = alone("Divider"), asking("Divider").slide.way
    angle = app.drag("boundary", [[-2, 2], [0.8, -2]]).settings["angle"]
    marks = [way.mark(f"angle={angle}&offset={c}", 1, 0) for c in np.arange(-2, 2, 0.02)]
    machine = text(bare("boundaries", panels="score", **way.options.but(model="softmax").link()))
    error = float(re.search(r"([\d.]+)% of train", machine)[1]) / 100
    assert_hints_begin_at(error + 0.03, marks, 0.2)


def test_the_margin_for_a_sketch_is_the_manuals():
    way, (train, _, test) = asking("Sketch").slide.way, Source().split(10, 5)
    fits = [np.polynomial.Polynomial.fit(train.x, train.t, M) for M in range(10)]
    least = min(np.sqrt(np.mean((fit(test.x) - test.t) ** 2)) for fit in fits)
    sine = np.sin(2 * np.pi * np.linspace(0, 1, 51))
    marks = [way.mark(str((sine + lift).tolist()), 1, 0) for lift in np.arange(0, 0.6, 0.01)]
    assert_hints_begin_at(1.25 * least, marks, 0.05)


def test_a_phone_shows_its_own_bar_among_the_classes_and_the_wall_the_middle_score():
    room = Class(asking("Trend"), 4)
    for phone, lift in zip(room.phones, (0.1, 0.5, 0.5, 2), strict=True):
        send(phone.set("tilt", 0.85).set("lift", lift))
    room.press("Reveal")
    bars = [
        re.findall(r"you(?: \+ \d)?|(?<= )\d(?= )", text(p).split(" of 4.")[1]) for p in room.phones
    ]
    assert bars == [["you", "2", "1"], *[["1", "you + 1", "1"]] * 2, ["1", "2", "you"]]
    assert figures(room.wall, r"typical one has ([\d.]*\d)") == figures(
        room.phones[1], r"add up to ([\d.]*\d)"
    )


def test_a_drawing_of_very_many_points_is_still_taken():
    [stroke], phone = written(7), Class(asking("Digit"), 1).phones[0]
    slowly = np.linspace(stroke[:-1], stroke[1:], 100, axis=1).reshape(-1, 2)
    shaky = slowly + np.random.default_rng(0).normal(0, 1, slowly.shape)
    assert "Sent." in text(send(phone.drag("pad", shaky.tolist())))
