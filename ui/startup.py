"""Open the teacher's browser, and load the mathematics while that is loading Streamlit."""

import asyncio
import gc
import webbrowser
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from threading import Thread

import streamlit as st
from streamlit.web.server.server_util import get_display_address, get_url
from threadpoolctl import threadpool_limits


def _load() -> None:
    import_module("ui.page")
    # The matrices are small and the visitors many, so more BLAS threads would only get in the way.
    threadpool_limits(1)
    gc.freeze()  # or each full collection would walk through all these modules again


@cache
def loading() -> Future[None]:
    return ThreadPoolExecutor(1).submit(_load)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    loading()
    if not st.get_option("server.headless"):  # Streamlit leaves this out for an `st.App`
        address = get_display_address(st.get_option("server.address") or "localhost")
        Thread(target=webbrowser.open, args=[get_url(address)], daemon=True).start()
    tidying = asyncio.create_task(_keep_tidy())
    yield
    tidying.cancel()


async def _keep_tidy() -> None:
    await asyncio.wrap_future(loading())
    await asyncio.gather(import_module("stage.channel").keep_tidy(), _expire_classes())


async def _expire_classes() -> None:
    while True:
        await asyncio.sleep(10)  # the first page comes first
        if import_module("classroom.live.location").may_exist():
            hall = await asyncio.to_thread(import_module, "classroom.live.hall")
            await asyncio.to_thread(hall.HALL.delete_expired)
        await asyncio.sleep(3600)
