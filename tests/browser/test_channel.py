"""The channel takes messages from outside, and checks them as it would a link."""

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from secrets import token_hex
from threading import Event

import pytest
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from websockets.exceptions import InvalidStatus

from benchmarks.visitor import arrive, dial
from stage import Options, Playground, Text, channel, panel
from stage.channel import MAX_CHARACTERS, Channel


def run(coroutine):
    with ThreadPoolExecutor() as thread:  # Playwright's event loop may be running in this one
        return thread.submit(asyncio.run, coroutine).result()


class Call:
    """One connection to the channel's route alone, with no network."""

    def __init__(self, line, **headers):
        self.inbox, self.outbox = asyncio.Queue(), asyncio.Queue()
        headers = [(k.encode(), v.encode()) for k, v in ({"host": "a.test:1"} | headers).items()]
        scope = {"type": "websocket", "path": "/channel", "headers": headers}
        app = Starlette(routes=[WebSocketRoute("/channel", line.serve)])
        self.inbox.put_nowait({"type": "websocket.connect"})
        self.task = asyncio.create_task(app(scope, self.inbox.get, self.outbox.put))

    def say(self, *messages):
        for message in messages:
            self.inbox.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})

    async def is_accepted(self):
        return (await self.outbox.get())["type"] == "websocket.accept"

    async def answer(self):
        while "id" not in (reply := json.loads((await self.outbox.get())["text"])):
            pass
        return reply


def asking(page):
    return {"id": token_hex(4), "page": page, "link": "", "event": None}


@pytest.mark.parametrize(
    ("headers", "welcome"),
    [
        ({}, True),
        ({"origin": "http://a.test:1"}, True),
        ({"origin": "https://A.test", "host": "a.test"}, True),
        ({"origin": "https://course.test"}, True),
        ({"origin": "http://b.test:1"}, False),
        ({"origin": "http://a.test:2"}, False),
        ({"origin": "http://a.test:1.b.test"}, False),
        ({"origin": "null"}, False),
        ({"origin": "", "host": ""}, False),
        ({"origin": "http://["}, False),
        ({"origin": "http://b.example", "host": "b.example"}, False),
    ],
)
def test_a_foreign_origin_is_refused_and_nothing_is_looked_up(monkeypatch, headers, welcome):
    lookups = []
    for name in ("getaddrinfo", "gethostbyname", "gethostname", "create_connection"):
        monkeypatch.setattr(socket, name, lambda *a, **k: lookups.append(a))

    async def call():
        line = Channel({}, origins=["https://course.test/"], hosts=["*.test"])
        return await Call(line, **headers).is_accepted()

    assert run(call()) == welcome
    assert lookups == []


def test_the_real_route_checks_the_origin_too(server):
    async def call():
        async with dial(server.port, origin="http://127.0.0.1:1"):
            pass

    with pytest.raises(InvalidStatus, match="403"):
        run(call())


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        (['"short"'], 1008),
        ([json.dumps("a" * 32), "{"], 1008),
        ([json.dumps("a" * 32), "[" * 100_000], 1008),
        ([json.dumps("a" * 32), b"bytes"], 1008),
        ([json.dumps("a" * 32), '{"id": 1}'], 1008),
        ([json.dumps("a" * 32), " " * (MAX_CHARACTERS + 1)], 1009),
    ],
    ids=range(6),
)
def test_what_is_no_message_or_too_large_closes_that_connection_alone(server, frames, code):
    async def call():
        async with arrive(server.port, "draw") as other, dial(server.port) as line:
            for frame in frames:
                await line.send(frame)
            await line.wait_closed()
            await other.act(None)
            return line.close_code, other.errors

    assert run(call()) == (code, [])


def test_messages_past_the_rate_wait_their_turn(monkeypatch):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(channel, "BURST", 5)
    monkeypatch.setattr(channel, "RATE", 1e-3)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(seconds) or sleep(0))

    async def call():
        line = Call(Channel({"home": Playground(Options)}))
        await line.is_accepted()
        line.say(token_hex(16), *(asking("home") for _ in range(7)))
        return [await line.answer() for _ in range(7)]

    assert len(run(call())) == 7
    assert [*filter(None, pauses)] == pytest.approx([1000, 2000, 3000], rel=0.05)


def test_slow_work_holds_up_nobody_else():
    released = Event()

    @panel("slow", "Slow")
    def slow(options, things):
        assert released.wait(60)
        return Text("At last")

    pages = {"home": Playground(Options), "slow": Playground(Options, slots={"a": lambda *_: slow})}

    async def hall():
        calls = [Call(Channel(pages)) for _ in range(61)]
        for call, page in zip(calls, ["slow"] * 60 + ["home"], strict=True):
            await call.is_accepted()
            call.say(token_hex(16), asking(page))
        await calls[-1].answer()
        released.set()
        return [str(await call.answer()) for call in calls[:-1]]

    assert all("At last" in reply for reply in run(hall()))
