"""How long a browser rests between the messages of a drag, so that the server keeps up.

A message grows stale while it queues. One that is held back is replaced by a fresher one, and the
queue stays short for whatever cannot wait, such as a click or the end of a drag.
"""

from dataclasses import dataclass
from math import exp

GAIN = 12  # seconds of rest for each that messages queue. More leaves the server idle for longer
MEMORY = 1.0  # seconds over which that is averaged
LONGEST = 0.4  # seconds


@dataclass
class Pacing:
    queueing: float = 0.0  # seconds, on average
    heard: float = 0.0  # when the last message's turn came

    def note(self, arrived: float, began: float) -> None:
        kept, self.heard = exp((self.heard - began) / MEMORY), began
        self.queueing = kept * self.queueing + (1 - kept) * (began - arrived)

    @property
    def rest(self) -> int:
        """In milliseconds."""
        return int(1000 * min(GAIN * self.queueing, LONGEST))


PACING = Pacing()
