"""Words as regions of meaning, by one of two models: our `context`, and the paper's `erk2009`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
