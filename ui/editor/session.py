"""What the editor remembers of one visit, and how its widgets change the draft."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from classroom.editor import drafts
from classroom.editor.document import Document, Spot
from classroom.lessons.format import as_a_table
from engine.errors import InputError

from ..host import browser_name
from ..markdown import as_markdown
from ..site import PAGES

UNDOS = 20


@dataclass
class Session:
    at: Spot = field(default_factory=lambda: Spot(0, 0))  # the step that is open
    version: str = ""  # of the draft, as this visit last saw it
    # In the widgets' keys. A new one fills them afresh, which would cut short what is being typed.
    filling: int = 0
    undos: list[str] = field(default_factory=list)
    seen: bytes = b""  # its file, at that version
    typing: str = ""  # the widget of the last change
    refusal: str = ""
    unstored: dict[str, str] = field(default_factory=dict)  # why, by widget

    def key(self, name: str) -> str:
        return f"{name}-editor-{self.filling}-{self.at.chapter}-{self.at.step}"

    def follow(self, draft: drafts.Draft | None) -> None:
        """Undo would throw away what another tab has done meanwhile."""
        if draft and draft.version != self.version:
            self.filling, self.undos = self.filling + 1, []
        self._note(draft)

    def _note(self, draft: drafts.Draft | None) -> None:
        self.version, self.seen = (draft.version, draft.lesson.source) if draft else ("", b"")

    def change(self, how: Callable[[Document], Spot | None], *, anywhere: bool = False) -> None:
        """`how` may return the step to open. It is for the open one, if not for `anywhere`."""
        self._edit(how, "", anywhere)
        self.filling += 1

    def store(self, widget: str, how: Callable[[Document], None]) -> None:
        """Store what a widget holds. If that is refused it stays there, to be put right."""
        filling = self.filling
        self.unstored.pop(widget, None)
        if self._edit(how, widget, False):
            return
        if filling == self.filling:
            self.unstored[widget], self.refusal = self.refusal, ""
        else:  # the widgets are about to show what another tab has written
            self.refusal += f" You gave: {st.session_state[widget]}"

    def _edit(self, how: Callable[[Document], Spot | None], widget: str, anywhere: bool) -> bool:
        before, to, seen = "", None, self.seen.decode()

        def edited(text: str) -> str:
            nonlocal before, to
            if not (anywhere or text == seen or _step(text, self.at) == _step(seen, self.at)):
                raise InputError("That step has changed in another tab, so this was not done.")
            before, to = text, how(document := Document(text))
            return document.text()

        if not self._attempt(lambda owner: drafts.change(owner, edited)):
            return False
        goes_on = widget and widget == self.typing and self.undos  # so one Undo takes it all back
        if before and not goes_on:
            self.undos = [*self.undos, before][-UNDOS:]
        self.at, self.typing = to or self.at, widget
        return True

    def undo(self) -> None:
        def earlier(text: str) -> str:
            if not self.undos:
                raise InputError("Your lesson has changed in another tab, so that is not undone.")
            return self.undos[-1]

        if self._attempt(lambda owner: drafts.change(owner, earlier)):
            self.undos.pop()
        self.filling += 1

    def start_over(self, act: Callable[[str], None]) -> None:
        if self._attempt(act):
            self.at, self.undos = Spot(0, 0), []
        self.filling += 1

    def _attempt(self, act: Callable[[str], None]) -> bool:
        """Do something to this browser's draft, and keep the reason if it is refused."""
        self.refusal = ""
        try:
            self.follow(drafts.find(browser_name()))
            act(browser_name())
            self._note(drafts.find(browser_name()))
        except InputError as refusal:
            self.refusal = str(refusal)
        return not self.refusal

    def show_refusals(self) -> None:
        """They have a place of their own, so that no widget moves and loses the focus."""
        self.unstored = {k: words for k, words in self.unstored.items() if k.endswith(self.key(""))}
        with st.container():
            for words in [self.refusal, *(f"Not stored. {w}" for w in self.unstored.values())]:
                if words:
                    st.error(as_markdown(words))


def _step(text: str, at: Spot) -> list[object]:
    chapters = as_a_table(text).get("chapter", [])[at.chapter :]
    return [*chapters[0]["step"][at.step : at.step + 1]] if chapters else []


def session() -> Session:
    kept: Session = st.session_state.setdefault("editor", Session())
    return kept


def refuse(words: str) -> None:
    session().refusal = words


def own_draft() -> drafts.Draft | None:
    try:
        return drafts.find(browser_name())
    except InputError as outage:
        st.error(as_markdown(str(outage)))
        return None


def link_to_the_editor(words: str) -> None:
    st.page_link(PAGES["lessons"].entry(), label=f"**{words} →**", query_params={"edit": "true"})
