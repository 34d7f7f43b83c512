"""Chalkboard with short waits and little room, and with routes that let a test look inside it."""

import gc
from io import BytesIO
from threading import Event

import streamlit as st
from starlette.responses import JSONResponse
from starlette.routing import Route

from app import main
from ui.routes import middleware, routes
from ui.startup import lifespan
from ui.uploads import door

door.ARRIVALS.room, door.SWEEP_SECONDS = 2**20, 0.2
resumed = Event()


def copies(request):
    """Count the bytes and texts that have "secret" twice running, and the tables that do."""
    from engine.tables.reader import Table
    from stage.visitors import VISITORS

    VISITORS.tidy()  # as it is every five seconds
    gc.unfreeze()
    holders, word = gc.get_objects(), "secret" * int(request.query_params.get("times", 2))
    found = sum(word in held.frame.to_csv() for held in holders if type(held) is Table)
    files = [f.getvalue() for f in holders if issubclass(type(f), BytesIO) and not f.closed]
    waiting, seen = [*files, *gc.get_referents(*holders)], set()
    while waiting:
        held = waiting.pop()
        if type(held) in (str, bytes) and len(held) > len(word):
            found += (word if type(held) is str else word.encode()) in held
        elif type(held) in (dict, tuple) and not gc.is_tracked(held) and id(held) not in seen:
            seen.add(id(held))
            waiting += gc.get_referents(held)
    return JSONResponse(found)


def do(request):
    from stage import visitors
    from ui.uploads.queues import by_size

    match request.path_params["what"]:
        case "pause":
            resumed.clear()
            by_size(0).join(resumed.wait)
        case "resume":
            resumed.set()
        case "hours-pass":
            visitors.HOURS = 0
            visitors.VISITORS.tidy()
            visitors.HOURS = 3
        case "minute-passes":
            for name in [*door.ARRIVALS._files]:
                door.ARRIVALS._files[name].unclaimed_since -= 61
    return JSONResponse(len(door.ARRIVALS._files))


probes = [Route("/probe/copies", copies), Route("/probe/{what}", do)]
app = st.App(main, routes=[*probes, *routes()], middleware=middleware(), lifespan=lifespan)
