"""Words as regions, after Erk (2009): token vectors, the models, and their training."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
