"""Each view is one method of the public API. A page, its JSON and its CSV all come from here."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal

from semdb.comparison.requests import CompareRequest, SubcorporaRequest, TrendRequest
from semdb.database import Database
from semdb.questions.request import Request
from semdb.questions.result import Result
from semdb.regions.requests import RegionMapRequest
from semdb.search.requests import ExamplesRequest
from semdb.senses.requests import SensesRequest
from semdb.substitution.requests import RankRequest
from semdb.uses.requests import TokensRequest
from semdb.words import requests as words
from semdb.words.results import WordCount

# Questions wait only for others of their own lane.
Lane = Literal["quick", "subcorpus", "sentence", "slow"]
Given = dict[str, Any]
Ask = Callable[[Database, Given], Result]


@dataclass(frozen=True)
class View:
    """A URL may set any field of the request, but for paths and those `withheld`."""

    ask: Ask
    request_type: type[Request]
    lane: Lane
    defaults: Given = field(default_factory=dict)  # where the explorer's are not the request's
    most: int = 1000  # for `top`
    withheld: Collection[str] = ()
    needs: Collection[str] = ()  # parameters that the request itself can do without
    renamed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # a field's parameters

    def lane_for(self, given: Given) -> Lane:
        """What is quick for the whole corpus has to be counted afresh for a part of it."""
        return "subcorpus" if self.lane == "quick" and given.get("where") else self.lane


def _method(name: str) -> Ask:
    return lambda database, given: attrgetter(name)(database)(**given)


@dataclass(frozen=True)
class Completions(Result):
    _ROWS = "words"

    words: list[WordCount]


def _complete(database: Database, given: Given) -> Result:
    return Completions(database.complete(**given))


def _trend(database: Database, given: Given) -> Result:
    options = dict(given)
    return database.trend(options.pop("words"), **options)


VIEWS = {
    "info": View(_method("info"), Request, "quick"),
    "complete": View(_complete, words.CompletionRequest, "quick", {"top": 8}, 50),
    "word": View(
        _method("query"), words.QueryRequest, "quick", {"top": 8}, 50, ["space", "min_count"]
    ),
    "neighbors": View(
        _method("neighbors"), words.NeighborsRequest, "quick", {"top": 24}, 100, ["space"]
    ),
    "word_map": View(_method("word_map"), words.WordMapRequest, "quick", withheld=["space"]),
    "senses": View(
        _method("senses"), SensesRequest, "slow", {"examples": 2}, withheld=["examples"]
    ),
    "trend": View(_trend, TrendRequest, "subcorpus", renamed={"words": ("word", "other")}),
    "examples": View(_method("examples"), ExamplesRequest, "quick", {"order": "best"}, 200),
    "words": View(_method("words"), words.WordListRequest, "subcorpus", {"top": 100}),
    "compare": View(
        _method("compare"),
        CompareRequest,
        "subcorpus",
        {"top": 6},
        50,
        renamed={"a": ("word",), "b": ("other",)},
    ),
    "subcorpora": View(_method("compare_subcorpora"), SubcorporaRequest, "slow", {"top": 20}, 200),
    "tokens": View(_method("tokens"), TokensRequest, "sentence"),
    "sentence": View(
        _method("rank"),
        RankRequest,
        "sentence",
        {"top": 8, "explain": True},
        50,
        ["candidates", "explain", "method", "space", "threshold", "power"],
    ),
    "regions": View(
        _method("regions.map"),
        RegionMapRequest,
        "sentence",
        {"examples": 2},
        withheld=["examples"],
        needs=["sentence", "target"],
    ),
}
