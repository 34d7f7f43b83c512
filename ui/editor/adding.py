"""Add to my lesson: take the view on a playground as a step."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from classroom.editor.document import Document, Spot
from classroom.editor.views import View
from classroom.lessons.keys import Table
from classroom.lessons.steps import MOST_CONTROLS, MOST_PANELS
from playgrounds.own_data import is_an_upload
from stage.showing import Showing

from .labels import control_labels, panel_labels, step_label
from .session import link_to_the_editor, own_draft, session

NEW, INSTEAD, REVEAL = "A new step", "A step’s picture", "A step’s picture after Reveal"


def add_to_my_lesson(page: str, showing: Showing) -> None:
    draft, place = own_draft(), st.empty()
    chapters = draft.table["chapter"] if draft else []
    steps = {
        Spot(c, n): step
        for c, chapter in enumerate(chapters)
        for n, step in enumerate(chapter["step"])
    }
    with place.container(width=660, gap="small"):
        change = _form(View.on_stage(page, showing), steps)
    if change:
        session().change(change, anywhere=True)
        session().show_refusals()
        if not session().refusal:
            chapter, step = session().at
            place.success(f"It is step {step + 1} of chapter {chapter + 1}.", width=500)
        session().refusal = ""
    behind = showing.playground.not_in_the_link(showing.options, showing.things)
    if is_an_upload(showing.options):
        st.caption("The lesson gets a copy of the columns in use, which its readers can see.")
    elif behind and not showing.options.values.get("table"):
        st.warning(f"A step cannot carry {' or '.join(behind)}.")
    if draft or change:
        link_to_the_editor("Edit my lesson")


def _form(view: View, steps: dict[Spot, Table]) -> Callable[[Document], Spot] | None:
    """Return the change to make, once its button has been pressed."""
    use, at = _destination(view.page, steps)
    step, playground = steps[at] if at else {}, view.showing.playground
    own = step if step.get("page") == view.page else {}
    with st.form(f"add-{view.page}-{use}-{at}", border=False):
        left, right = st.columns(2)
        with left:
            panels = _some("Panels", panel_labels(playground), own, view.panels, MOST_PANELS)
        with right:
            labels = control_labels(playground)
            controls = _some("Controls", labels, own, view.controls, MOST_CONTROLS)
        words = {}
        if use == NEW:
            words["say"] = st.text_area(
                "What the class reads", placeholder="Now, or later", height=68
            )
        elif use == REVEAL:
            ask, reveal = (
                step.get("ask") or "What will happen?",
                step.get("reveal") or "Here it is.",
            )
            left, right = st.columns(2)
            words["ask"] = left.text_area("Question", str(ask), height=68)
            words["reveal"] = right.text_area("Answer", str(reveal), height=68)
        label = "Add the step" if use == NEW else "Change the step"
        if not st.form_submit_button(label, type="primary"):
            return None
    return partial(_written, replace(view, panels=panels, controls=controls), use, at, words)


def _destination(page: str, steps: dict[Spot, Table]) -> tuple[str, Spot | None]:
    here = [spot for spot, step in steps.items() if step.get("page") == page]
    uses = [NEW, *[INSTEAD] * bool(steps), *[REVEAL] * bool(here)]
    use = st.radio("Use this view as", uses, horizontal=True) if steps else NEW
    if use == NEW:
        return use, None
    spots = here if use == REVEAL else [*steps]
    labels = {s: f"Chapter {s.chapter + 1}, step {step_label(s.step, steps[s])}" for s in spots}
    usual = spots.index(session().at) if session().at in spots else len(spots) - 1
    return use, st.selectbox("Which step", spots, usual, labels.__getitem__)


def _some(
    label: str, labels: dict[str, str], step: Table, usual: list[str], most: int
) -> list[str]:
    """A step that is being changed offers what it has."""
    own = step.get(label.lower())
    chosen = (
        [name for name in map(str, own) if name in labels][:most]
        if isinstance(own, list)
        else usual
    )
    return st.multiselect(label, list(labels), chosen, labels.__getitem__, max_selections=most)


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
