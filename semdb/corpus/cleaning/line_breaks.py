"""Words that a line break has cut in two."""

import re
from collections import Counter

from semdb.corpus.dictionary import frequency, is_common_word

_HYPHEN_BREAK = re.compile(r"-(?<=\w-)[^\S\n]*\n[^\S\n]*(?=\w)")
# OCR text whose lines were then run together: "con- sidered".
_SPACED_BREAK = re.compile(r"-(?<=[a-z]-) ([a-z]{2,20})\b")
_WORD = re.compile(r"\w+(?:-\w+)*")
_FUNCTION_WORD_FREQUENCY = 1e-3  # chosen by hand
_LONGEST_WORD = 40  # chosen by hand


def rejoin_words(text: str) -> str:
    """Undo line breaks after hyphens, keeping the hyphens that belong to the word."""
    text = _SPACED_BREAK.sub(_closed_up, text)
    if not _HYPHEN_BREAK.search(text):
        return text
    spellings = Counter(_WORD.findall(_HYPHEN_BREAK.sub("_\n_", text).lower()))

    def rejoin(match: re.Match[str]) -> str:
        after = _WORD.findall(text[match.end() : match.end() + _LONGEST_WORD])[0]
        return "-" if _is_compound(_word_before(match), after, spellings) else ""

    return _HYPHEN_BREAK.sub(rejoin, text)


def _word_before(match: re.Match[str]) -> str:
    return str(_WORD.findall(match.string, match.start() - _LONGEST_WORD, match.start())[-1])


def _closed_up(match: re.Match[str]) -> str:
    """Only pieces of one word, since "pre- and post-war" and "a man- kind as he was" are not."""
    halves = _word_before(match).lower(), match[1]
    is_cut = is_common_word("".join(halves)) and not all(map(_is_word, halves))
    return match[1] if is_cut else match[0]


def _is_word(spelling: str) -> bool:
    """The dictionary lacks "and", "to" and the like, which are all very frequent."""
    return is_common_word(spelling) or frequency(spelling) > _FUNCTION_WORD_FREQUENCY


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
