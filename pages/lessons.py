"""Choose a lesson and a chapter, or make a lesson of your own."""

from functools import partial
from pathlib import Path

import streamlit as st

from classroom.editor import drafts
from classroom.lessons import library
from classroom.lessons.format import Lesson
from classroom.lessons.notes import notes
from classroom.lessons.places import Place
from classroom.notebooks import lab_address
from classroom.notebooks.labs import archive
from playgrounds.home.posters import OF_LESSONS
from ui.editor.page import editor
from ui.editor.session import link_to_the_editor, own_draft, session
from ui.editor.starting import ways_to_start
from ui.host import knows_the_visitor
from ui.markdown import as_markdown
from ui.page import open_page
from ui.site import PAGES

offer = partial(st.download_button, on_click="ignore", type="tertiary", icon=":material/download:")


def listing(draft: drafts.Draft | None, *, known: bool) -> None:
    st.title("Lessons", anchor=False)
    st.markdown(
        "Each chapter takes about five minutes: predict, then reveal. "
        "Page Down and Page Up, or a clicker, move on and back. "
        "**Start a class**, on any slide, lets the room answer from its phones."
    )
    shelf, cards = library.shelf(), st.container(key="shelf")
    for mistake in shelf.mistakes:
        st.warning(as_markdown(mistake))
    if known:
        with st.expander("Write your own lesson"):
            session().show_refusals()
            ways_to_start([*shelf.lessons.values()], draft)

    lessons = [*shelf.lessons.items(), *([(library.OWN, draft.lesson)] if draft else [])]
    across = min(len(lessons), 3)
    for first in range(0, len(lessons), across):
        for column, (name, lesson) in zip(cards.columns(across), lessons[first:], strict=False):
            with column.container(border=True, height="stretch"):
                card(name, lesson)


def card(name: str, lesson: Lesson) -> None:
    entry = PAGES["lessons"].entry()
    with st.container(horizontal=True, vertical_alignment="center"):
        if name in OF_LESSONS:
            st.html(OF_LESSONS[name].poster(), width="content")
        with st.container(gap=None):
            title = f"Yours: {lesson.title}" if name == library.OWN else lesson.title
            st.subheader(as_markdown(title), anchor=False)
            st.markdown(as_markdown(lesson.about))
    if name == library.OWN:
        with st.container(horizontal=True, vertical_alignment="center"):
            link_to_the_editor("Edit it")
            with st.popover("Delete", type="tertiary"):
                st.markdown("This deletes your lesson, and any that it has replaced, for good.")
                st.button("Delete my lesson", on_click=session().start_over, args=[drafts.delete])
        for words in [*lesson.mistakes, *lesson.remarks][:5]:
            st.warning(as_markdown(words))
    with st.container(gap="xsmall", key=f"chapters-{name}"):
        for number, chapter in enumerate(lesson.chapters, 1):
            label = as_markdown(f"{number} · {chapter.title} →")
            st.page_link(entry, label=label, query_params=Place(name, lesson, number - 1).link())
    with st.container(horizontal=True):
        about = "A page to print. Notes never show on a slide."
        offer("The teacher’s notes", notes(lesson), f"notes-{name}.html", help=about)
        for lab in lesson.labs:
            for label, solved in [("The lab", False), ("Its solution", True)]:
                address = lab_address(lab, solved=solved)
                offer(label, partial(archive, address), Path(address).name, key=address + name)


with open_page("lessons") as showing:
    known = knows_the_visitor("lessons")
    draft = own_draft() if known else None
    if not showing.options.values.get("edit") or (known and not draft):
        listing(draft, known=known)
    elif draft:
        editor(draft)
