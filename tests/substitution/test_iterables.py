"""Where a method takes several things, any iterable will do."""

import numpy as np
import pandas as pd
import pytest

import semdb

USE, WORDS = ("She ran the company.", "ran"), ["manage", "hurry"]

pytestmark = pytest.mark.parametrize("kind", [iter, np.array, pd.Series])


def test_candidates(sample, kind):
    expected = sample.rank(*USE, candidates=WORDS)
    assert len(expected.substitutes) == 2
    assert sample.rank(*USE, candidates=kind(WORDS)) == expected
    assert sample.rank_many(semdb.Request(*USE, candidates=kind(WORDS)) for _ in "ab") == [
        expected,
        expected,
    ]


def test_regions(own_store, kind):
    with semdb.open() as database:
        regions = database.regions
        assert regions.train(kind(WORDS), include=kind([])) == regions.train(*WORDS)
        questions = [(semdb.Request(*USE), word) for word in WORDS]
        assert [v.inside for v in regions.classify_many(iter(questions))] == [True, False]
        assert regions.map(kind(WORDS)) == regions.map(WORDS)
        assert len(list(regions.drop(kind(WORDS)))) == 2
