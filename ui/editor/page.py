"""The editor: a lesson's outline, the open step's fields, and that step as a class sees it."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from classroom.editor import drafts
from classroom.editor.document import Document, Spot
from classroom.lessons.format import Lesson
from classroom.lessons.library import OWN
from classroom.lessons.places import Place
from stage.options import query

from ..host import preview
from ..markdown import as_markdown
from ..site import PAGES
from .fields import Fields, step_fields
from .labels import step_label
from .session import session

_WORDS = {"say": ""}


def editor(draft: drafts.Draft) -> None:
    session().follow(draft)
    lesson, table = draft.lesson, draft.table
    chapter = min(session().at.chapter, len(table["chapter"]) - 1)
    at = session().at = Spot(
        chapter, min(session().at.step, len(table["chapter"][chapter]["step"]) - 1)
    )
    places = _places(lesson, at)
    _top(lesson)
    with st.container(key="editor"):
        outline, fields, shown = st.columns([5, 7, 11], gap="medium")
    with outline:
        _outline(lesson, table, at)
    with fields:
        step_fields(table, at, places)
    with shown:
        _preview(places)


def download_name(lesson: Lesson) -> str:
    return (re.sub(r"\W+", "-", lesson.title.lower()).strip("-")[:40] or "lesson") + ".toml"


def _places(lesson: Lesson, at: Spot) -> list[Place]:
    """Return the step's slide, or its two."""
    slides = lesson.chapters[at.chapter].slides
    first = [n for n, slide in enumerate(slides) if not slide.reveals][at.step]
    numbers = [first, first + 1] if slides[first].question else [first]
    return [Place(OWN, lesson, at.chapter, number) for number in numbers]


def _top(lesson: Lesson) -> None:
    entry = PAGES["lessons"].entry()
    with st.container(horizontal=True, vertical_alignment="center", key="editor-top"):
        st.page_link(entry, label="← All lessons", query_params={"edit": "false"})
        st.subheader(as_markdown(lesson.title), anchor=False, width="stretch")
        st.button("Undo", on_click=session().undo, disabled=not session().undos)
        st.download_button("Download", lesson.source, download_name(lesson), on_click="ignore")
        st.page_link(entry, label="**Present it →**", query_params=Place(OWN, lesson).link())


def _outline(lesson: Lesson, table: dict[str, Any], at: Spot) -> None:
    def broken(slides: list[Any]) -> str:
        return " ⚠" if any(slide.mistake for slide in slides) else ""

    def open_step(key: str, spot: Callable[[int], Spot]) -> None:
        session().at, session().refusal = spot(st.session_state[key]), ""

    chapters = [f"{n} · {c.title}{broken(c.slides)}" for n, c in enumerate(lesson.chapters, 1)]
    # Streamlit knows an option by its words, so a menu with other words must be another widget.
    key = session().key(f"chapter{hash(tuple(chapters))}")
    st.selectbox(
        "Chapter", range(len(chapters)), at.chapter, chapters.__getitem__, key,
        on_change=open_step, args=[key, lambda number: Spot(number, 0)],
    )  # fmt: skip
    firsts = [slide for slide in lesson.chapters[at.chapter].slides if not slide.reveals]
    steps = [
        as_markdown(step_label(n, step) + broken(firsts[n : n + 1]))
        for n, step in enumerate(table["chapter"][at.chapter]["step"])
    ]
    key = session().key(f"step{hash(tuple(steps))}")
    st.radio(
        "Steps", range(len(steps)), at.step, steps.__getitem__, key,
        on_change=open_step, args=[key, partial(Spot, at.chapter)],
    )  # fmt: skip
    with st.container(horizontal=True, gap="xsmall"):
        _button("Earlier", lambda document: document.move_step(at, -1))
        _button("Later", lambda document: document.move_step(at, 1))
        _button("Duplicate", lambda document: document.add_step(document.step(at).unwrap(), at))
        _button("Remove", lambda document: document.remove_step(at))
        _button("Add a step of words", lambda document: document.add_step(_WORDS, at))
    with st.expander("Titles and chapters"):
        whole = Fields(table, lambda document: document.lesson, "lesson")
        whole.line("The lesson’s title", "title")
        whole.line("One line about it", "about")
        part = Fields(table["chapter"][at.chapter], lambda d: d.chapter(at.chapter), "chapter")
        part.line("This chapter’s title", "title")
        with st.container(horizontal=True, gap="xsmall"):
            _button("Chapter earlier", lambda document: document.move_chapter(at.chapter, -1))
            _button("Chapter later", lambda document: document.move_chapter(at.chapter, 1))
            _button("Remove the chapter", lambda document: document.remove_chapter(at.chapter))
            _button("Add a chapter", lambda document: document.add_chapter("New chapter", _WORDS))


def _button(label: str, how: Callable[[Document], Spot]) -> None:
    st.button(label, on_click=session().change, args=[how])


def _preview(places: list[Place]) -> None:
    frame, place = st.container(), places[0]
    session().show_refusals()
    if place.slide.mistake:
        st.warning(as_markdown(place.slide.mistake))
    if len(places) == 2 and st.toggle("After Reveal", key="after-reveal"):
        place = places[1]
    with frame:
        preview(f"lessons?{query(place.link())}", session().version)
