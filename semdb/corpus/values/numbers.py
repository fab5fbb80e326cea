"""Numbers as people write them: 007, 1,921, 1 921, 3,5, $12, 40%, [1593?] and c. 1600."""

import re

POINT, COMMA = DECIMAL_MARKS = ("point", "comma")

# Catalogues put a doubtful figure in brackets, and end it with a full stop.
_BRACKETS = re.compile(r"[\[\](){}<>?]")
_ABOUT = re.compile(r"^(?:(?:circa|ca|c|approx|about)\.? ?(?=\d)|[~≈©] ?)", re.IGNORECASE)
_UNIT = r"(?: ?[$€£¥₹%] ?)?"
_NUMBER = re.compile(rf"([-+−]?){_UNIT}([.,]?\d[\d.,' _]*?)([eE][-+]?\d{{1,2}})?{_UNIT}", re.ASCII)


def _figures(decimal: str, thousands: str) -> re.Pattern[str]:
    # India groups by hundreds above the first thousand.
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{thousands}' ]\d{{3}})+|(?:,\d\d)+,\d{{3}})"
    return re.compile(rf"(?P<whole>{grouped}|\d*)(?:[{decimal}](?P<fraction>\d+))?")


_FIGURES = {POINT: _figures(".", ","), COMMA: _figures(",", ".")}
_YEAR = re.compile(r"\b(1\d|20)\d\d\b(?![.,]\d)")
_LONGEST = 40  # characters in a number, chosen by hand


def undecorated(text: str) -> str:
    return _ABOUT.sub("", _BRACKETS.sub("", text).strip()).rstrip(".,;: ")


def read_number(text: str, decimal_mark: str) -> float | None:
    """None unless it is a number with that decimal mark, or with none."""
    parts = len(text) <= _LONGEST and _NUMBER.fullmatch(undecorated(text))
    figures = parts and _FIGURES[decimal_mark].fullmatch(parts[2])
    if not (parts and figures):
        return None
    whole = re.sub(r"\D", "", figures["whole"]) or "0"
    size = float(f"{whole}.{figures['fraction'] or 0}{parts[3] or ''}")
    if size.is_integer():
        size = int(size if figures["fraction"] or parts[3] else whole)
    # Accounts put a loss in brackets, and references a year.
    if text[0] + text[-1] == "()" and not _YEAR.search(text):
        return -size
    return -size if parts[1] in ("-", "−") else size
