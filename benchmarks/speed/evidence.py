"""Profiles, examples, senses and comparisons. Each word and each filter is timed on first use."""

import random
import statistics
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from processes import duration, run_semdb, seconds_of
from rows import Bench, Row

import semdb

# Small and large, in one piece and scattered over the file.
FILTERS = ("genre=fiction", "genre=encyclopedia", "year>=1900", "genre=textbook", "genre!=speech")


def median_and_worst(call: Callable[[Any], Any], inputs: Iterable[Any]) -> str:
    times = [seconds_of(call, one) for one in inputs]
    return f"{duration(statistics.median(times))} ({duration(max(times))})"


def measure(bench: Bench) -> Iterator[Row]:
    with semdb.open(bench.store, read_only=True) as db:
        listed = [word for word in db.words(top=20_000).words if word.frequency >= 10]
        draw = random.Random(0).sample
        content = [word.word for word in listed if word.pos in ("noun", "verb", "adj")]
        frequent, rare = draw(content[1:200], 10), draw(content[-200:], 10)
        for warm_up in (db.query, db.examples, db.senses):
            warm_up(content[200])
        for name, call in (("profile", db.query), ("page of examples", db.examples)):
            yield Row(f"Warm {name}, *have*", duration(seconds_of(call, "have")))
            yield Row(f"Warm {name}, frequent words", median_and_worst(call, frequent))
            yield Row(f"Warm {name}, rare words", median_and_worst(call, rare))
        yield Row(
            "Warm `query` of *have* in a new subcorpus",
            median_and_worst(lambda where: db.query("have", where=where), FILTERS),
        )
        yield Row("Warm `senses`", median_and_worst(db.senses, ["have", *frequent[:5], *rare[:3]]))

    for command in (
        "words",
        "examples have",
        "senses follow",
        "compare have make",
        "compare --where genre=fiction",
        "trend have",
    ):
        run = run_semdb(*command.split(), "--db", bench.store)
        yield Row(f"Cold `{command}`", duration(run.seconds))
