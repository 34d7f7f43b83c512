"""What the editor remembers of one visit, and how its widgets change the draft."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st

from classroom.editor import drafts
from classroom.editor.document import Document, Spot
from classroom.lessons.format import as_a_table
from engine.errors import InputError

from ..host import browser_name
from ..markdown import as_markdown

UNDOS = 20


@dataclass
class Session:
    at: Spot = field(default_factory=lambda: Spot(0, 0))  # the step that is open
    version: str = ""  # of the draft, as this visit last saw it
    # In the widgets' keys. A new one fills them afresh, which would cut short what is being typed.
    filling: int = 0
    undos: list[str] = field(default_factory=list)
    seen: bytes = b""  # its file, at that version
    refusal: str = ""

    def key(self, name: str) -> str:
        return f"editor-{name}-{self.filling}-{self.at.chapter}-{self.at.step}"

    def follow(self, draft: drafts.Draft | None) -> None:
        """Undo would throw away what another tab has done meanwhile."""
        if draft and draft.version != self.version:
            self.filling, self.undos = self.filling + 1, []
        self._note(draft)

    def _note(self, draft: drafts.Draft | None) -> None:
        self.version, self.seen = (draft.version, draft.lesson.source) if draft else ("", b"")

    def change(
        self,
        how: Callable[[Document], Spot | None],
        *,
        typed: str | None = None,
        anywhere: bool = False,
    ) -> None:
        """`how` may return the step to open. With `typed`, which is handed back if it is refused,
        the widgets are left as they are. Unless it may go `anywhere`, it is for the open step.
        """
        before, to, seen = "", None, self.seen.decode()

        def edited(text: str) -> str:
            nonlocal before, to
            if not (anywhere or text == seen or _step(text, self.at) == _step(seen, self.at)):
                raise InputError("That step has changed in another tab, so this was not done.")
            before, to = text, how(document := Document(text))
            return document.text()

        if self.attempt(lambda owner: drafts.change(owner, edited), refill=typed is None):
            self.undos = [*self.undos, before][-UNDOS:] if before else []
            self.at = to or self.at
        elif typed:
            self.refusal += f" You typed: {typed}"

    def undo(self) -> None:
        def earlier(text: str) -> str:
            if not self.undos:
                raise InputError("Your lesson has changed in another tab, so that is not undone.")
            return self.undos[-1]

        if self.attempt(lambda owner: drafts.change(owner, earlier)):
            self.undos.pop()

    def start_over(self, act: Callable[[str], None]) -> None:
        if self.attempt(act):
            self.at, self.undos = Spot(0, 0), []

    def attempt(self, act: Callable[[str], None], *, refill: bool = True) -> bool:
        """Do something to this browser's draft, and keep the reason if it is refused."""
        self.refusal = ""
        try:
            self.follow(drafts.find(browser_name()))
            act(browser_name())
        except InputError as refusal:
            self.refusal, refill = str(refusal), True
        with suppress(InputError):  # the page is about to say so
            self._note(drafts.find(browser_name()))
        self.filling += refill
        return not self.refusal

    def show_refusal(self) -> None:
        if self.refusal:
            st.error(as_markdown(self.refusal))


def _step(text: str, at: Spot) -> list[object]:
    chapters = as_a_table(text).get("chapter", [])[at.chapter :]
    return [*chapters[0]["step"][at.step : at.step + 1]] if chapters else []


def session() -> Session:
    kept: Session = st.session_state.setdefault("editor", Session())
    return kept


def own_draft() -> drafts.Draft | None:
    try:
        return drafts.find(browser_name())
    except InputError as outage:
        st.error(as_markdown(str(outage)))
        return None
