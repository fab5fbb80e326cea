"""semdb's terms and messages, for people who use neither a terminal nor linguists' labels."""

import re

from flask import request
from markupsafe import Markup, escape

from semdb.search.results import Example
from semdb.summary.results import FieldInfo, Info
from semdb.uses.results import Tie
from semdb.web import links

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

# Advice for the command line, and what stands for it here.
_COMMANDS = {
    r"`semdb examples` shows": "Its count of uses opens",
    r"`semdb info` lists": "The home page lists",
    r", as in `semdb compare.*`": "",
}
_OPTIONS = {
    r"; in a shell, the quotes are needed": "",
    r" ?Try --pos \w+\.": "",
    r"give --pos": "choose a part of speech",
    r"Choose one with --offset": "Click the one that you mean",
    r"--where": "the filter",
    r"--against": "the second filter",
    r"--with-pos": "`filler_pos`",
    r"--with\b": "`filler`",
    r"--rel\b": "`relation`",
    r"--(direction|over|step|page|top|groups|pos|seed)\b": r"`\1`",
}


def for_browser(message: str) -> str:
    for pattern, replacement in _COMMANDS.items():
        message = re.sub(pattern, replacement, message)
    # Other commands, such as `semdb build --min-count 2`, have no stand-in and stay whole.
    parts = re.split("(`[^`]*`)", message)
    for pattern, replacement in _OPTIONS.items():
        parts[::2] = [re.sub(pattern, replacement, part) for part in parts[::2]]
    return "".join(parts)


def as_html(message: str) -> Markup:
    parts = re.split("`([^`]*)`", for_browser(message))
    return Markup().join(
        Markup("<code>{}</code>").format(part) if index % 2 else escape(part)
        for index, part in enumerate(parts)
    )


def ways_on(message: str) -> dict[str, str]:
    """Links that do what an error suggests, by their labels."""
    ways = {}
    if match := re.search(r"Try --pos (\w+)\.", message):
        ways[f"Read it as {WORD_CLASSES.get(match[1])}"] = links.here(pos=match[1])
    mistyped = [
        name
        for name in ("word", "other", "filler")
        if message.startswith(repr(request.args.get(name, "").strip()))
    ]
    if mistyped:
        for spelling in re.findall(r"'([^']+)'", message.partition("Did you mean")[2]):
            ways[spelling] = links.here(None, **{mistyped[0]: spelling})
    if request.args.get("where"):
        ways["Use the whole corpus"] = links.here(where=None, against=None, page=None)
    return ways


def documents(where: str) -> str:
    """A filter as a title."""
    for typed, printed in ((">=", "≥"), ("<=", "≤"), ("!=", "≠")):
        where = where.replace(typed, printed)
    return re.sub(r"\s*([=<>≥≤≠])\s*", r" \1 ", where)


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
