from .downloading import fetch_package as fetch_package
from .encoder import Encoder as Encoder
