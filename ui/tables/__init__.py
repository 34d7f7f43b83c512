"""Upload a table and choose its columns. It loads when first used, as pandas is slow to import."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
