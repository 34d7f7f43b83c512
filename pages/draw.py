"""Draw a digit, and follow it through three classifiers."""

from ui import controls, live
from ui.draw import working
from ui.draw.answer import answer
from ui.draw.desk import PAD_SIZE, my_desk
from ui.draw.pad import buttons, pad
from ui.draw.script import probabilities, script
from ui.page import run_page, title_bar
from ui.settings import draw as s, link

desk = my_desk()
desk.repaint()  # a canvas that has just been mounted is blank


def page() -> None:
    with title_bar("Draw a digit"):
        controls.segments(s.MODEL, among=desk.models)

    with controls.beside(width=PAD_SIZE) as (side, main):
        with side:
            pad(desk)
            buttons(desk)
        with main.container(key="prediction"):
            live.show("answer", lambda: answer(desk))

    working.tabs(desk)
    live.offer_charts(lambda: probabilities(desk))
    for thing in desk.not_in_the_link():
        link.cannot_carry(thing)


run_page("draw", page, lambda: script(desk), desk.reset)
