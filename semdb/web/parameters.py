"""A URL's parameters as the options of a view's request, within the explorer's own limits."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from semdb.errors import OptionError
from semdb.questions.request import Field, FilePath, Words, fields_of
from semdb.web.views import Given, View

_CHARACTERS = 200
_LONG_TEXTS = {"sentence": 1000, "where": 1000, "against": 1000, "words": 2000}
_GROUPS = range(2, 13)


def read_parameters(view: View, parameters: Mapping[str, str], changes: Given) -> Given:
    """Checked here, so that a wrong question does not wait its turn. `changes` override the URL."""
    given = dict(view.defaults)
    for field in fields_of(view.request_type).values():
        if field.name in changes:
            changed = changes[field.name]
            given[field.name] = view.defaults.get(field.name) if changed is None else changed
        elif field.name not in view.withheld and field.kind != FilePath:
            names = view.renamed.get(field.name, (field.name,))
            # Forms send their empty fields too, so those count as not given.
            first, *others = (_text(parameters, name) for name in names)
            value = [first, *filter(None, others)] if others else _value(field, first)
            if first and value != []:
                given[field.name] = value
            elif field.is_required or field.name in view.needs:
                raise OptionError(f"Give `{names[0]}`.", parameter=names[0])
    request = view.request_type.read(given)
    for name, allowed in (("top", range(1, view.most + 1)), ("groups", _GROUPS)):
        if (number := getattr(request, name, None)) not in (None, *allowed):
            message = (
                f"In this view `{name}` is from {allowed[0]} to {allowed[-1]:,}, not {number:,}."
            )
            raise OptionError(message, parameter=name, value=number)
    return given


def _text(parameters: Mapping[str, str], name: str) -> str:
    text = parameters.get(name, "").strip()
    if len(text) > (limit := _LONG_TEXTS.get(name, _CHARACTERS)):
        raise OptionError(
            f"`{name}` has {len(text):,} characters, and the limit is {limit:,}. Shorten it.",
            parameter=name,
        )
    return text


def _value(field: Field, text: str) -> Any:
    if field.kind == Words:
        return list(filter(None, map(str.strip, text.split(","))))
    with suppress(ValueError):  # the request says what is wrong with it
        return field.kind(text) if field.kind in (int, float) else text  # as in .5 or 007
    return text
