"""Every feature's first answer, with an empty cache: `python -m benchmarks.features [SEED]`.

It times each panel on a bare stage, each tab of each page, and each slide of both lessons, and then
pages on random settings, half of them at an end of their range. It prints the dearest, by the
processor time that Python takes. Both hosts and a published site are answered by this same code.
"""

import sys
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from classroom.lessons.format import SHIPPED, shipped
from classroom.lessons.places import Place
from classroom.pages import STAGES
from playgrounds import PLAYGROUNDS
from stage import cache
from stage.conversation import Conversation, Message
from stage.options import query
from stage.rendering import APOLOGY
from stage.settings import Choice, Number
from stage.visitors import Visitor

from .report import median, p95, state

Link = tuple[str, str, bool]  # a page, its parameters, and whether the stage is bare


def panels() -> Iterator[Link]:
    for page, playground in PLAYGROUNDS.items():
        yield from ((page, f"panels={panel.name}", True) for panel in playground.panels)


def tabs() -> Iterator[Link]:
    for page, playground in PLAYGROUNDS.items():
        choice = playground.options.settings()["tab"]
        assert isinstance(choice, Choice)
        yield from ((page, f"more=true&tab={tab}", False) for tab in choice.options)


def slides() -> Iterator[Link]:
    for name in SHIPPED:
        for number in range(len(shipped(name).slides)):
            yield "lessons", query(Place.numbered(name, shipped(name), number).link()), True


def random_settings(rng: np.random.Generator) -> Iterator[Link]:
    for page, playground in [*PLAYGROUNDS.items()] * 40:
        link: dict[str, Any] = {"more": "true"}
        for setting in playground.options.own_settings():
            if isinstance(setting, Number) and rng.random() < 0.5:
                place = rng.choice([0, -1, *rng.integers(len(setting.stops), size=2)])
                link[setting.name] = setting.write(setting.stops[place])
            elif isinstance(setting, Choice) and (setting.name == "tab" or rng.random() < 0.5):
                link[setting.name] = rng.choice([*setting.options])
        yield page, query(link), False


def cost(page: str, link: str, bare: bool) -> tuple[float, float]:
    """Return the milliseconds and the kilobytes."""
    cache.forget_everything()
    began = time.thread_time()
    reply = Conversation(STAGES, Visitor()).answer(Message("1", page, link, None, "main", bare))
    assert APOLOGY not in reply.text, link
    return 1000 * (time.thread_time() - began), len(reply.text) / 1000


def main() -> None:
    threadpool_limits(1)  # as in the server
    rng = np.random.default_rng(int(sys.argv[1]) if sys.argv[1:] else None)
    kinds = {"panels": panels(), "tabs": tabs(), "slides": slides(), "random": random_settings(rng)}
    for kind, links in kinds.items():
        # The first of two tries may have imported a module, or unpacked MNIST.
        costs = {link: min(cost(*link), cost(*link)) for link in links}
        times = [milliseconds for milliseconds, _ in costs.values()]
        state(f"{len(costs)} {kind}", f"median {median(times):.0f} ms, p95 {p95(times):.0f} ms")
        for page, link, bare in sorted(costs, key=costs.__getitem__, reverse=True)[:5]:
            print("{:8.0f} ms {:6.0f} kB".format(*costs[page, link, bare]), f"{page}?{link}")


if __name__ == "__main__":
    main()
