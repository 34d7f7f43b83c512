"""Hand freed memory back to the system."""

import os
import sys

# Arrow holds a table's text. Its own allocator keeps much of what is freed, whatever it is told.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def give_back() -> None:
    """`malloc` keeps what is freed too, until it is told."""
    if "pandas" in sys.modules:  # or there has been no table
        import pyarrow

        pyarrow.system_memory_pool().release_unused()
