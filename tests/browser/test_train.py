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

from playgrounds.train.jobs import AT_ONCE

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


def test_closing_a_tab_gives_its_place_to_the_next_in_the_queue(visit):
    pages = [visit(LONG) for _ in range(AT_ONCE + 1)]
    for page in pages:
        button(page, "Start").click()
        expect(button(page, "Pause")).to_be_visible()
    sees(pages[-1], "Your run starts when 1 more run ends")
    pages[0].close()
    sees(pages[-1], re.compile("Running at epoch"))
