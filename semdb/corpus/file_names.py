"""File names, as every system gives them."""

import unicodedata

_SYSTEM_NAMES = frozenset(
    [
        *("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "__pycache__"),
        *("$recycle.bin", "system volume information", "lost+found", "@eadir"),
    ]
)


def is_visible(name: str) -> bool:
    return not (name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM_NAMES)


def plain_name(name: str) -> str:
    """The same name on every system: macOS decomposes accents, and Linux allows any bytes."""
    return unicodedata.normalize("NFC", name.encode("utf-8", "backslashreplace").decode())
