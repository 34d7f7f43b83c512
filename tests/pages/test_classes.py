"""Joining, following and teaching a class."""

import csv
import re
import time

import numpy as np
import pytest
from attending import Class, all_sent, asking, progress, screen, send, senders
from visiting import Visit, author_of, buttons, parts, plain, press, refusals, text

from classroom.lessons.format import SHIPPED, read_lesson, shipped
from classroom.lessons.places import Place
from classroom.live import hall
from classroom.live.hall import HALL, Hall
from classroom.live.reach import address_for_phones
from stage.things import Browser

VOTE = asking("Vote", 2)
OWN = """format = 2
title = "Mine"
[[chapter]]
title = "=1+1"
[[chapter.step]]
say = "a"
ask = "@cmd <i>b</i>"
answer = { kind = "vote", choices = ["<img src=x>", "$x^2$"] }
reveal = "c"
"""


@pytest.mark.parametrize("name", SHIPPED)
def test_through_a_whole_lesson_a_phone_follows_and_gets_no_answer_and_no_note(name):
    lesson = shipped(name)
    room = Class(Place(name, lesson), 1)
    [phone] = room.phones
    for number, slide in enumerate(lesson.slides):
        assert plain(slide.words) in text(room.wall)
        assert plain(slide.note) in text(room.presenter)
        first = lesson.slides[number - slide.reveals]
        assert plain(first.question) in text(phone)
        assert bool(senders(phone)) == bool(slide.way and not slide.reveals)
        assert not refusals(phone) + refusals(room.wall) + refusals(room.presenter)
        assert plain(slide.note)[:30] not in all_sent(phone) + all_sent(room.wall)
        assert not (slide.reveals and plain(slide.words)[:30] in all_sent(phone))
        assert "next" not in [button["name"] for button in parts(phone, "Button")]
        while progress(room).slide == number < len(lesson.slides) - 1:
            room.press(
                next(b for b in buttons(room.presenter) if re.match("Next|Reveal|Show the a", b))
            )


def test_a_latecomer_and_a_new_tab_land_on_the_step_with_their_own_answer():
    room = Class(asking("Trend"), 1)
    [phone] = room.phones
    total = re.search(r"add up to [\d.]+", text(send(phone.set("tilt", 0.7))))[0]
    again = room.student(phone.always["key"])
    assert re.search(f"{total}.* Sent", text(again))
    assert "not sent yet" in text(again.set("tilt", 0.2))
    assert "Sent" not in text(room.student())
    assert "1 of 2 answered" in text(room.wall.send(None))
    assert "2 joined" in " ".join(buttons(room.wall))


def test_a_drawing_is_back_on_the_pad_in_a_new_tab():
    room = Class(asking("Digit"), 1)
    long = (160 + np.random.default_rng(0).normal(0, 2, (3000, 2)).cumsum(axis=0)).tolist()
    phone = send(room.phones[0].drag("pad", long))
    again = room.student(phone.always["key"])
    assert "Sent" in text(again)
    assert len(parts(again, "Pad")[0]["strokes"]) == 1
    assert parts(room.student(), "Pad")[0]["strokes"] == []


def test_a_question_that_was_passed_with_no_answers_can_still_be_asked():
    room = Class(VOTE, 1).press("Reveal").press("Show the answer").press("Back")
    assert "Sent: B" in text(send(room.phones[0], "B"))
    room.press("Reveal").press("Show the answer").press("Back")
    assert not senders(room.phones[0])


def test_the_teacher_gives_control_to_their_phone_by_typing_its_letters():
    room = Class(VOTE)
    mine, another = (screen("present", f"code={room.code}") for _ in range(2))
    letters = re.search(r"[A-Z]{4} [A-Z]{4}", text(mine))[0]
    assert "8 letters" in room.wall.send({"press": "pair", "verb": "ABC"}).reply["notice"]
    room.wall.send({"press": "pair", "verb": letters.lower()})
    assert "Reveal" in buttons(mine.send(None))
    assert "Reveal" not in buttons(another.send(None))


def test_students_roam_as_far_as_the_next_question_and_are_called_back():
    room = Class(VOTE, 1).press("Let students roam")
    [phone] = room.phones
    assert buttons(phone)["Next"]["disabled"]  # the next step's words have the answer
    assert "five times as fast" in text(press(phone, "Back"))
    room.press("Reveal").press("Show the answer")
    assert "fewest steps" in text(press(press(phone, "Next"), "Next"))
    assert "Sent" in text(send(phone))
    assert buttons(phone)["Next"]["disabled"]
    room.press("Call students back")
    assert "What happens at" in text(phone)
    assert "Next" not in buttons(phone)


def test_new_joins_are_stopped_and_those_inside_stay():
    room = Class(VOTE, 1).press("Stop new joins")
    late = room.student()
    assert "closed this class to new students" in refusals(late)[0]
    assert senders(room.student(room.phones[0].always["key"]))
    room.press("Allow new joins")
    assert senders(late.send(None))


def test_an_own_lesson_outlives_its_tab_and_its_words_stay_text_in_the_download():
    visitor = author_of(read_lesson(OWN.encode()))
    room = Class(Visit("lessons", "lesson=mine", visitor, bare=True, key="k" * 32), 2)
    assert "&lt;img src=x&gt;" in senders(room.phones[0])[0]["label"]
    send(room.phones[1], "B")
    vars(HALL).update(vars(Hall()))  # as after a restart
    assert "1 of 2 answered" in text(screen("lessons", room.wall.link, "k" * 32))
    file = press(room.presenter.send(None), "Download the answers").file
    [row] = csv.DictReader(file.decode("utf-8-sig").splitlines())
    assert (row["chapter"], row["question"]) == ("'=1+1", "'@cmd <i>b</i>")
    assert (row["student"], row["answer"]) == ("2", "B")


def test_a_teacher_resumes_their_class_and_ending_it_deletes_it():
    room = Class(VOTE, 1)
    wall = screen("lessons", "lesson=fit", room.wall.always["key"])
    press(wall, next(label for label in buttons(wall) if f"{room.code} · classify" in label))
    assert "What happens at" in text(wall)
    room.presenter.send({"press": "end", "verb": ""})
    for each in (wall, room.presenter, *room.phones):
        assert "has ended" in refusals(each.send(None))[0]
    vars(HALL).update(vars(Hall()))
    assert "There is no class" in refusals(room.student())[0]


def test_a_code_is_read_however_it_is_typed_and_a_wrong_or_old_one_gets_plain_words(monkeypatch):
    room, door = Class(VOTE), screen("join", "")
    assert "deleted on" in room.invitation
    assert "5 letters" in door.send({"press": "code", "verb": "<b>"}).reply["notice"]
    assert "There is no class AAAAA" in refusals(door.send({"press": "code", "verb": "aaaaa"}))[0]
    assert senders(
        door.send({"press": "code", "verb": f" {room.code[:2]}-{room.code[2:]} ".lower()})
    )
    later = time.time() + 86400 * hall.DAYS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    vars(HALL).update(vars(Hall()))
    assert "more than 30 days old" in refusals(room.student())[0]


@pytest.mark.parametrize(
    ("base", "outside", "reached"),
    [
        ("http://127.0.0.1:8501/", "", None),
        ("http://localhost:8501/ml/", "192.0.2.7", "http://192.0.2.7:8501/ml/"),
        ("http://[::1]/", "192.0.2.7", "http://192.0.2.7/"),
        ("http://0.0.0.0:8501/", "127.0.0.1", None),
        ("https://ml.example.edu/", "", "https://ml.example.edu/"),
    ],
)
def test_the_qr_code_has_an_address_that_the_room_can_reach_or_is_left_out(base, outside, reached):
    assert address_for_phones(Browser(base=base, outside=outside)) == reached
    wall = screen("lessons", "lesson=fit", base=base)
    wall.conversation.browser = Browser(outside=outside)
    invitation = Class(wall).invitation
    assert ("A QR code" in invitation) == bool(reached)
    assert f"{reached}join?code=" in invitation or re.search("make class|no network", invitation)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_next_that_is_sent_again_counts_once(restarted):
    room = Class(asking("Divider").moved(-1)).press("Reveal")
    wall, link, event = room.wall, room.wall.link, {"press": "next", "verb": ""}
    wall.send(event, id="lost")
    if restarted:
        vars(HALL).update(vars(Hall()))
        wall = screen("lessons", link, wall.always["key"])
    wall.link = link
    assert "Drag across the picture" in text(wall.send(event, id="lost"))
    assert progress(room).slide == asking("Divider").number


def test_a_phone_hears_of_its_own_answers_and_of_results_but_not_of_others_answers():
    room, heard = Class(asking("Sample"), 2), []
    stored = HALL.find(room.code, Browser())
    for seat in (1, 2):
        stored.for_seats[seat].listeners.add(lambda seat=seat: heard.append(seat))
        stored.for_seats[seat].listeners.add(lambda: None)  # the tab that sends
    send(room.phones[0])
    assert heard == [1]
    room.press("Reveal")
    heard.clear()
    stored.hide(1, asking("Sample").number, hidden=True)
    assert heard == [1, 2]


def test_a_phone_is_told_that_its_drawing_was_lost_only_if_it_was_not_sent():
    [phone] = Class(asking("Digit"), 1).phones
    phone.drag(phone.showing.shown[0].name, [[80, 60], [220, 60], [130, 260]])
    assert "could not keep your drawing" in phone.reply["ifLost"]
    assert send(phone).send(None).reply["ifLost"] == ""
