"""Chalkboard's mathematics, in NumPy. It knows no screen, so it works in a notebook too.

The public names are listed in __init__.pyi. Each is imported when first used, so that fitting a
curve does not wait for pandas.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
