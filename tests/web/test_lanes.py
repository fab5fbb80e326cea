import os
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

import semdb
from semdb.cli.wording import for_shell
from semdb.questions.request import Request
from semdb.web import lanes as lanes_module
from semdb.web.app import create_app
from semdb.web.lanes import BusyError, Lanes
from semdb.web.views import VIEWS, View


@pytest.fixture
def lanes(sample_path):
    with closing(Lanes(sample_path)) as lanes:
        yield lanes


def test_a_slow_question_holds_up_only_its_own_lane(lanes, tmp_path, monkeypatch):
    started, released = tmp_path / "started", tmp_path / "released"

    def wait(database, question):
        started.touch()
        while not released.exists():
            time.sleep(0.02)

    monkeypatch.setitem(VIEWS, "wait", View(wait, Request, "slow"))
    client = threading.Thread(target=lanes.ask, args=("wait", {}))
    client.start()
    try:
        while client.is_alive() and not started.exists():
            time.sleep(0.02)
        assert lanes.ask("word", {"word": "follow"}).neighbors
        assert lanes.ask("word", {"word": "follow", "where": "year>1900"}).profile
        assert client.is_alive()
    finally:
        released.touch()
        client.join()


def test_too_many_slow_questions_are_refused_and_quick_ones_are_not(sample_path, monkeypatch):
    monkeypatch.setattr(lanes_module, "MAX_WAITING", 0)
    with closing(Lanes(sample_path)) as lanes:
        client = create_app(lanes, for_shell).test_client()
        assert client.get("/senses?word=run").status_code == 503
        assert client.get("/word?word=run").status_code == 200


def test_a_worker_that_dies_is_replaced(lanes, monkeypatch):
    monkeypatch.setitem(VIEWS, "die", View(lambda *_: os._exit(1), Request, "subcorpus"))
    with pytest.raises(BusyError, match="died"):
        lanes.ask("die", {})
    assert lanes.ask("words", {}).words


def test_nothing_is_worked_out_for_a_client_that_has_left(lanes):
    with pytest.raises(BusyError, match="stopped waiting"):
        lanes.ask("senses", {"word": "run"}, has_left=lambda: True)


def test_a_store_without_vectors_is_served_and_followed_as_it_grows():
    Path("a.txt").write_text("The dog chased the cat.")
    with semdb.open() as database, closing(Lanes(Path("semdb.db"))) as lanes:
        client = create_app(lanes, for_shell).test_client()
        assert "0 tokens" in client.get("/").text
        database.ingest("a.txt", workers=1)
        page = client.get("/word?word=chase").text
    assert "objects of chase" in page
    assert "6 tokens" in page
