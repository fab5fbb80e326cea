"""Words with hyphens. spaCy cuts them up, and then finds a verb "re" and a noun "co"."""

from semdb.corpus.dictionary import is_common_word, lemmas_by_class
from semdb.parsing.english.unlisted import VERB_PREFIXES

_PARTICLES = frozenset(["up", "down", "in", "out", "on", "off", "over", "by", "away", "to", "for"])
_PREPOSITIONS = frozenset(["in", "of", "at"])
# A hyphen before one of these is a dash: "the people-and they alone".
_AFTER_DASH = frozenset(
    [
        *("and", "but", "or", "nor", "the", "a", "an", "that", "which", "who", "whose", "when"),
        *("where", "while", "because", "if", "as", "is", "are", "was", "were", "has", "have"),
        *("had", "I", "he", "she", "it", "we", "they", "you", "this", "these", "those", "his"),
        *("her", "our", "their", "its", "my", "not", "with", "of", "such", "than", "would"),
        *("some", "both", "many", "what", "now", "just", "thus", "indeed", "including"),
    ]
)
_BEFORE_ADJECTIVES = frozenset(
    [
        *("anti", "pro", "non", "pre", "multi", "inter", "one", "two", "three", "four", "five"),
        *("six", "seven", "eight", "nine", "ten"),
    ]
)
# No stand-in for the whole: "would-be" is no auxiliary, and "know-how" no adverb.
_FUNCTION_ENDS = frozenset(
    [
        "be",
        "been",
        "do",
        "how",
        "so",
        "between",
        "all",
        "me",
        "through",
        "after",
        "upon",
        "around",
        "about",
    ]
)
_USUAL_ENDS = {"like": "lifelike", "being": "health"}  # "cat-like" and "well-being"
_MOST_PARTS = 5  # more make a phrase that someone has strung together


def is_one_word(hyphenated: str) -> bool:
    """False for a range such as "1914-18", and for two words with a dash between."""
    parts = hyphenated.split("-")
    is_dash = len(parts) == 2 and _is_dash(*parts)
    return not is_dash and len(parts) <= _MOST_PARTS and parts[-1].isalpha()


def _is_dash(before: str, after: str) -> bool:
    """Also in "problems-particularly" and "cities-to", but not in "semi-annually" or "lean-to"."""
    nouns = lemmas_by_class(before).get("NOUN", ())
    is_adverb = after.endswith("ly") and list(lemmas_by_class(after)) == ["ADV"]
    is_plural = bool(nouns) and before not in nouns
    return (
        after in _AFTER_DASH
        or (is_adverb and len(before) > len("quasi") and bool(nouns))
        or (is_plural and after in ("to", "in", "for", "about", "more", "most"))
    )


def split_at_head(text: str) -> tuple[str, str, str]:
    """The part that inflects, with what stands before and after: ("", "sons", "-in-law")."""
    first, *rest = parts = text.split("-")
    if not rest or not all(parts):
        return "", text, ""
    is_followed = rest[0].lower() in (_PARTICLES if len(rest) == 1 else _PREPOSITIONS)
    if is_followed and is_common_word(first.lower()) and first.lower() not in _PARTICLES:
        return "", first, text.removeprefix(first)
    return text.removesuffix(parts[-1]), parts[-1], ""


def stand_in(hyphenated: str) -> str:
    """One plain word that can take its place in a sentence."""
    solid, head = hyphenated.replace("-", ""), split_at_head(hyphenated)[1]
    if head in _USUAL_ENDS:
        return _USUAL_ENDS[head]
    if is_common_word(solid.lower()) or len(head) == 1 or head in _FUNCTION_ENDS:
        return solid.capitalize() if head.istitle() and hyphenated[0].isupper() else solid
    return head


def is_compound_verb(hyphenated: str) -> bool:
    """Such as "re-elected" and "dis-embarking"."""
    is_solid_verb = "VERB" in lemmas_by_class(hyphenated.replace("-", ""))
    return is_solid_verb or hyphenated.partition("-")[0] in (*VERB_PREFIXES, "cross", "counter")


def is_descriptive(text: str) -> bool:
    """Whether it is an adjective before a noun, as "long-term" is and "post-office" is not."""
    first, *rest = text.lower().split("-")
    return bool(rest) and (
        len(rest) > 1
        or (first.endswith("s") and rest[0] in _PARTICLES)
        or first[:1].isdigit()
        or first in _BEFORE_ADJECTIVES
        or "ADJ" in lemmas_by_class(first)
    )
