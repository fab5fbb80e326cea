"""A floor on the default method's quality: model-labelled sentences, on a part of the demo corpus.

`pytest -s` prints each list, and the figures.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import pytest

import semdb

LEAST_PRECISION = 0.82  # 46 of the 56; measured: 49
EVERY_NTH_ADDRESS = 20


class Case(NamedTuple):
    request: semdb.Request
    good: set[str]  # none for an idiom
    opposites: set[str]


def read_cases():
    for line in Path(__file__).with_name("labelled_sentences.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            marked, *lists = line.split("|")
            before, target, after = re.split(r"[][]", marked.strip())
            request = semdb.Request(before + target + after, target, len(before))
            yield Case(request, *({w.strip() for w in each.split(",")} - {""} for each in lists))


@pytest.fixture(scope="module")
def firsts(tmp_path_factory):
    """Each case, with its first substitute."""
    corpus = tmp_path_factory.mktemp("demo") / "addresses.jsonl"
    script = Path(__file__).parents[2] / "examples/state_of_the_union.py"
    subprocess.run([sys.executable, script, corpus], check=True)
    addresses = sorted(corpus.read_text().splitlines(), key=lambda line: json.loads(line)["id"])
    corpus.write_text("\n".join(addresses[::EVERY_NTH_ADDRESS]))
    cases = list(read_cases())
    with semdb.open(corpus.with_name("demo.db")) as db:
        db.ingest(corpus, workers=1)
        print(f"{db.info().tokens:,} tokens")
        rankings = db.rank_many([case.request for case in cases], top=4)
    for case, ranking in zip(cases, rankings, strict=True):
        assert ranking.method == "default", ranking.notes
        shown = (f"{s.word}{'*' * (s.word in case.good)} {s.fit}" for s in ranking.substitutes)
        print(case.request.sentence, *shown, sep=" | ")
    return [(case, ranking.substitutes[0]) for case, ranking in zip(cases, rankings, strict=True)]


def test_the_first_substitute_is_mostly_right(firsts):
    right = [first.word in case.good for case, first in firsts if case.good]
    print(f"P@1: {sum(right)} of {len(right)}")
    assert mean(right) >= LEAST_PRECISION


def test_no_opposite_leads(firsts):
    assert [case.request.sentence for case, first in firsts if first.word in case.opposites] == []


def test_fits_are_lower_in_an_idiom(firsts):
    idioms = [first.fit for case, first in firsts if not case.good]
    right = [first.fit for case, first in firsts if first.word in case.good]
    print(f"Fits in idioms: {idioms}. The median of right answers: {median(right)}")
    assert max(idioms) < median(right)
