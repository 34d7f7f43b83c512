"""A visitor without a browser, who speaks Streamlit's own messages."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from stage.rendering import APOLOGY

_FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)


@dataclass
class StreamlitVisitor:
    socket: ClientConnection
    page: str = ""
    query: str = ""
    page_hash: str = ""
    widget: str = ""  # the id of the stock page's slider or canvas
    fragment: str = ""
    stops: int = 0  # of the slider
    rests_until: float = 0
    cached: set[str] = field(default_factory=set)  # large messages that a browser would keep
    errors: list[str] = field(default_factory=list)

    async def open(self, link: str) -> float:
        self.page, _, self.query = link.partition("?")
        self.page_hash = ""
        return await self._rerun()

    async def act(self, event: Any, slot: Any) -> float:
        """Give a stock page one of the stage's events, as its slider or its canvas would."""
        state = WidgetState(id=self.widget)
        if self.stops:  # the same value always means the same stop
            place = event.get("value") or str(event["trail"][-1])
            state.double_array_value.data.append(crc32(place.encode()) % self.stops)
        else:
            paths = [{"path": [["L", *point] for point in event.get("trail", [])]}]
            drawing = {"raw": {"objects": paths if "trail" in event else []}, "data": None}
            state.json_value = json.dumps({"drawing": drawing})
        return await self._rerun(state, self.fragment)

    async def _rerun(self, state: WidgetState | None = None, fragment: str = "") -> float:
        """Return the milliseconds until the server has finished answering."""
        message = BackMsg()
        request = message.rerun_script
        request.page_name, request.page_script_hash = self.page, self.page_hash
        request.query_string, request.fragment_id = self.query, fragment
        request.cached_message_hashes.extend(self.cached)
        request.widget_states.widgets.extend([state] if state else [])
        began = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        async with asyncio.timeout(120):
            while not self._finishes(ForwardMsg.FromString(await self.socket.recv(decode=False))):
                pass
        return 1000 * (time.perf_counter() - began)

    def _finishes(self, message: ForwardMsg) -> bool:
        if message.metadata.cacheable and len(self.cached) < 20:
            self.cached.add(message.hash)
        match message.WhichOneof("type"):
            case "navigation":
                self.page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "script_finished":
                return message.script_finished in _FINISHED
        element, fragment = message.delta.new_element, message.delta.fragment_id
        match element.WhichOneof("type"):
            case "alert" if APOLOGY in element.alert.body:
                self.errors.append(element.alert.body)
            case "exception":
                self.errors.append(element.exception.message)
            case "slider":
                self.widget, self.fragment = element.slider.id, fragment
                self.stops = int(element.slider.max) + 1
            case "bidi_component":
                self.widget, self.fragment = element.bidi_component.id, fragment
        return False


@asynccontextmanager
async def open_session(port: int) -> AsyncIterator[StreamlitVisitor]:
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    async with connect(
        address, max_size=None, proxy=None, open_timeout=120, ping_interval=None
    ) as socket:
        yield StreamlitVisitor(socket)


@asynccontextmanager
async def on_a_stock_page(port: int, link: str) -> AsyncIterator[StreamlitVisitor]:
    async with open_session(port) as session:
        await session.open(link)
        yield session
        if session.errors:
            raise RuntimeError(f"{link}: {session.errors[0]}")
