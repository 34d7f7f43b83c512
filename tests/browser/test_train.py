import re
from io import BytesIO

import numpy as np
from hands import (
    DRAWN,
    button,
    chart,
    choose,
    download,
    drag,
    on_pad,
    place,
    sees,
    settled,
    wait_for_change,
)
from playwright.sync_api import expect

LONG = "train?hidden=32&epochs=100&batch=32&alpha=0.05"


def test_a_run_survives_other_controls_and_pages_and_can_be_paused_and_stopped(visit):
    page = visit(LONG)
    button(page, "Start").click()
    curves = chart(page, "loss against epoch")
    wait_for_change(curves, curves.evaluate(DRAWN))
    choose(page, "Epochs", "5")
    page.get_by_role("link", name="Draw").click()
    sees(page, "I read a 3")
    page.get_by_role("link", name="Train").click()
    sees(page, "Running at epoch")
    button(page, "Pause").click()
    sees(page, "Paused at epoch")
    button(page, "Resume").click()
    sees(page, "Running at epoch")
    button(page, "Stop").click()
    sees(page, "Test accuracy")


def test_a_trained_model_is_examined_downloaded_and_drawn_for(visit):
    page = visit("train?epochs=1")
    button(page, "Start").click()
    matrix = chart(page, "Confusion matrix")
    settled(page)  # a tap or a stroke is by position, so the page must have stopped moving
    page.mouse.click(*place(matrix, 2, 7))
    sees(page, "labelled 7 and read as 2")
    weights = np.load(BytesIO(download(page, "Download the weights")), allow_pickle=False)
    assert weights["weights_0"].shape == (784, 10)
    button(page, "Draw for this model").click()
    sees(page, "Your model gives it")
    expect(page.locator(".st-key-pad")).to_be_in_viewport(ratio=1)
    settled(page)
    drag(page, on_pad(page, [(30, 20), (28, 90)]))
    sees(page, "I read a 1")


def test_a_run_is_told_its_wait_and_a_closed_tab_no_longer_shares_the_time(visit):
    other, page = visit(LONG), visit(f"{LONG}&optimizer=momentum")
    for each in (other, page):
        button(each, "Start").click()
    wait = page.get_by_text(
        re.compile(r"About \d+ \w+ to go. It shares the server with 1 other run")
    )
    expect(wait).to_be_in_viewport()
    other.close()
    expect(page.get_by_text("It shares the server")).to_have_count(0)


def test_a_phone_sees_how_its_run_is_going_without_scrolling(visit):
    page = visit(LONG, phone=True, viewport={"width": 375, "height": 553})
    button(page, "Start").click()
    expect(page.get_by_text("Running at epoch")).to_be_in_viewport(ratio=1)
