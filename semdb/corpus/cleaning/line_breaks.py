"""Words that a line break has cut in two."""

import re
from collections import Counter

from semdb.corpus.dictionary import is_common_word

_HYPHEN_BREAK = re.compile(r"-(?<=\w-)[^\S\n]*\n[^\S\n]*(?=\w)")
_WORD = re.compile(r"\w+(?:-\w+)*")


def rejoin_words(text: str) -> str:
    """Undo line breaks after hyphens, keeping the hyphens that belong to the word."""
    if not _HYPHEN_BREAK.search(text):
        return text
    spellings = Counter(_WORD.findall(_HYPHEN_BREAK.sub("_\n_", text).lower()))

    def rejoin(match: re.Match[str]) -> str:
        before = _WORD.findall(text[max(match.start() - 40, 0) : match.start()])[-1]
        after = _WORD.findall(text[match.end() : match.end() + 40])[0]
        return "-" if _is_compound(before, after, spellings) else ""

    return _HYPHEN_BREAK.sub(rejoin, text)


def _is_compound(before: str, after: str, spellings: Counter[str]) -> bool:
    left, right = before.lower(), after.lower()
    if (before + after).isdigit():
        return True
    if (hyphenated := spellings[f"{left}-{right}"]) or spellings[left + right]:
        return hyphenated > spellings[left + right]
    if before[-1].isdigit() or after[0].isdigit() or (after[0].isupper() and not before.isupper()):
        return True
    halves = left.rpartition("-")[2], right.partition("-")[0]
    if is_common_word("".join(halves)):
        return False
    return all(len(half) > 2 and (half in spellings or is_common_word(half)) for half in halves)
