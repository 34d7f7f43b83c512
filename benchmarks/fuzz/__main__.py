"""Share the minutes of processor time among the readers, and print each kind of finding once.

A case depends only on its seed, so `python -m benchmarks.fuzz 0 NAME --seed N` plays one again.
"""

import argparse
import os
import secrets
import signal
import sys
import time
from itertools import count
from tempfile import TemporaryDirectory

from classroom.live.location import SETTING
from classroom.pages import STAGES

from .cases import Case, Endless
from .catalogue import TARGETS
from .screens import Screen

LONGEST_SECONDS = 30  # of processor time, for a case


def _give_up(*_: object) -> None:
    raise Endless


def fuzz(name: str, seconds: float, first: int) -> int:
    """Return how many kinds of finding there were."""
    end, kinds, inputs, refused = time.process_time() + seconds, set(), 0, 0
    for seed in count(first):
        case = Case(seed)
        signal.setitimer(signal.ITIMER_PROF, LONGEST_SECONDS)
        for finding in case.play(TARGETS[name]):
            if finding.kind not in kinds:
                kinds.add(finding.kind)
                print(
                    f"{name} --seed {seed}: {finding.kind}\n    {finding.input:.1000}", flush=True
                )
        inputs, refused = inputs + case.inputs, refused + case.refused
        if time.process_time() > end:
            break
    print(
        f"{name}: {inputs:,} inputs in {seed - first + 1:,} cases, {refused:,} refused in words, "
        f"{len(kinds)} kinds of finding",
        flush=True,
    )
    return len(kinds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", type=float)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(TARGETS)}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    given = parser.parse_args()
    names = given.names or [*TARGETS]
    if unknown := set(names) - set(TARGETS):
        parser.error(f"{unknown.pop()} is not one of {', '.join(TARGETS)}")
    signal.signal(signal.SIGPROF, _give_up)
    print(f"Seed {given.seed}", flush=True)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ[SETTING] = f"sqlite:///{folder}/classes"
        for page in STAGES:  # so that loading is not taken for a slow answer
            Screen(Case(0), page, "").send(None)
        found = [fuzz(name, 60 * given.minutes / len(names), given.seed) for name in names]
    sys.exit(any(found))


if __name__ == "__main__":
    main()
