import shutil
from pathlib import Path

import pytest

import semdb
from semdb.errors import StoreError, UnknownWordError
from semdb.web.following import FollowedStore


def test_a_replaced_store_stops_answering_and_its_successor_starts(own_store, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    followed = FollowedStore(Path("~/semdb.db"))
    assert followed.database().examples("zebra").total == 1
    with semdb.open(shutil.copy(own_store, "next.db")) as successor:
        successor.remove("rare", build=False)

    Path("semdb.db").unlink()
    with pytest.raises(StoreError, match="moved or deleted"):
        followed.database()
    Path("next.db").rename("semdb.db")
    with pytest.raises(UnknownWordError):
        followed.database().examples("zebra")
    followed.close()
