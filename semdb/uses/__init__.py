"""A word in a sentence, typed or stored: its parse, its contexts and its token vector."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
