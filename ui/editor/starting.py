"""The ways to begin a lesson of one's own: afresh, from a copy, or from a file."""

from functools import partial

import streamlit as st

from classroom.editor import drafts
from classroom.editor.document import Document
from classroom.lessons.format import MAX_MEGABYTES, Lesson, read_lesson
from engine.errors import InputError

from ..markdown import as_markdown
from ..uploads.queues import by_size
from ..uploads.widgets import Intake
from .session import link_to_the_editor, refuse, session


def ways_to_start(on_offer: list[Lesson], draft: drafts.Draft | None) -> None:
    st.markdown(
        "Set up any playground, and press **Add to my lesson**. Or begin here. Your lesson stays "
        "with this browser."
        + (" A new one takes its place, and you can bring it back." if draft else "")
    )
    with st.container(horizontal=True):
        st.button("Start an empty lesson", on_click=_begin, args=[_empty()])
        for number, lesson in enumerate(on_offer):
            label, text = as_markdown(f"Copy “{lesson.title}”"), lesson.source.decode()
            st.button(label, f"copy-{number}", on_click=_begin, args=[text])
        if draft and draft.earlier:
            label = as_markdown(f"Bring back “{draft.earlier}”")
            st.button(label, on_click=session().start_over, args=[drafts.bring_back])
    if draft:
        link_to_the_editor(f"Edit “{as_markdown(draft.lesson.title)}”")
    intake = Intake("lesson", by_size, _refuse, _load)
    st.file_uploader(
        "Or load a lesson file (TOML)",
        max_upload_size=MAX_MEGABYTES,
        key="file",
        on_change=intake.on_change("file", lambda data, name: read_lesson(data, forgiving=True)),
    )
    intake.place_for_news()
    if unfinished := st.session_state.get("unfinished"):
        st.button(
            "Load it all the same, and mend it in the editor", on_click=_begin, args=[unfinished]
        )


def _empty() -> str:
    document = Document("")
    document.add_step({"say": "Write your first words here."})
    return document.text()


def _begin(text: str) -> None:
    st.session_state.pop("unfinished", None)
    session().start_over(partial(drafts.replace, text=text))


def _refuse(words: str) -> None:
    st.session_state.pop("unfinished", None)
    refuse(words)


def _load(lesson: Lesson) -> None:
    try:
        lesson.check()
    except InputError as mistake:
        st.session_state["unfinished"] = lesson.source.decode()
        refuse(str(mistake))
    else:
        _begin(lesson.source.decode())
