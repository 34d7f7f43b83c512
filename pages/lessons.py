"""Choose a lesson and a chapter, or load a lesson of your own."""

from functools import partial
from pathlib import Path

import streamlit as st

from classroom.lessons.format import MAX_KILOBYTES, SHIPPED, read_lesson, source
from classroom.lessons.notes import notes
from classroom.lessons.places import OWN, OwnLesson, Place, lessons
from classroom.notebooks import lab_address
from classroom.notebooks.labs import archive
from engine.errors import InputError
from playgrounds.home.posters import INGREDIENTS
from ui.host import change, knows_the_visitor, visitor
from ui.markdown import as_markdown
from ui.page import open_page
from ui.site import PAGES

POSTERS = {"classify": INGREDIENTS[0], "fit": INGREDIENTS[1]}


def page() -> None:
    st.title("Lessons", anchor=False)
    st.markdown(
        "Each chapter takes about five minutes: predict, then reveal. "
        "Page Down and Page Up, or a clicker, move on and back. "
        "**Start a class**, on any slide, lets the room answer from its phones."
    )
    shelf = st.container(key="shelf")
    if knows_the_visitor("lessons"):
        with st.expander("Write your own lesson"):
            load_a_lesson()

    on_offer = lessons(visitor().things)
    for column, (name, lesson) in zip(
        shelf.columns(len(on_offer), border=True), on_offer.items(), strict=True
    ):
        with column.container(horizontal=True, vertical_alignment="center"):
            if name in POSTERS:
                st.html(POSTERS[name].poster(), width="content")
            with st.container(gap=None):
                st.subheader(
                    as_markdown(("Yours: " if name == OWN else "") + lesson.title), anchor=False
                )
                st.markdown(as_markdown(lesson.about))
        with column.container(gap="xsmall", key=f"chapters-{name}"):
            for number, chapter in enumerate(lesson.chapters, 1):
                link = Place(name, lesson, number - 1).link()
                label = as_markdown(f"{number} · {chapter.title} →")
                st.page_link(PAGES["lessons"].entry(), label=label, query_params=link)
        with column.container(horizontal=True):
            about = "A page to print. Notes never show on a slide."
            offer("The teacher’s notes", notes(lesson), f"notes-{name}.html", help=about)
            for lab in dict.fromkeys(slide.lab for slide in lesson.slides if slide.lab):
                for label, solved in [("The lab", False), ("Its solution", True)]:
                    address = lab_address(lab, solved=solved)
                    offer(label, partial(archive, address), Path(address).name, key=address + name)


offer = partial(st.download_button, on_click="ignore", type="tertiary", icon=":material/download:")


def load_a_lesson() -> None:
    st.markdown("A lesson is a text file. Download one, change it in any editor, and load it here.")
    st.download_button("Download an example", source(SHIPPED[1]), "lesson.toml", on_click="ignore")
    if file := st.file_uploader(
        f"A lesson file (TOML, up to {MAX_KILOBYTES} kB)", max_upload_size=1, key=visitor().edition
    ):
        try:
            lesson = read_lesson(file.getvalue())
            change(OwnLesson, lambda _: OwnLesson(lesson))
        except InputError as mistake:
            st.error(as_markdown(str(mistake)))


with open_page("lessons"):
    page()
