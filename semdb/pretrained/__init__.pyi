from .downloading import fetch_package as fetch_package
