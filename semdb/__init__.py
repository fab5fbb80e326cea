"""Turn a folder of text into one SQLite file that knows how every word in it is used."""

import lazy_loader

# Each name in `__init__.pyi` is imported when it is first used. So too in the packages below.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
