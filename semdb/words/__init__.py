"""Answers about a word out of context: its profile, its neighbors, its frequency."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
