"""Kills, full disks, and other processes at the same file."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

import pytest
from ingest_support import check, clause, ingest, sql, triples, write

import semdb
from semdb.building import build as building
from semdb.errors import StoreError
from semdb.ingestion import storing
from semdb.progress import Progress
from semdb.store import counting

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

COMMAND = [sys.executable, "-m", "semdb.cli"]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """A folder of many tasks, with the tokens and triples of a clean ingest."""
    folder = tmp_path_factory.mktemp("interrupted")
    for file in range(40):
        text = "".join(
            clause(f"n{n % 97}", f"v{file % 7}", f"n{n * file % 89}") for n in range(6000)
        )
        write(folder / "corpus" / f"{file}.conllu", text)
    report = ingest(folder / "corpus", folder / "clean.db")
    return folder / "corpus", report.tokens, triples(folder / "clean.db")


def stored_tokens():
    with suppress(sqlite3.OperationalError):
        return sql("SELECT total(tokens) FROM passages")[0][0] if Path("semdb.db").exists() else 0
    return 0


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def living(group):
    """The command line of each running process of a group, by id."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, own_group = (folder / "stat").read_text().rpartition(")")[2].split()[:3]
            if int(own_group) == group and state != "Z":
                found[int(folder.name)] = (folder / "cmdline").read_text()
    return found


@contextmanager
def ingest_under_way(folder):
    command = [*COMMAND, "ingest", folder, "--no-build", "--workers=2"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(stored_tokens)
            yield process
            wait_until(lambda: not living(process.pid))  # no worker outlives its parent
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def assert_resumes(corpus):
    folder, tokens, clean = corpus
    assert check().ok
    kept = stored_tokens()
    assert kept > 0
    assert ingest(folder).tokens == tokens - kept
    assert triples() == clean
    assert [path.name for path in Path().glob("semdb.db*")] == ["semdb.db"]


def test_kill(corpus):
    with ingest_under_way(corpus[0]) as process:
        process.kill()
    assert_resumes(corpus)


def test_ctrl_c(corpus):
    with ingest_under_way(corpus[0]) as process:
        os.killpg(process.pid, signal.SIGINT)
        message = process.communicate()[1]
    assert process.returncode == 130
    assert "run the same command again" in message
    assert "Traceback" not in message
    assert_resumes(corpus)


def test_a_dead_worker(corpus):
    with ingest_under_way(corpus[0]) as process:
        worker = next(pid for pid, line in living(process.pid).items() if "LokyProcess" in line)
        os.kill(worker, signal.SIGKILL)
        message = process.communicate()[1]
    assert process.returncode == 1
    assert "A worker process died" in message
    assert "Traceback" not in message
    assert_resumes(corpus)


def test_a_full_disk(corpus):
    done = subprocess.run(
        [*COMMAND, "ingest", corpus[0], "--no-build", "--workers=1"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "disk is full" in done.stderr
    assert "Traceback" not in done.stderr
    assert_resumes(corpus)


class AfterEachTask(Progress):
    def __init__(self, action):
        self._action = action

    def advance(self, amount, tokens=0):
        if tokens:
            self._action()


def interrupt():
    raise KeyboardInterrupt


def interrupted_ingest(path):
    with (
        mock.patch.object(storing, "TASK_CHARACTERS", 1),
        semdb.open(progress=AfterEachTask(interrupt)) as database,
        pytest.raises(KeyboardInterrupt),
    ):
        database.ingest(path, workers=1)


def test_the_old_version_answers_until_the_new_one_is_whole():
    ingest(write("a.conllu", clause("dog", "chase", "cat")))
    interrupted_ingest(write("a.conllu", clause("fox", "chase", "cat") * 9000))
    assert "nsubj(chase, dog)" in triples()
    assert "has not finished" in check().notes[0]
    assert 0 < ingest("a.conllu").tokens < 27_000
    assert triples() == {"nsubj(chase, fox)": 9000, "obj(chase, cat)": 9000}


def test_an_interrupted_file_goes_on_under_a_new_name():
    interrupted_ingest(write("a.conllu", clause("fox", "chase", "cat") * 9000))
    assert 0 < ingest(Path("a.conllu").rename("b.conllu")).tokens < 27_000
    assert sql("SELECT name, counted, tokens FROM documents") == [("b.conllu", 1, 27_000)]


def test_questions_are_answered_and_writers_refused_during_an_ingest(monkeypatch):
    monkeypatch.setattr(storing, "TASK_CHARACTERS", 1)
    monkeypatch.setattr(counting, "SEGMENT_TOKENS", 1)
    ingest(write("first.conllu", clause("dog", "chase", "cat")))
    write("c/a.conllu", clause("fox", "chase", "cat"))
    write("c/b.conllu", clause("owl", "chase", "cat"))
    seen = []

    def ask():
        with semdb.open() as other:
            seen.append(other.query("chase").frequency)
            with pytest.raises(StoreError, match="Another semdb is writing"):
                other.remove("first.conllu")

    with semdb.open(progress=AfterEachTask(ask)) as database:
        database.ingest("c", workers=1, build=False)
    assert seen == [1, 2]


def test_a_failed_build_leaves_the_old_spaces(own_store, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with semdb.open() as database:
        before = database.query("river")
        monkeypatch.setattr(building, "write_preferences", fail)  # after the vectors are written
        with pytest.raises(StoreError):
            database.build("default", dimensions=3)
        assert database.query("river") == before
