"""Telling a note's mark from other raised text, as in m², 1st and Mr."""

import re

# Unicode keeps these two for a program's own use.
RAISE, LOWER = "\ufdd0", "\ufdd1"
_RAISED = re.compile(f"{RAISE}([^{RAISE}{LOWER}]*){LOWER}")
_NUMBERS = r"\d{1,4}[a-z]?(?:\s?[-–,;]\s?\d{1,4}[a-z]?)*"
_SIGNS = r"[*†‡§¶‖#↑↩⤴^\ufe0e\ufe0f]+"
# Marks that are nothing else, wherever they stand.
SIGN_OR_BRACKETED = re.compile(rf"{_SIGNS}|\[(?:{_NUMBERS}|[a-z]|{_SIGNS}|edit)\]", re.IGNORECASE)
NUMBERS = re.compile(_NUMBERS)
_CERTAIN = re.compile(rf"{_SIGNS}|\[.*\][\d\s:,–-]*|\(?{_NUMBERS}\)|\d+(?:,\s?\d+)+,?|,")
# What can have an exponent: a number that is not a year, a variable, a unit or a function.
_BASE = re.compile(
    r"(?<![\w'’])(?:\d{1,3}|\d*(?:[^\W\d]|[kcdmnµμ]m|ft|in|yd|mi|sec|mc|sin|cos|tan|log|[Cc]hi"
    r"|[a-dπ][rxyz]))[)\]]?\Z"
)
_POWERS = str.maketrans("0123456789-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")
_CONTEXT = 12


def raised(text: str) -> str:
    """Superscript text, marked for `without_note_marks`."""
    return f"{RAISE}{text}{LOWER}"


def without_note_marks(text: str) -> str:
    if RAISE not in text:
        return text
    text = _RAISED.sub(_lowered, text.replace(LOWER + RAISE, ""))
    return text.replace(RAISE, "").replace(LOWER, "")


def _lowered(match: re.Match[str]) -> str:
    content = match[1].strip()
    lead = match[1][: len(match[1]) - len(match[1].lstrip())]
    before = match.string[max(match.start() - _CONTEXT, 0) : match.start()] + lead
    after = match.string[match.end() : match.end() + 1]
    if _is_mark(content, before, after):
        return " " if content != match[1] or (before[-1:].strip() and after.isalnum()) else ""
    # Ten to the sixth is not 106.
    return match[1].translate(_POWERS) if before[-1:].isdigit() else match[1]


def _is_mark(content: str, before: str, after: str) -> bool:
    if _CERTAIN.fullmatch(content):
        return True
    if not NUMBERS.fullmatch(content) or _BASE.search(before) or after in ("/", "⁄"):
        return False
    # An isotope's number comes before its letter, and within a clause.
    return not (after.isalpha() and re.search(r"(?:\w[^\S\n]|[(\[/-])\Z", before))
