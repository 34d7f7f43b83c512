"""The live view's messages come from outside, like links, and are checked like them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmarks.visitor import arrive

JUNK = [
    None,
    True,
    "",
    "x",
    "nan",
    "1e999",
    -1,
    1e308,
    10**400,
    float("nan"),
    [],
    [[]],
    {},
    [1],
    [[1, "a"]],
    [[1e308, -1e308]],
    [[0.5, 0.5]] * 6000,
]


@pytest.mark.parametrize(
    ("link", "view", "surface", "slider"),
    [
        ("draw", "answer", "pad", "none"),
        ("regression", "fit", "The line", "tilt"),
        ("curve-fitting", "fit", "The points and the fit", "N"),
        ("curve-fitting?tab=choose", "choose", "Error by M and ln λ", "none"),
        ("gradient-descent", "race", "Paths. Tap or drag to move the start.", "step"),
        ("boundaries?model=hand", "boundary", "The points and the boundary", "angle"),
        (
            "boundaries?data=painted&model=softmax&steps=100",
            "boundary",
            "The points and the boundary",
            "frame",
        ),
    ],
)
def test_malformed_messages_leave_a_working_page(server, link, view, surface, slider):
    rng = np.random.default_rng(0)

    def mostly(usual):
        return usual if rng.random() < 0.7 else JUNK[rng.integers(len(JUNK))]

    def gesture(mangle):
        fields = {
            "gesture": str(rng.random()),
            "trail": rng.random((rng.choice([1, 3]), 2)).tolist(),
            "pixel": [0.01, 0.01],
            "done": True,
        }
        return {"surface": surface} | {name: mangle(value) for name, value in fields.items()}

    async def pester():
        async with arrive(server.port) as visitor:
            await visitor.open(link + "&?"["?" not in link] + "digit=1" * (view == "answer"))
            before = visitor.query
            await visitor.act(view, gesture(lambda value: value) | {"trail": [[0.5, 1.5]]})
            assert visitor.query != before  # so these messages do reach the page
            for junk in JUNK:
                await visitor.tell(view, junk)
                await visitor.tell(
                    view, {"id": "1", "events": [junk], "done": False, "known": [junk]}
                )
                await visitor.act(
                    view, {"slider": slider, "value": junk}, gesture(mostly), gesture(mostly)
                )
            return visitor.errors

    with ThreadPoolExecutor() as thread:  # Playwright's event loop may be running in this one
        assert thread.submit(asyncio.run, pester()).result() == []
