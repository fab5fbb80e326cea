"""The header and licence that Project Gutenberg puts around each book."""

import re

_MARKER = re.compile(
    r"\*\*\* ?(START|END) OF TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG E-?(?:BOOK|TEXT)"
    r"[^*]{0,400}\*{3,}",
    re.IGNORECASE,
)
_NAME = re.compile(r"Project Gutenberg(?:'s| E-?book| E-?text)", re.IGNORECASE)
_CREDITS = re.compile(
    r"\s*(?:(?:E-?text|This e-?(?:book|text) was) )?(?:prepared|produced|transcribed) "
    r"(?:by|from) (?s:.{0,600}?)\n\s*\n",
    re.IGNORECASE,
)
_FAREWELL = re.compile(r"\nEnd of (?:the |this )?Project Gutenberg(?s:.{0,300})\Z", re.IGNORECASE)
_LICENCE_END = re.compile(r"hear\s+about\s+new\s+eBooks\.")
# The licence has some 19,000 characters. Whatever is longer than this is not just boilerplate.
_LONGEST = 25_000


def without_boilerplate(text: str) -> str:
    """The books alone, and any other text that stands between them in a joined file."""
    markers = [m for m in _MARKER.finditer(text) if _starts_line(text, m.start())]
    kept, done = [], 0
    for marker, following in zip(markers, [*markers[1:], None], strict=False):
        if marker[1].upper() == "START":
            named = _NAME.search(text, max(done, marker.start() - _LONGEST), marker.start())
            header = text.rfind("\n", 0, named.start()) + 1 if named else marker.start()
            kept.append(text[done:header])
            done = (_CREDITS.match(text, marker.end()) or marker).end()
        else:
            kept.append(_FAREWELL.sub("", text[done : marker.start()].rstrip()))
            stop = following.start() if following else len(text)
            licence_end = _LICENCE_END.search(text, marker.end(), marker.end() + _LONGEST)
            is_all_licence = stop - marker.end() <= _LONGEST
            done = licence_end.end() if licence_end else stop if is_all_licence else marker.end()
    return "\n\n".join([*kept, text[done:]])


def _starts_line(text: str, position: int) -> bool:
    """Unlike a marker that is quoted in a sentence."""
    return text[max(position - 20, 0) : position].rstrip(" \t*")[-1:] in "\n"
