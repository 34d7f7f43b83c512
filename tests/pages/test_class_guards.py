"""All that a student cannot do in a class."""

import re

import numpy as np
import pytest
from attending import Class, all_sent, asking, progress, screen, send, senders
from visiting import buttons, parts, press, refusals, text

from classroom.live import codes, hall, rooms
from classroom.live.hall import HALL
from playgrounds.draw.drawing import Drawing, Sheet, Shown
from stage import rendering
from stage.things import Browser

VOTE = asking("Vote", 2)


@pytest.mark.parametrize("closing", ["Stop answers", "Reveal", "Back"])
def test_a_late_answer_is_refused_and_the_earlier_one_stands(closing):
    room = Class(VOTE, 1)
    phone = send(room.phones[0], "A")
    verb = senders(phone)[3]["verb"]
    press(room.presenter, closing)
    assert "too late" in phone.send({"press": "send", "verb": verb}).reply["notice"]
    assert [a.text for a in HALL.find(room.code, Browser()).answers_to(VOTE.number)] == ["A"]


def test_no_student_can_move_the_lesson_or_press_any_of_the_teachers_buttons():
    room = Class(asking("Digit"), 2)
    send(room.phones[1].drag("pad", [[9, 9], [99, 200]]))
    offered = [*parts(room.presenter.send(None), "Button"), *parts(room.wall, "Button")]
    presses = [{"press": b["name"], "verb": b["verb"]} for b in offered]
    key, before = room.phones[0].always["key"], progress(room)
    stranger = screen("present", f"code={room.code}", key)
    own_pass = re.search(r"data-pass=\W+(\w+)", stranger.sent)[1]
    for page, link in [
        ("join", f"code={room.code}"),
        ("lessons", room.wall.link),
        ("present", stranger.link),
    ]:
        for event in [*presses, {"press": "pair", "verb": own_pass}]:
            app = screen("join", "", key)
            app.page, app.link = page, link
            assert not app.send(event).file
            assert "Look over the drawings" not in all_sent(app)
    assert progress(room) == before
    assert len(HALL.find(room.code, Browser()).results(before.slide)) == 1
    assert screen("lessons", room.wall.link, key).page == "join"


def test_no_student_can_read_an_answer_early():
    room = Class(VOTE, 2)
    send(room.phones[1], "C")
    later = f"at={VOTE.number}&picture={VOTE.number}&alpha_1=0.6&slide=8&roam={VOTE.number + 1}"
    for roaming in (False, True):
        room.press("Let students roam") if roaming else None
        phone = screen("join", f"code={room.code}&{later}", room.phones[0].always["key"])
        assert "Converged" in text(phone.set("alpha_1", 0.6))
        assert not re.search("Diverged|✓|larger than the last|Sent|count", all_sent(phone))


def test_no_student_and_no_teacher_can_see_another_class():
    ours, theirs = Class(VOTE, 1), Class(VOTE, 2)
    for phone in theirs.phones:
        send(phone, "C")
    send(ours.phones[0], "A")
    ours.press("Reveal").press("Show the answer")
    assert re.search(r"sooner \(yours\) 1 .* ever 0", text(ours.phones[0]))
    assert senders(theirs.phones[0].send(None))
    intruder = screen("present", f"code={theirs.code}", ours.wall.always["key"])
    assert "Are you the teacher?" in text(intruder)
    assert theirs.code not in " ".join(
        buttons(screen("lessons", "lesson=fit", ours.wall.always["key"]))
    )


def test_nothing_on_the_wall_or_in_a_link_gives_control():
    room = Class(VOTE, 1, base="http://192.0.2.1:8501/")
    stored = HALL.find(room.code, Browser())
    public = room.invitation + room.wall.link + room.presenter.link + room.phones[0].sent
    for secret in (room.wall.always["key"], stored.secret, *stored.progress.passes):
        assert secret not in public


def test_guessing_is_slowed_and_the_hall_at_that_address_still_gets_in(monkeypatch):
    room, waits = Class(VOTE, 1), []
    monkeypatch.setattr(
        codes, "time", type("Clock", (), {"monotonic": lambda: 0, "sleep": waits.append})
    )
    vars(HALL)["_queue"] = codes.Queue()
    for _ in range(200):
        room.student()
    assert max(waits) == 0
    guesses = [refusals(screen("join", "code=AAAAA"))[0] for _ in range(160)]
    assert waits[-1] == pytest.approx(codes.LONGEST_WAIT, abs=0.25)
    assert ("There is no" in guesses[140], "Too many" in guesses[-1]) == (True, True)
    assert "Too many" in refusals(room.student())[0]  # or the refusal would mark a wrong code
    ticket = HALL._rooms[room.code].ticket
    assert senders(screen("join", f"code={room.code}&ticket={ticket}"))
    assert senders(room.phones[0].send(None))
    assert HALL.find(room.code, Browser(address="another"))
    monkeypatch.setattr(codes.time, "monotonic", lambda: 1)
    assert senders(room.student())


def test_classes_students_answers_and_askings_have_limits(monkeypatch):
    monkeypatch.setattr(rooms, "MOST_STUDENTS", 2)
    monkeypatch.setattr(hall, "MOST_EACH", 1)
    monkeypatch.setattr(hall, "MOST_CLASSES", 2)
    room = Class(asking("Digit"), 2)
    assert "is full" in refusals(room.student())[0]
    for n in range(500):
        room.phones[0].drag("pad", [[100 + n % 200, 100], [100, 200]])
    assert "too much ink" in send(room.phones[0]).reply["notice"]

    def refusal(key=None):
        return press(screen("lessons", "lesson=fit", key), "Start a class").reply["notice"]

    assert "End one" in refusal(room.wall.always["key"])
    assert (refusal(), refusal()) == ("", "This server holds 2 classes, and no more.")
    for _ in range(4):
        room.press("Reveal").press("Ask again")
    assert "5 times" in press(room.press("Reveal").presenter, "Ask again").reply["notice"]


@pytest.mark.parametrize("kind", ["Vote", "Divider", "Sketch", "Digit", "SealedTest", "Sample"])
def test_malformed_messages_from_a_phone_leave_the_class_working(kind):
    room, rng = Class(asking(kind), 1), np.random.default_rng(0)
    [phone], junk = room.phones, ["", "nan", "1e999", "-1", "٣", "9" * 5000, "\ud800", "<b>", "\0"]
    names = ["at", "roam", "picture", "ticket", "angle", "M", "ln_lambda", "ghost", "hide"]
    room.press("Let students roam")
    for value in junk:
        for name in names:
            phone.link = f"code={room.code}&at={asking(kind).number}&{name}={value}"
            phone.send({"press": "send", "verb": value})
        phone.link = f"code={room.code}"
        trail = rng.choice([0, 0.5, 1, -1e15, 1e300, 160], (rng.integers(1, 5), 2)).tolist()
        for panel in ("fit", "pad", "boundary"):
            phone.drag(panel, trail)
        phone.send({"press": "send", "verb": senders(phone)[0]["verb"]})
        screen("join", f"code={value}")
    assert not refusals(room.press("Call students back").press("Reveal").wall)


def test_a_phone_never_gets_another_students_picture():
    room = Class(asking("Digit"), 11)
    first, twin = room.phones[0], room.phones[10]  # they are asked for the same digit
    first.visitor.things.put(Drawing(Sheet(loaded=Shown(None, "data:,mine", ""))))
    rendering._drawn_once.cache_clear()
    assert "data:,mine" in all_sent(first.send(None))
    assert "data:,mine" not in all_sent(twin.send(None))


def test_one_connection_is_one_student():
    room = Class(VOTE, 1)
    for n in range(5):
        room.phones[0].send(None, key=f"{n:32}")
    assert "0 of 1 answered" in text(room.wall.send(None))


def test_a_hidden_students_drawing_stays_hidden_when_the_question_is_asked_again():
    room = Class(asking("Digit"), 1)
    stored, step = HALL.find(room.code, Browser()), asking("Digit").number
    send(room.phones[0].drag("pad", [[9, 9], [99, 200]]))
    stored.hide(1, step, hidden=True)
    room.press("Reveal").press("Ask again")
    send(room.phones[0].drag("pad", [[9, 9], [200, 200]]))
    assert (len(stored.answers_to(step)), len(stored.results(step))) == (1, 0)
