"""Text in capitals, and headlines. The model takes nearly every word of them for a name."""

import re

from spacy.lang.en.stop_words import STOP_WORDS

from semdb.corpus.dictionary import is_common_word, is_name
from semdb.parsing.respelling import Edit

_WORD = re.compile(r"(?<![\w.@#])[^\W\d_]+(?:['-][^\W\d_]+)*(?![\w@]|\.\w)")
_CAPITALS = re.compile(r"[A-Z][A-Z][^a-z]{4,}")
_LOWER_CASE_WORD = re.compile(r" [a-z]{5}")
_ROMAN_NUMERAL = re.compile(r"[IVXLC]+")
_ALWAYS_CAPITALISED = ("I", "MR", "MRS", "DR", "ST", "JR")
_LIKE_PRONOUNS = ("US", "WHO", "IT")
_LONGEST_ACRONYM, _LONGEST_HEADLINE = 4, 200  # in characters, chosen by hand
# With fewer ordinary words, a line in title case is as often a name: "Bill Gates".
_HEADLINE_WORDS = 3


def usual_case(paragraph: str) -> list[Edit]:
    """Each word that has capitals only for show, as running text would have it."""
    edits = _in_capitals(paragraph) or _in_headline(paragraph)
    return [edit for edit in edits if len(edit.shown) == edit.stop - edit.start]


def _in_capitals(paragraph: str) -> list[Edit]:
    """A lone word in capitals may be an acronym, as "AIDS" is, and so may each of a list."""
    edits = []
    for run in _CAPITALS.finditer(paragraph):
        start = paragraph.rfind(" ", 0, run.start()) + 1
        start -= 2 * paragraph.endswith("A ", 0, start)
        words = [w for w in _WORD.finditer(paragraph, start, run.end() + 1) if w[0].isupper()]
        ordinary = [word for word in words if len(word[0]) > 1 and _is_ordinary(word[0])]
        is_phrase = any(paragraph[a.end()] in " -" for a in ordinary[:-1])
        is_heading = paragraph.isupper() and any(len(w[0]) > _LONGEST_ACRONYM for w in ordinary)
        if is_phrase or is_heading:
            edits += [Edit(*word.span(), _recased(word)) for word in words]
    return sorted(set(edits))


def _in_headline(paragraph: str) -> list[Edit]:
    if len(paragraph) > _LONGEST_HEADLINE or _LOWER_CASE_WORD.search(paragraph):
        return []
    words = list(_WORD.finditer(paragraph))
    if any(word[0].islower() and word[0] not in STOP_WORDS for word in words):
        return []
    ordinary = [w for w in words if w[0].partition("'")[0].istitle() and _is_ordinary(w[0])]
    if len(ordinary) < _HEADLINE_WORDS:
        return []
    return [Edit(*word.span(), _recased(word)) for word in ordinary if not is_name(word[0])]


def _is_ordinary(word: str) -> bool:
    stem = word.lower().rpartition("-")[2].partition("'")[0]
    return stem in STOP_WORDS or is_common_word(stem) or word.lower().endswith("n't")


def _recased(match: re.Match[str]) -> str:
    word = match[0]
    stem = word.partition("'")[0]
    if stem in _ALWAYS_CAPITALISED:
        return word.capitalize()
    if _is_ordinary(word) and (len(word) > 1 or word == "A"):
        before = match.string[max(match.start() - 6, 0) : match.start()].rstrip(" \"'(")
        opens_sentence = before[-1:] in ".!?"
        is_after_article = before.upper().split()[-1:] == ["THE"]
        if (is_after_article and stem in _LIKE_PRONOUNS) or (opens_sentence and stem == "US"):
            return word
        return word.capitalize() if opens_sentence else word.lower()
    is_acronym = len(stem) <= _LONGEST_ACRONYM and not is_name(stem)
    return word if is_acronym or _ROMAN_NUMERAL.fullmatch(stem) else word.capitalize()
