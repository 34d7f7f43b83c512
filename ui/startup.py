"""Load the mathematics while the first browser is still loading Streamlit."""

import gc
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module

from threadpoolctl import threadpool_limits


def _load() -> None:
    import_module("ui.page")
    import_module("engine.regression.fits")  # so that SciPy's BLAS is there to be limited
    # The matrices are small and the visitors many, so more BLAS threads would only get in the way.
    threadpool_limits(1)
    gc.freeze()  # or each full collection would walk through all these modules again


@cache
def loading() -> Future[None]:
    return ThreadPoolExecutor(1).submit(_load)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    loading()
    yield
