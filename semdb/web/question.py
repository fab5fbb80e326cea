"""What a URL asks, checked against the explorer's limits."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self, get_args

from semdb.errors import UsageError
from semdb.search.results import Order
from semdb.words.results import Measure

_CHARACTERS = 200
_LONG_TEXTS = {"sentence": 1000, "where": 1000, "against": 1000, "words": 2000}
_WHOLE_NUMBERS = {
    "top": range(1, 1001),
    "page": range(1, 10**9),
    "seed": range(10**9),
    "offset": range(_LONG_TEXTS["sentence"]),
    "groups": range(2, 13),
}
_CHOICES = {"measure": get_args(Measure), "order": get_args(Order)}


@dataclass(frozen=True)
class Question:
    word: str = ""
    other: str | None = None
    pos: str | None = None
    where: str | None = None
    against: str | None = None
    top: int | None = None
    measure: Measure = "logdice"
    groups: int | None = None
    prefix: str = ""
    pattern: str | None = None
    # Sentences of the corpus.
    relation: str | None = None
    direction: str | None = None
    filler: str | None = None
    filler_pos: str | None = None
    order: Order = "best"
    seed: int = 0
    page: int = 1
    # Trends.
    over: str = "year"
    step: float | None = None
    # The user's own sentence.
    sentence: str = ""
    target: str = ""
    offset: int | None = None
    # The words of a map.
    words: tuple[str, ...] = ()

    @classmethod
    def read(cls, arguments: Mapping[str, str]) -> Self:
        """Forms send their empty fields too, so those count as not given."""
        given = {field.name: arguments.get(field.name, "").strip() for field in fields(cls)}
        return cls(**{name: _value(name, text) for name, text in given.items() if text})

    def at_most(self, limit: int, *, default: int) -> int:
        """`top`, whose limit depends on the view."""
        if self.top and self.top > limit:
            raise UsageError(f"This view gives up to {limit:,} results, not {self.top:,}.")
        return self.top or default


def _value(name: str, text: str) -> Any:
    if len(text) > (limit := _LONG_TEXTS.get(name, _CHARACTERS)):
        raise UsageError(
            f"`{name}` has {len(text):,} characters, and the limit is {limit:,}. Shorten it."
        )
    if allowed := _WHOLE_NUMBERS.get(name):
        if not (text.isdecimal() and int(text) in allowed):
            raise UsageError(
                f"`{name}` is a whole number from {allowed[0]} to {allowed[-1]:,}, not {text!r}."
            )
        return int(text)
    if name == "words":
        return tuple(filter(None, map(str.strip, text.split(","))))
    if name == "step":
        if not (text.replace(".", "", 1).isdecimal() and 0 < float(text) < math.inf):
            raise UsageError(f"`step` is a number above 0, not {text!r}.")
        return float(text)
    if text not in _CHOICES.get(name, [text]):
        raise UsageError(f"`{name}` is one of {', '.join(_CHOICES[name])}, not {text!r}.")
    return text
