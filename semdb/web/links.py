"""The explorer's URLs. A filter stays on from page to page until it is taken off."""

from typing import Any
from urllib.parse import quote, urlencode

from flask import request

from semdb.escaping import quoted


def to(view: str, /, **parameters: Any) -> str:
    parameters.setdefault("where", request.args.get("where"))
    query = urlencode({name: v for name, v in parameters.items() if v not in (None, "")})
    return f"/{'' if view == 'home' else quote(view)}{'?' * bool(query)}{query}"


def here(view: str | None = None, /, **changes: Any) -> str:
    """This page's question with some changes, for this view or another."""
    return to(view or current_view(), **request.args.to_dict() | changes)


def current_view() -> str:
    """An unknown path is never put into a link."""
    return (request.path.strip("/") if request.endpoint else "") or "home"


def word(lemma: str, pos: str | None, **parameters: Any) -> str:
    return to("word", word=lemma, pos=pos, **parameters)


def sentences(lemma: str, pos: str, slot: Any = None, held: Any = None, **more: Any) -> str:
    """The occurrences behind a count: of a word, of one of its slots, or of a word held there."""
    if slot:
        more |= {"relation": slot.relation, "direction": slot.direction}
    if held:
        more |= {"filler": held.word, "filler_pos": held.pos}
    return to("examples", word=lemma, pos=pos, **more)


def in_sentence(example: Any, pos: str) -> str:
    """A sentence of the corpus on the sentence page."""
    target = example.text[example.start : example.stop]
    return to("sentence", sentence=example.text, target=target, offset=example.start, pos=pos)


def condition(field: str, operator: str = "", value: object = None) -> str:
    """A filter on one field, quoted where it has to be."""
    return operator.join(quoted(str(part)) for part in (field, value) if part is not None)
