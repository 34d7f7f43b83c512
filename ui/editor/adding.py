"""Add to my lesson: take the view on a playground as a step."""

from dataclasses import replace
from functools import partial

import streamlit as st

from classroom.editor.document import Document, Spot
from classroom.editor.views import View
from classroom.lessons.format import as_a_table
from classroom.lessons.steps import MOST_CONTROLS, MOST_PANELS
from playgrounds.own_data import is_an_upload
from stage.showing import Showing

from ..markdown import as_markdown
from ..site import PAGES
from .labels import control_labels, panel_labels, step_label
from .session import own_draft, session

NEW, INSTEAD, REVEAL = "A new step", "A step’s picture", "A step’s picture after Reveal"


def add_to_my_lesson(page: str, showing: Showing) -> None:
    usual, draft = View.on_stage(page, showing), own_draft()
    chapters = as_a_table(draft.lesson.source.decode())["chapter"] if draft else []
    steps = {
        Spot(c, n): step
        for c, chapter in enumerate(chapters)
        for n, step in enumerate(chapter["step"])
    }
    use, at = _destination(page, steps)
    step = steps.get(at, {}) if at else {}
    key = f"add-{page}-{'-'.join(usual.panels)}-{use}-{at}"
    with st.form(f"{key}-{session().filling}", border=False, width=520):
        panels, controls = panel_labels(showing.playground), control_labels(showing.playground)
        view = replace(
            usual,
            panels=_some("Panels", panels, step.get("panels"), usual.panels, MOST_PANELS),
            controls=_some(
                "Controls", controls, step.get("controls"), usual.controls, MOST_CONTROLS
            ),
        )
        words = {}
        if use == NEW:
            words = {
                "say": st.text_area("What the class reads", placeholder="You can write it later.")
            }
        elif use == REVEAL:
            words["ask"] = st.text_input(
                "Question", step.get("ask", "What do you expect to happen?")
            )
            words["reveal"] = st.text_area("Answer", step.get("reveal", "Here is what happens."))
        pressed = st.form_submit_button(
            "Add the step" if use == NEW else "Change the step", type="primary"
        )
    behind = showing.playground.not_in_the_link(showing.options, showing.things)
    if is_an_upload(showing.options):
        st.caption("The lesson gets a copy of the columns in use, which its readers can see.")
    elif behind and not showing.options.values.get("table"):
        st.warning(f"A step cannot carry {' or '.join(behind)}.")
    if pressed:
        _take(view, use, at, words)
    if draft or pressed:
        st.page_link(
            PAGES["lessons"].entry(), label="Edit my lesson →", query_params={"edit": "true"}
        )


def _destination(page: str, steps: dict[Spot, dict[str, object]]) -> tuple[str, Spot | None]:
    here = [spot for spot, step in steps.items() if step.get("page") == page]
    uses = [NEW, *[INSTEAD] * bool(steps), *[REVEAL] * bool(here)]
    use = st.radio("Use this view as", uses, horizontal=True) if steps else NEW
    if use == NEW:
        return use, None
    spots = here if use == REVEAL else [*steps]
    labels = {s: f"Chapter {s.chapter + 1}, step {step_label(s.step, steps[s])}" for s in spots}
    usual = spots.index(session().at) if session().at in spots else len(spots) - 1
    return use, st.selectbox("Which step", spots, usual, labels.__getitem__, width=520)


def _some(
    label: str, labels: dict[str, str], own: object, usual: list[str], most: int
) -> list[str]:
    chosen = [name for name in own if name in labels][:most] if isinstance(own, list) else []
    return st.multiselect(
        label, list(labels), chosen or usual, labels.__getitem__, max_selections=most
    )


def _take(view: View, use: str, at: Spot | None, words: dict[str, str]) -> None:
    session().change(partial(_written, view, use, at, words), typed="")
    if not session().refusal:
        chapter, step = session().at
        st.success(as_markdown(f"It is step {step + 1} of chapter {chapter + 1}."))
    else:
        session().show_refusal()
        session().refusal = ""


def _written(
    view: View, use: str, at: Spot | None, words: dict[str, str], document: Document
) -> Spot:
    if at is None:
        shown = view.as_a_step(document)
        title = view.showing.panels[view.panels[0]].title
        return document.add_step(shown | {"say": words["say"].strip() or f"{title}."})
    if use == REVEAL:
        document.write(document.step(at), words | view.as_a_reveal(document, at))
    else:
        view.put_in_place(document, at)
    return at
