"""Teach and learn game trees. Start with `gametree lab`."""

import lazy_loader

# Each name in __init__.pyi is imported when it is first used, so this starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
