"""What can be fuzzed, by name."""

from .answers import answers
from .channel import channel
from .formulas import formulas
from .lessons import lessons
from .tables import tables

TARGETS = {play.__name__: play for play in (channel, formulas, tables, lessons, answers)}
