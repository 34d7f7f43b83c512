"""A visitor without a browser, who speaks on the stage's channel."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, Protocol

from websockets.asyncio.client import ClientConnection, connect

from stage.rendering import APOLOGY

from .streamlit_visitor import open_session


class Actor(Protocol):
    rests_until: float  # before which a browser would send no message from the middle of a drag

    async def act(self, event: Any, slot: Any) -> float: ...


@dataclass
class Visitor:
    socket: ClientConnection
    page: str
    link: str
    errors: list[str] = field(default_factory=list)
    busy: bool = False  # whether its page would ask again by itself
    rests_until: float = 0

    async def act(self, event: Any, slot: Any = "main") -> float:
        """Return the milliseconds until the answer has arrived."""
        message = {"id": token_hex(6), "page": self.page, "link": self.link, "slot": slot}
        began = time.perf_counter()
        await self.socket.send(json.dumps(message | {"event": event}))
        while (text := await self.socket.recv(decode=True)).startswith('{"stale"'):
            pass
        waited = 1000 * (time.perf_counter() - began)
        self.errors += [APOLOGY] if APOLOGY in text else []
        about = without_pieces(text)
        self.link, self.busy = about.get("link", self.link), about["busy"]
        self.rests_until = time.monotonic() + about["rest"] / 1000
        return waited


def without_pieces(reply: str) -> Any:
    return json.loads("{" + reply[reply.rindex('"whole"') :])


def dial(port: int, **options: Any) -> connect:
    address = f"ws://127.0.0.1:{port}/channel"
    return connect(
        address, max_size=None, proxy=None, open_timeout=120, ping_interval=None, **options
    )


@asynccontextmanager
async def arrive(port: int, link: str) -> AsyncIterator[Visitor]:
    page, _, query = link.partition("?")
    async with dial(port) as socket:
        await socket.send(json.dumps(token_hex(16)))
        yield Visitor(socket, page, query)


@asynccontextmanager
async def on_our_page(port: int, link: str) -> AsyncIterator[Visitor]:
    """As a browser does: Streamlit runs the page while the stage is drawn."""
    async with open_session(port) as session, arrive(port, link) as visitor:
        await asyncio.gather(session.open(link), visitor.act(None))
        yield visitor
        if errors := session.errors + visitor.errors:
            raise RuntimeError(f"{link}: {errors[0]}")
