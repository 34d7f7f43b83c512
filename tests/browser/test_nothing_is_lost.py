"""A reload, a cut connection and a restart, on pages that were touched and pages that were not."""

import re
from pathlib import Path

import pytest
from hands import (
    button,
    chart,
    drag,
    link,
    on_pad,
    sees,
    settled,
    show_more,
    slider,
    strokes_shown,
    upload,
)
from playwright.sync_api import expect
from relay import relay_to

from benchmarks.serving import ROOT, STREAMLIT, serve

COOLING = (Path(__file__).parents[1] / "data" / "cooling.csv").read_bytes()
LESSON = b"""format = 1
title = "T"
chapter = [{ title = "Mine", step = [{ page = "home", say = "Hi" }] }]"""
SEVEN = [(80, 60), (220, 60), (130, 260)]
OUTAGE = "WebSocket|Client Error|disconnected|ERR_|Cannot send|Failed to|not responding"
LOST = "The connection is lost"


@pytest.fixture
def relay(server):
    with relay_to(server.port) as running:
        yield running


def go_to(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def fill_with_things(page):
    """From Draw: a drawing, a training run, a lesson and a table, ending on Curve fitting."""
    drag(page, on_pad(page, SEVEN))
    sees(page, "I read a 7")
    go_to(page, "Train")
    show_more(page)
    page.get_by_role("combobox", name="Training digits").select_option("300")
    page.get_by_role("combobox", name="Hypothesis class").select_option("32")
    button(page, "Start").click()
    sees(page, "Test accuracy")
    go_to(page, "Lessons")
    page.get_by_text("Write your own lesson").click()
    upload(page, "a.toml", LESSON)
    sees(page, "1 · Mine")
    go_to(page, "Curve fitting")
    sees(page, "Raise the degree")
    show_more(page)
    page.get_by_text("Your data").click()
    sees(page, "Or paste from a spreadsheet")
    upload(page, "cooling.csv", COOLING)
    sees(page, "Train RMSE")
    settled(page)


def assert_all_there(page):
    expect(chart(page, "The points and the fit")).to_contain_text("temperature")
    sees(page, "cooling.csv: see or change")
    for name, words in [("Draw", "I read a 7"), ("Train", "Test accuracy"), ("Lessons", "· Mine")]:
        go_to(page, name)
        sees(page, words)
    expect(page.get_by_text("could not keep")).to_have_count(0)


def test_a_reload_and_a_cut_line_lose_nothing(visit, relay):
    page = visit("draw", at=relay.url, tolerated=OUTAGE)
    fill_with_things(page)
    page.reload()
    assert_all_there(page)
    go_to(page, "Curve fitting")
    settled(page)
    relay.cut()
    expect(page.get_by_text(LOST)).to_be_in_viewport()
    relay.mend()
    expect(page.get_by_text(LOST)).to_have_count(0)
    assert_all_there(page)


def test_what_is_done_while_the_line_is_cut_arrives_afterwards(visit, relay):
    pad, fit = (
        visit(a, at=relay.url, tolerated=OUTAGE) for a in ("stage?page=draw", "curve-fitting")
    )
    drag(pad, on_pad(pad, SEVEN))
    sees(pad, "I read a 7")
    settled(fit)
    relay.cut()
    drag(pad, on_pad(pad, [(130, 260), (280, 260)]))
    slider(fit, "Degree M").fill("9")
    expect(pad.get_by_text(LOST)).to_be_in_viewport()
    assert strokes_shown(pad) == 2
    relay.mend()
    sees(pad, "I read a 2")
    assert strokes_shown(pad) == 2
    fit.wait_for_url(re.compile("M=9"))


def test_a_silent_line_is_noticed_and_an_action_whose_answer_was_lost_counts_once(visit, relay):
    page = visit("stage?page=draw", at=relay.url, tolerated=OUTAGE)
    for stroke in (SEVEN, [(130, 260), (280, 260)]):
        drag(page, on_pad(page, stroke))
    sees(page, "I read a 2")
    settled(page)
    relay.deafen()
    button(page, "Undo").click()
    expect(page.get_by_text(LOST)).to_be_in_viewport()
    relay.mend()
    expect(page.get_by_text(LOST)).to_have_count(0, timeout=40_000)
    settled(page)
    assert strokes_shown(page) == 1
    sees(page, "I read a 7")


def test_after_a_restart_every_page_works_unaided_and_says_what_is_gone(visit):
    addresses = [
        "draw",
        "gradient-descent?step=9&tab=step",
        "train?examples=100&hidden=32",
        "regression",
    ]
    addresses += [
        "boundaries?frame=3",
        "curve-fitting?data=own",
        "lessons?lesson=fit&chapter=degree",
    ]
    with serve() as first:
        untouched = [
            visit(a, at=first.url, tolerated=OUTAGE) for a in [*addresses, "stage?page=draw"]
        ]
        touched = visit("draw", at=first.url, tolerated=OUTAGE)
        fill_with_things(touched)
        slider(touched, "Degree M").fill("5")
        touched.wait_for_url(re.compile("M=5"))
    expect(touched.get_by_text(LOST)).to_be_visible()

    with serve(port=first.port) as second:
        gone = touched.get_by_text("could not keep")
        expect(gone).to_be_in_viewport(timeout=60_000)
        for thing in ("drawing", "training runs", "table"):
            expect(gone).to_contain_text(f"your {thing}")
        expect(touched.get_by_text("cooling.csv")).to_have_count(0)
        upload(touched, "again.csv", COOLING)
        sees(touched, "w₅")
        assert link(touched) == {"M": "5", "data": "own", "more": "true"}

        draw, descent, train, regression, boundaries, own, lesson, bare = untouched
        for page in (draw, bare):
            expect(page.get_by_role("dialog")).to_have_count(0)
            drag(page, on_pad(page, SEVEN))
            sees(page, "I read a 7")
        for page, name, words in [
            (descent, "One forward", "from t = 10 to 11"),
            (train, "Start", "Test accuracy"),
            (regression, "Let the formula finish", "no others give a smaller sum"),
            (lesson, "Reveal", "2 of 6"),
            (boundaries, "Share", "works only on this machine"),
        ]:
            button(page, name).click()
            sees(page, words)
        expect(own.locator("input[type=file]")).to_be_enabled()
        settled(own)
        upload(own, "cooling.csv", COOLING)
        sees(own, "Train RMSE")
        for page in [*untouched, touched]:
            expect(page.get_by_text("could not keep")).to_have_count(int(page is touched))
            page.close()
        assert "Traceback" not in second.log.read_text()


def test_a_run_goes_on_after_a_reload(visit):
    page = visit("train?hidden=32&epochs=100&batch=32&alpha=0.05")
    button(page, "Start").click()
    sees(page, "Running at epoch")
    page.reload()
    sees(page, "Running at epoch")


def test_another_tab_has_its_own_things(visit):
    page = visit("draw")
    drag(page, on_pad(page, SEVEN))
    sees(page, "I read a 7")
    other = page.context.new_page()
    other.goto(page.url)
    sees(other, "I read a 3")
    page.goto(page.url.replace("draw", "stage?page=draw"))
    sees(page, "I read a 7")


def test_a_duplicated_tab_gets_a_copy(visit):
    page = visit("draw")
    drag(page, on_pad(page, SEVEN))
    settled(page)
    with page.expect_popup() as opening:
        page.evaluate("void open(location.href)")
    copy = opening.value
    sees(copy, "I read a 7")
    button(copy, "Clear").click()
    sees(copy, "Anywhere on the pad")
    page.reload()
    sees(page, "I read a 7")
    expect(copy.get_by_text("could not keep")).to_have_count(0)


def test_streamlits_dialog_does_not_stop_the_pen_and_a_lost_upload_is_asked_for_again(visit, relay):
    pad, own = (visit(a, at=relay.url, tolerated=OUTAGE) for a in ("draw", "regression?data=own"))
    sees(own, "Or paste from")
    settled(own)
    relay.deafen()
    upload(own, "cooling.csv", COOLING)
    relay.cut()
    expect(own.get_by_text("Choose it again")).to_be_in_viewport()
    pad.wait_for_timeout(8000)  # by when Streamlit has opened it
    drag(pad, on_pad(pad, SEVEN))
    relay.mend()
    sees(pad, "I read a 7")


def test_a_new_streamlit_session_keeps_the_table_and_its_choices(visit):
    """Streamlit forgets a session after two minutes. Here it does so at once."""
    command = [*STREAMLIT, str(ROOT / "app.py"), "--server.disconnectedSessionTTL=0"]
    with serve(command) as server, relay_to(server.port) as relay:
        page = visit("curve-fitting?data=own", at=relay.url, tolerated=OUTAGE)
        page.get_by_role("textbox").fill("a,b\n1,2\n2,3\n3,5\n4,4\n5,7")
        page.keyboard.press("Control+Enter")
        sees(page, "Pasted table")
        upload(page, "cooling.csv", COOLING)
        sees(page, "cooling.csv: see or change")
        settled(page)
        relay.cut()
        relay.mend()
        page.wait_for_timeout(1500)
        settled(page)
        button(page, "Share").click()
        sees(page, "cannot carry your table")
        settled(page)
        expect(chart(page, "The points and the fit")).to_contain_text("temperature")
        page.close()
        assert "Traceback" not in server.log.read_text()
