"""File names, as every system gives them."""

import re
import unicodedata

_SYSTEM_NAMES = frozenset(
    [
        *("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "__pycache__"),
        *("$recycle.bin", "system volume information", "lost+found", "@eadir"),
    ]
)
_BOILERPLATE = re.compile(r"(.*/)?(readme|licen[cs]e|copying|copyright|citation)(\.\w+)?", re.I)


def is_boilerplate(name: str) -> bool:
    """Whether unrelated folders often share such a file."""
    return bool(_BOILERPLATE.fullmatch(name))


def is_visible(name: str) -> bool:
    return not (name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_NAMES)


def plain_name(name: str) -> str:
    """The same name on every system: macOS decomposes accents, and Linux allows any bytes."""
    return unicodedata.normalize("NFC", name.encode("utf-8", "backslashreplace").decode())


def names_a_treebank(name: str) -> bool:
    """Whether it has the extension of CoNLL-U, compressed or not."""
    return ".conll" in name.lower()
