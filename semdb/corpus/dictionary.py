"""General English: which words there are, and how common they are."""

from collections.abc import Mapping
from functools import lru_cache

RAREST_LISTED = 1e-8  # by `frequency`


@lru_cache(maxsize=100_000)
def lemmas_by_class(spelling: str, upos: str | None = None) -> Mapping[str, tuple[str, ...]]:
    """LemmInflect's lemmas of a lower-case form, likeliest first, by universal tag."""
    import lemminflect  # noqa: PLC0415 (it imports spaCy)

    return dict(lemminflect.getAllLemmas(spelling, upos))


def is_common_word(spelling: str) -> bool:
    return bool(lemmas_by_class(spelling))


def is_name(spelling: str) -> bool:
    return bool(lemmas_by_class(spelling, "PROPN"))


def frequency(spelling: str) -> float:
    """A lower-case form's share of running text by wordfreq, or 0 if that is too small to list."""
    import wordfreq  # noqa: PLC0415 (slow to import)

    return float(wordfreq.get_frequency_dict("en").get(spelling, 0))
