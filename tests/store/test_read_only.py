import shutil
from pathlib import Path

import pytest

import semdb
from semdb.errors import StoreError


def test_a_read_only_store_answers_and_stays_as_it_is(sample_path):
    path = Path(shutil.copy(sample_path, "what? 100% #1.db"))
    before = path.read_bytes()
    with semdb.open(path, read_only=True) as database:
        assert database.regions.classify("She ran the company.", "ran", "manage").inside
        with pytest.raises(StoreError, match="read-only"):
            database.regions.train("manage")
    assert path.read_bytes() == before
    assert list(Path().iterdir()) == [path]


def test_a_read_only_store_is_never_created():
    with pytest.raises(StoreError, match="no database"):
        semdb.open("missing.db", read_only=True)
    assert not Path("missing.db").exists()
