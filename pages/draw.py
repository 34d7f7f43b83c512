"""Draw a digit, and follow it through three classifiers."""

import streamlit as st

from ui import controls, live
from ui.draw import working
from ui.draw.answer import answer
from ui.draw.pad import buttons, pad
from ui.draw.script import probabilities, script
from ui.draw.state import PAD_SIZE, my_draw_state
from ui.page import run_page, title_bar
from ui.settings import draw as s, link

state = my_draw_state()
state.repaint()  # a canvas that has just been mounted is blank
# Train's button lies low on its page, and Streamlit sometimes keeps that scroll on the way here.
came_from_below = st.session_state.pop("came from below", False)


def page() -> None:
    with title_bar("Draw a digit"):
        controls.segments(s.MODEL, among=state.models)

    with controls.beside(width=PAD_SIZE) as (side, main):
        with side:
            pad(state)
            buttons(state)
        with main.container(key="prediction"):
            live.show("answer", lambda: answer(state))

    working.tabs(state)
    if came_from_below:
        live.show("scroll", lambda: live.Scroll("top", ""))
    live.offer_charts(lambda: probabilities(state))
    for thing in state.not_in_the_link():
        link.cannot_carry(thing)


run_page("draw", page, lambda: script(state), state.reset)
