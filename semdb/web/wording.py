"""semdb's terms and figures, for people who don't use linguists' labels."""

from semdb.search.results import Example
from semdb.summary.results import FieldInfo, Info
from semdb.uses.results import Tie

PARTS_OF_SPEECH = {
    "noun": "noun",
    "verb": "verb",
    "adj": "adjective",
    "adv": "adverb",
    "propn": "name",
    "pron": "pronoun",
}
WORD_CLASSES = PARTS_OF_SPEECH | {
    "function": "function word",
    "number": "number",
    "symbol": "symbol",
}

_EXCERPT_MARGIN = 60

# relation: (what a dependent is to the word, what a head is)
_ROLES = {
    "nsubj": ("subject", "said of it"),
    "obj": ("object", "verb"),
    "iobj": ("recipient", "verb"),
    "amod": ("adjective", "described"),
    "advmod": ("adverb", "modified"),
    "compound": ("modifier", "modified"),
    "nmod:poss": ("possessor", "possessed"),
    "conj": ("and/or", "and/or"),
    "xcomp": ("complement", "verb"),
}


def documents(where: str) -> str:
    """A filter as a title."""
    for typed, printed in ((">=", "≥"), ("<=", "≤"), ("!=", "≠")):
        where = where.replace(typed, printed)
    for sign in "=<>≥≤≠":
        where = where.replace(sign, f" {sign} ")
    return " ".join(where.split())


def role(tie: Tie) -> str:
    if tie.relation in _ROLES:
        return _ROLES[tie.relation][tie.direction == "heads"]
    preposition = tie.relation.partition(":")[2].replace("_", " ")
    return f"via “{preposition}”" if preposition else "linked"


def excerpt(example: Example) -> list[tuple[str, str]]:
    """`example.pieces()`, without what lies far before or after the highlighted words."""
    pieces: list[tuple[str, str]] = list(example.pieces())
    (first, opens), (last, closes) = pieces[0], pieces[-1]
    if opens == "plain" and len(first) > _EXCERPT_MARGIN + 15:
        pieces[0] = "… " + first[-_EXCERPT_MARGIN:].split(" ", 1)[-1], opens
    if closes == "plain" and len(last) > _EXCERPT_MARGIN + 15:
        pieces[-1] = last[:_EXCERPT_MARGIN].rsplit(" ", 1)[0] + " …", closes
    return pieces


def trend_field(info: Info | None) -> FieldInfo | None:
    """The field that a word's page shows a trend over, if any: best one that tells the time."""
    ranges = [field for field in info.fields if field.low != field.high] if info else []
    return min(ranges, key=lambda field: field.field not in ("year", "date"), default=None)


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.3g}"


def percent(share: float) -> str:
    """Never rounded to none or all."""
    return "<1%" if share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
