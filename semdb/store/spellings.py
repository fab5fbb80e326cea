"""The ways that the corpus writes its tokens."""

import re
from functools import lru_cache

from semdb.corpus.cleaning import clean_word
from semdb.parsing.words import other_cases
from semdb.store import state
from semdb.store.connection import Store, as_list

# Chosen by hand. The first two are in characters, and a short word may have only one typo.
_LONGEST_SPLIT, _SHORT_WORD, _SUGGESTIONS = 12, 4, 3
_LARGE_VOCABULARY, _MIN_COUNT_IF_LARGE = 100_000, 5
_LETTERS = re.compile(r"[^\W\d_]+")

# The index of forms heeds case, so it is walked a letter at a time, along the prefixes that it has.
_IN_ANY_CASE = """
WITH RECURSIVE walk (prefix, letters) AS (
    SELECT '', 0 UNION ALL
    SELECT prefix || value, letters + 1 FROM walk, json_each(?1, '$[' || letters || ']')
    WHERE EXISTS (
        SELECT 1 FROM forms
        WHERE text >= prefix || value AND text < prefix || value || char(1114111)
    )
) SELECT prefix FROM walk WHERE letters = ?2
"""


def in_any_case(store: Store, text: str) -> list[str]:
    """`text` in each mix of capitals that some token starts with."""
    language = state.recorded_language(store)
    letters = as_list(sorted(other_cases(letter, language)) for letter in text)
    return store.column(_IN_ANY_CASE, letters, len(text))


def may_be_several_tokens(store: Store, text: str) -> bool:
    """Like "civil rights", "don't", "cannot" and "zum", which no one token spells."""
    if len(pieces := text.split()) == 1:
        pieces = [piece for piece in text.split("-") if piece]
    if len(pieces) > 1:
        return all(_tags(store, piece) or may_be_several_tokens(store, piece) for piece in pieces)
    if not text.isalnum():
        return any(map(str.isalnum, text))
    if text.lower() in _contractions(store, store.revision()):
        return True
    return len(text) <= _LONGEST_SPLIT and any(
        _tags(store, text[cut:]) & {"PART", "AUX", "PRON"}
        and _tags(store, text[:cut]) & {"AUX", "VERB", "PRON"}
        for cut in range(1, len(text))
    )


def _tags(store: Store, text: str) -> set[str]:
    found = store.column(
        "SELECT upos FROM json_each(?) CROSS JOIN forms ON text = value"
        " CROSS JOIN analyses a ON a.id = analysis_id WHERE frequency > 0",
        as_list(in_any_case(store, text)),
    )
    return set(found)


@lru_cache(maxsize=1)
def _contractions(store: Store, revision: tuple[int, int]) -> set[str]:
    sql = "SELECT DISTINCT surface FROM forms WHERE surface != '' AND frequency > 0"
    return {surface.lower() for surface in store.column(sql)}


def token_around(store: Store, text: str) -> str | None:
    """The commonest token that `text` is a part of, as "being" is of "well-being"."""
    return _tokens_by_part(store, store.revision()).get(text.casefold())


@lru_cache(maxsize=1)
def _tokens_by_part(store: Store, revision: tuple[int, int]) -> dict[str, str]:
    tokens = store.column(
        "SELECT text FROM forms WHERE frequency > 0 AND text GLOB '*[^a-zA-Z]*'"
        " ORDER BY frequency, text DESC"
    )
    return {part: token for token in tokens for part in _LETTERS.findall(token.casefold())}


def suggest_spellings(store: Store, text: str, min_count: int | None = None) -> list[str]:
    """With `min_count`, only lemmas of words that are so frequent. Without, any form too."""
    from rapidfuzz import distance, process  # noqa: PLC0415 (only a mistyped word needs it)

    text = clean_word(text).casefold()
    near = process.extract(
        text,
        _known(store, store.revision(), min_count),
        scorer=distance.OSA.distance,
        score_cutoff=1 if len(text) <= _SHORT_WORD else 2,
        limit=_SUGGESTIONS + 1,
    )
    return [spelling for spelling, _, _ in near if spelling != text][:_SUGGESTIONS]


@lru_cache(maxsize=2)
def _known(store: Store, revision: tuple[int, int], min_count: int | None) -> list[str]:
    """Most frequent first. Kept, since a batch may have many unknown words."""
    # In a large corpus, the rarest are mostly typos.
    is_large = (store.value("SELECT max(id) FROM lexemes") or 0) > _LARGE_VOCABULARY
    sql = "SELECT folded, frequency FROM lexemes WHERE frequency >= ?1"
    if min_count is None:
        sql += " UNION ALL SELECT text, frequency FROM forms WHERE frequency >= ?1"
    least = max(min_count or 1, _MIN_COUNT_IF_LARGE if is_large else 1)
    found = store.column(f"{sql} ORDER BY 2 DESC, 1", least)
    return list(dict.fromkeys(map(str.casefold, found)))
