"""Choose a lesson and a chapter, or load a lesson of your own."""

import streamlit as st

from engine.errors import InputError
from ui.figures import posters
from ui.lessons.format import MAX_KILOBYTES, SHIPPED, read_lesson, source
from ui.lessons.guide import OWN, Place, lessons
from ui.page import run_page, title_bar
from ui.site import PAGES
from ui.words import as_markdown

POSTERS = {"classify": posters.optimizer, "fit": posters.loss}


def page() -> None:
    title_bar("Lessons").markdown(
        "Each chapter takes about five minutes: predict, then reveal. "
        "Page Down and Page Up, or a clicker, move on and back."
    )
    shelf = st.container(key="shelf")
    with st.expander("Write your own lesson"):
        load_a_lesson()

    for column, (name, lesson) in zip(
        shelf.columns(len(lessons()), border=True), lessons().items(), strict=True
    ):
        if name in POSTERS:
            column.html(POSTERS[name]())
        column.subheader(as_markdown(lesson.title), anchor=False)
        column.markdown(as_markdown(lesson.about))
        with column.container(gap="xsmall"):
            for number, chapter in enumerate(lesson.chapters, 1):
                first = Place(name, chapter, 1)
                label = as_markdown(f"{number} · {chapter.title} →")
                st.page_link(
                    PAGES[first.slide.page].entry(), label=label, query_params=first.parameters()
                )


def load_a_lesson() -> None:
    st.markdown("A lesson is a text file. Download one, change it in any editor, and load it here.")
    st.download_button("Download an example", source(SHIPPED[1]), "lesson.toml", on_click="ignore")
    if file := st.file_uploader(
        f"A lesson file (TOML, up to {MAX_KILOBYTES} kB)", max_upload_size=1
    ):
        try:
            st.session_state.setdefault("own lesson", {})[OWN] = read_lesson(file.getvalue())
        except InputError as mistake:
            st.error(as_markdown(str(mistake)))


run_page("lessons", page)
