"""The bar that carries a lesson across the real pages. Its place is in the link."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st
from markupsafe import Markup

from .. import live
from ..settings import classroom as s, link
from ..site import PAGES
from .format import SHIPPED, Chapter, Lesson, Slide, shipped

OWN = "mine"


@dataclass(frozen=True)
class Place:
    lesson: str
    chapter: Chapter
    number: int  # from 1

    @property
    def slide(self) -> Slide:
        return self.chapter.slides[self.number - 1]

    def parameters(self) -> dict[str, str]:
        own = {
            s.LESSON.name: self.lesson,
            s.CHAPTER.name: self.chapter.name,
            s.SLIDE.name: self.number,
        }
        kept = {s.PROJECTOR.name: s.PROJECTOR.value}
        return link.parameters(self.slide.page, {**kept, **self.slide.settings, **own})

    def go(self) -> None:
        live.rewind()
        st.switch_page(PAGES[self.slide.page].entry(), query_params=self.parameters())


def lessons() -> dict[str, Lesson]:
    own: dict[str, Lesson] = st.session_state.setdefault("own lesson", {})
    return {name: shipped(name) for name in SHIPPED} | own


def _route() -> tuple[list[Place], int | None]:
    """Return every place in the lesson that the link names, and which of them it points to."""
    lesson = lessons().get(s.LESSON.value) if s.LESSON.value else None
    if lesson is None:
        return [], None
    places = [
        Place(s.LESSON.value, c, n + 1) for c in lesson.chapters for n in range(len(c.slides))
    ]
    wanted = (s.CHAPTER.value or places[0].chapter.name, s.SLIDE.value)
    return places, next(
        (i for i, p in enumerate(places) if (p.chapter.name, p.number) == wanted), None
    )


def bar(on_reset: Callable[[], object] | None) -> bool:
    """Show the bar if the link names a slide on this page, and say whether it did."""
    places, i = _route()
    if i is None:
        return False
    place, slide = places[i], places[i].slide
    if link.visit().page == "lessons":  # a chapter's short link
        place.go()
    if link.visit().page != slide.page:
        return False

    # A new step begins afresh. A reveal keeps what the class drew or trained for the question.
    step = (place.lesson, i - (i > 0 and bool(places[i - 1].slide.question)))
    if on_reset and st.session_state.get("lesson step") != step:
        on_reset()
    st.session_state["lesson step"] = step

    with st.container(horizontal=True, vertical_alignment="center", key="lesson"):
        with st.container(gap="xxsmall", key="lesson-words"):
            words = Markup(
                '<div role="status"><small>{} · {} of {}</small><p>{} <b>{}</b></p></div>'
            )
            st.html(
                words.format(
                    place.chapter.title,
                    place.number,
                    len(place.chapter.slides),
                    slide.text,
                    slide.question,
                )
            )
            if slide.formula:
                st.latex(slide.formula)
        with st.container(horizontal=True, width="content", gap="xsmall"):
            if slide.note:
                st.popover("Note").html(
                    Markup("<p><b>For the teacher.</b> {}</p>").format(slide.note)
                )
            back = st.button("Back", key="back", disabled=i == 0)
            last = i + 1 == len(places)
            onward = st.button(
                "Finish" if last else "Reveal" if slide.question else "Next",
                key="next",
                type="primary",
            )
    target = ".stTabs" if "tab" in slide.settings else ""
    live.show("scroll", lambda: live.Scroll(f"{place.lesson} {i}", target))
    if onward and last:
        st.switch_page(PAGES["lessons"].entry())
    if onward or back:
        places[i + 1 if onward else i - 1].go()
    return True
