"""A widget for each key of a step. Leaving one stores it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

import streamlit as st

from classroom.answers.catalogue import own_keys, ways_for
from classroom.answers.votes import MOST_CHOICES
from classroom.editor.document import Document, Spot, settings_as_text, settings_from_text
from classroom.editor.pictures import shrunk
from classroom.lessons.places import Place
from classroom.lessons.steps import MOST_CONTROLS, MOST_PANELS
from classroom.notebooks import LABS
from engine.pictures.opening import MAX_MEGABYTES
from playgrounds import WITH_HOME

from ..site import PAGES
from ..uploads.queues import for_pictures
from ..uploads.widgets import Intake
from .labels import control_labels, panel_labels, setting_labels
from .session import refuse, session

_MARKDOWN = "It takes \\*\\*bold\\*\\*, lists, tables, and mathematics between \\$ signs."
_KINDS = {
    "vote": "Vote",
    "line": "Place a line",
    "sketch": "Sketch a curve",
    "sample": "Take a sample",
    "digit": "Draw a digit",
    "goal": "Chase a goal",
}
_NUMBERS = {
    "digit": "The digit that everybody draws, if not all ten",
    "target": "The most steps that need no hint",
    "validation": "Validation points",
}


@dataclass(frozen=True)
class Fields:
    """Those of one section of the file, or of one table inside it."""

    shown: Mapping[str, Any]  # the section, as it was when the widgets were drawn
    find: Callable[[Document], Any]  # the same section now
    name: str
    inside: str = ""

    def value(self, key: str) -> Any:
        inner = self.shown.get(self.inside) if self.inside else self.shown
        return inner.get(key) if isinstance(inner, Mapping) else None

    def line(self, label: str, key: str, **more: Any) -> None:
        st.text_input(label, str(self.value(key) or ""), **self._stores(key, str.strip), **more)

    def words(self, label: str, key: str, **more: Any) -> None:
        text, stores = str(self.value(key) or "").strip(), self._stores(key, str.strip)
        st.text_area(label, text, height="content", **stores, **more)

    def lines(self, label: str, key: str) -> None:
        stores = self._stores(key, lambda text: [*filter(None, map(str.strip, text.split("\n")))])
        st.text_area(label, "\n".join(self._listed(key)), height="content", **stores)

    def settings(self, label: str, key: str) -> None:
        text, stores = settings_as_text(self.value(key)), self._stores(key, settings_from_text)
        st.text_input(label, text, placeholder="M = 9, data = 'bishop'", **stores)

    def some(self, label: str, key: str, labels: dict[str, str], most: int | None = None) -> None:
        chosen = [*dict.fromkeys(self._listed(key))][:most]
        labels = {name: f"{name} (not known)" for name in chosen} | labels
        stores = self._stores(key, list)
        stores["placeholder"] = "As before" if key.startswith("then") else "None"
        st.multiselect(label, [*labels], chosen, labels.__getitem__, max_selections=most, **stores)

    def one(self, label: str, key: str, labels: dict[str, str]) -> None:
        chosen = str(self.value(key) or "")
        labels = labels | ({} if chosen in labels else {chosen: f"{chosen} (not known)"})
        stores = self._stores(key, str)
        st.selectbox(label, [*labels], [*labels].index(chosen), labels.__getitem__, **stores)

    def number(self, label: str, key: str) -> None:
        value = (
            self.value(key) if type(self.value(key)) is int and abs(self.value(key)) < 1e9 else None
        )
        st.number_input(label, value=value, step=1, **self._stores(key, lambda number: number))

    def _listed(self, key: str) -> list[str]:
        return [*map(str, value)] if isinstance(value := self.value(key), list) else []

    def _stores(self, key: str, read: Callable[[Any], Any]) -> dict[str, Any]:
        widget = session().key(f"{self.name}-{key}")

        def write(document: Document) -> None:
            value = read(st.session_state[widget])
            document.put(
                self.find(document), self.inside, key, value if value or value == 0 else None
            )

        def store() -> None:
            session().store(widget, write)
            if key == "kind":  # which changes other fields too
                session().filling += 1

        return {"key": widget, "on_change": store}


def step_fields(lesson: Mapping[str, Any], at: Spot, places: list[Place]) -> None:
    step = lesson["chapter"][at.chapter]["step"][at.step]
    fields = Fields(step, lambda document: document.step(at), "step")
    page = step["page"] if isinstance(step.get("page"), str) and step["page"] in WITH_HOME else ""
    words, picture, question, more = st.tabs(["Words", "Picture", "Question", "More"])
    with words:
        fields.words("What the class reads", "say", help=_MARKDOWN)
        fields.line("A formula, in LaTeX", "formula", placeholder=r"\frac{1}{2} x^2")
        fields.words("Your note, which no slide shows", "note")
    with picture:
        _view(fields, page, places[0], ("panels", "controls", "set"), "A step’s picture")
        _own_picture(fields, at)
    with question:
        fields.words("Question", "ask")
        fields.words("The answer, after Reveal", "reveal")
        _way_to_answer(step, fields, page)
        if page:
            st.markdown("**The picture after Reveal**")
            keys = ("then_panels", "then_controls", "then")
            _view(fields, page, places[-1], keys, "A step’s picture after Reveal")
    with more:
        if page:
            labels = setting_labels(WITH_HOME[page])
            fields.some("Settings that Reveal takes over from a student’s try", "keep", labels)
        fields.one("A lab to download", "lab", {"": "None"} | {name: name for name in LABS})
        _whole_step(step, at)


def _view(fields: Fields, page: str, place: Place, keys: tuple[str, str, str], use: str) -> None:
    how = f"choose **Add to my lesson**, and there **{use}**."
    if not page:
        st.markdown(f"To give it a live picture, set up a playground, {how}")
        return
    panels, controls, settings = keys
    if not fields.value("whole_page"):
        fields.some("Panels", panels, panel_labels(WITH_HOME[page]), MOST_PANELS)
        fields.some("Controls", controls, control_labels(WITH_HOME[page]), MOST_CONTROLS)
    fields.settings("Settings" if settings == "set" else "Settings that change", settings)
    if page != "home" and not place.slide.mistake:
        link = place.slide.options.but(projector=False, more="true", ghost="").link()
        st.page_link(PAGES[page].entry(), label="Open it in the playground →", query_params=link)
        st.caption(f"Set it up there, {how}")


def _own_picture(fields: Fields, at: Spot) -> None:
    def attach(picture: bytes) -> None:
        if session().at != at:  # steps may have changed places since
            refuse("You left that step before its picture was read. Choose the picture again.")
            return
        session().change(lambda d: d.write(d.step(at), {"picture": d.attach_picture(picture)}))

    key, intake = session().key("upload"), Intake("picture", for_pictures, refuse, attach)
    intake.place_for_news()
    if not fields.value("picture"):
        label = "A picture of your own (PNG or JPEG)"
        uploaded = intake.on_change(key, lambda data, name: shrunk(data))
        st.file_uploader(label, max_upload_size=MAX_MEGABYTES, key=key, on_change=uploaded)
        return
    fields.line("Its caption, which a screen reader says too", "caption")
    gone = dict.fromkeys(["picture", "caption"])
    st.button(
        "Remove your picture",
        on_click=session().change,
        args=[lambda document: document.write(document.step(at), gone)],
    )


def _way_to_answer(step: Mapping[str, Any], fields: Fields, page: str) -> None:
    answer, ways = Fields(step, fields.find, "answer", "answer"), ways_for(page)
    kinds = {"": "Aloud"} | {kind: _KINDS[kind] for kind in ways}
    answer.one("How students answer", "kind", kinds)
    if not (way := ways.get(str(answer.value("kind")))):
        return
    for key in own_keys(way):
        if key == "choices":
            answer.lines("Choices, one on each line", key)
        elif key == "right":
            answer.one(
                "The right one",
                key,
                {"": "None: it is a poll"} | {c: c for c in ascii_uppercase[:MOST_CHOICES]},
            )
        else:
            answer.number(_NUMBERS[key], key)
    answer.line("A hint, for somebody who studies alone", "hint")


def _whole_step(step: Mapping[str, Any], at: Spot) -> None:
    """A file may hold keys that have no field, misspelt ones among them."""

    def store() -> None:
        session().store(key, lambda document: document.rewrite_step(at, st.session_state[key]))
        if key not in session().unstored:
            session().filling += 1

    key = session().key(f"whole-{session().version}")
    text = Document.step_as_text(step)
    st.text_area("The whole step, as it is in the file", text, "content", key=key, on_change=store)
