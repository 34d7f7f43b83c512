"""The websocket that carries a conversation."""

import asyncio
import json
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from .conversation import Conversation, Message, Reply
from .panels import Playground
from .things import Browser
from .turns import in_turn
from .visitors import VISITORS

MAX_CHARACTERS = 300_000  # in a message
RATE, BURST = 150, 150  # messages a second, and at once. Any more have to wait
MAX_CONNECTIONS = 2000
HEARTBEAT_SECONDS = 2  # a browser that hears nothing for a few of these connects again
_CHUNK = 2**17  # bytes of a file


@dataclass
class Channel:
    pages: Mapping[str, Playground[Any]]
    origins: Collection[str] = ()  # to trust, besides the server's own
    hosts: Collection[str] = ()  # names that the server may go by. With none, any
    outside: Callable[[], str] = str  # gives its address on the network, if it listens there
    connections: int = 0

    async def serve(self, socket: WebSocket) -> None:
        if not self.welcomes(socket.headers) or self.connections >= MAX_CONNECTIONS:
            await socket.close(status.WS_1008_POLICY_VIOLATION)
            return
        self.connections += 1
        try:
            await socket.accept()
            address = socket.client.host if socket.client else ""
            browser = Browser(address=address, outside=self.outside())
            with suppress(WebSocketDisconnect):
                await socket.close(await _Line(socket).converse(self.pages, browser))
        finally:
            self.connections -= 1

    def welcomes(self, headers: Mapping[str, str]) -> bool:
        """Compare the headers, and look nothing up. Only a browser sends an Origin."""
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        try:
            name, from_host = urlsplit(f"//{host}").hostname or "", urlsplit(origin).netloc
        except ValueError:
            return False
        if self.hosts and not any(fnmatch(name, allowed.lower()) for allowed in self.hosts):
            return False
        trusted = {trusted.lower().rstrip("/") for trusted in self.origins}
        return "origin" not in headers or origin in trusted or bool(from_host and from_host == host)


class _Refused(Exception):
    def __init__(self, code: int) -> None:
        self.code = code


class _Line:
    def __init__(self, socket: WebSocket) -> None:
        self.socket, self.loop = socket, asyncio.get_running_loop()
        self.stale = asyncio.Event()  # the visitor's things were changed from elsewhere
        self.allowance, self.heard = float(BURST), time.monotonic()

    async def converse(self, pages: Mapping[str, Playground[Any]], browser: Browser) -> int:
        """Return the code to close with. The first message is the visitor's token."""
        try:
            visitor = VISITORS.greet(await asyncio.wait_for(self._receive(), 30))
        except (_Refused, TimeoutError):
            visitor = None
        if visitor is None:
            return status.WS_1008_POLICY_VIOLATION
        conversation = Conversation(pages, visitor, self._wake, browser)
        visitor.connect(self._wake)
        beating = asyncio.create_task(self._beat())
        try:
            while True:
                if (message := Message.read(await self._receive())) is None:
                    return status.WS_1008_POLICY_VIOLATION
                await self._send(await in_turn(partial(conversation.answer, message)))
        except _Refused as refused:
            return refused.code
        finally:
            beating.cancel()
            conversation.follow(None)
            visitor.disconnect(self._wake)

    async def _receive(self) -> Any:
        frame = await self.socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        text = frame.get("text") or ""
        if len(text) > MAX_CHARACTERS:
            raise _Refused(status.WS_1009_MESSAGE_TOO_BIG)
        now = time.monotonic()
        self.allowance = min(BURST, self.allowance + RATE * (now - self.heard)) - 1
        self.heard = now
        if self.allowance < 0:
            await asyncio.sleep(-self.allowance / RATE)
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise _Refused(status.WS_1008_POLICY_VIOLATION) from None

    async def _send(self, reply: Reply) -> None:
        for start in range(0, len(reply.file), _CHUNK):
            await self.socket.send_bytes(reply.file[start : start + _CHUNK])
        await self.socket.send_text(reply.text)

    def _wake(self) -> None:
        self.loop.call_soon_threadsafe(self.stale.set)

    async def _beat(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the line has closed meanwhile
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.stale.wait(), HEARTBEAT_SECONDS)
                stale = self.stale.is_set()
                self.stale.clear()
                await self.socket.send_text(json.dumps({"stale": stale}))


async def keep_tidy() -> None:
    while True:
        await asyncio.sleep(5)
        await asyncio.to_thread(VISITORS.tidy)
