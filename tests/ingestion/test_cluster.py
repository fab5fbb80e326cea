"""Parsing on a Dask cluster, with real scheduler and worker processes on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
import sample_corpus
from distributed import Client
from ingest_support import check, clause, json_lines, triples, write

import semdb
from semdb.errors import ModelError, SemdbError
from semdb.ingestion import cluster as cluster_module
from semdb.ingestion import pool, storing
from semdb.parsing.models import choose_model
from semdb.progress import Progress


class Cluster:
    def __init__(self, stack):
        self._stack = stack
        file = Path("scheduler.json")
        options = ["--port=0", "--dashboard-address=127.0.0.1:0", f"--scheduler-file={file}"]
        self.scheduler = self._start("scheduler", *options)
        deadline = time.monotonic() + 120
        while not (file.exists() and file.read_text().rstrip().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, threads=1, folder=".", **environment):
        options = ["--no-nanny", f"--nthreads={threads}", "--dashboard-address=127.0.0.1:0"]
        return self._start("worker", self.address, *options, folder=folder, **environment)

    def wait_for_workers(self, count):
        with Client(self.address) as client:
            client.wait_for_workers(count, timeout=120)

    def _start(self, *arguments, folder=".", **environment):
        command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1", "--no-dashboard"]
        process = subprocess.Popen(command, cwd=folder, env=os.environ | environment)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setattr(storing, "TASK_CHARACTERS", 1)
    monkeypatch.setattr(cluster_module, "_POLL_SECONDS", 0.2)
    with ExitStack() as stack:
        yield Cluster(stack)


class Watcher(Progress):
    """Runs the nth action after the nth task, and `on_warning` at each warning."""

    def __init__(self, *actions, on_warning=None):
        self._actions, self._on_warning, self.warnings = list(actions), on_warning, []

    def advance(self, amount, tokens=0):
        if tokens and self._actions:
            self._actions.pop(0)()

    def warn(self, message):
        self.warnings.append(message)
        if self._on_warning:
            self._on_warning()


def ingest_on(cluster, path, progress=None, **options):
    with semdb.open(progress=progress or Progress()) as database:
        return database.ingest(path, build=False, scheduler=cluster.address, **options)


def stories():
    records = [*sample_corpus.documents(), {"id": "rare", "text": "The zebra ate the cake."}]
    return write("stories.jsonl", json_lines(*records))


def treebank(files):
    for number in range(files):
        write(f"treebank/{number}.conllu", clause(f"n{number}", "chase", "cat"))
    return "treebank"


def test_a_worker_is_killed_midway_and_the_triples_equal_a_local_runs(cluster, sample_path):
    doomed = cluster.add_worker()
    cluster.add_worker(threads=3)
    cluster.wait_for_workers(2)
    watcher = Watcher(doomed.kill)
    assert ingest_on(cluster, stories(), watcher).added > 5
    assert doomed.wait(10) == -9
    assert triples() == triples(sample_path)
    assert check().ok
    assert ["one thread" in warning for warning in watcher.warnings] == [True]


def test_the_run_waits_for_a_late_worker_and_outlives_its_only_one(cluster, monkeypatch):
    monkeypatch.setattr(pool, "_TASKS_PER_WORKER", 4)
    workers, held = [], []

    def replace_the_worker():
        workers[0].kill()
        cluster.add_worker()

    def count_tasks():
        with Client(cluster.address) as client:
            held.append(client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)))

    watcher = Watcher(
        *(count_tasks, count_tasks, replace_the_worker, count_tasks),
        on_warning=lambda: workers.append(cluster.add_worker()),
    )
    ingest_on(cluster, treebank(40), watcher)
    assert "has no workers" in watcher.warnings[0]
    assert triples()["obj(chase, cat)"] == 40
    assert 1 < max(held) <= 8  # those in flight, and a few that are not yet released


def test_a_lost_scheduler_is_an_error_and_the_run_can_be_resumed(cluster, cli, monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 5)
    cluster.add_worker()
    with pytest.raises(SemdbError, match="Finished work is kept"):
        ingest_on(cluster, treebank(40), Watcher(cluster.scheduler.kill))
    assert (
        cli("ingest", "treebank", "--no-build", "--workers=1", "--format=json").json()["tokens"]
        < 120
    )
    assert triples()["obj(chase, cat)"] == 40


def test_a_worker_with_another_version_is_refused(cluster):
    write("old/semdb-0.0.1.dist-info/METADATA", "Name: semdb\nVersion: 0.0.1\n")
    cluster.add_worker(folder="old")  # `python -m` looks in its own folder first
    with pytest.raises(SemdbError, match=r"has semdb 0\.0\.1"):
        ingest_on(cluster, treebank(1))


def test_a_worker_with_another_model_is_refused(cluster):
    write("other/config.cfg", "")
    write("other/meta.json", json.dumps({"lang": "en", "name": "core_web_sm", "version": "1.0"}))
    cluster.add_worker(SEMDB_MODEL=str(Path("other").absolute()))
    with pytest.raises(ModelError, match=r"lacks en_core_web_sm 3\.8\.0.*has en_core_web_sm 1\.0"):
        ingest_on(cluster, write("a.txt", "Dogs chase cats."))


def test_a_worker_that_cannot_see_the_writers_folder_uses_its_own_copy(cluster):
    private = shutil.copytree(choose_model(None).folder, "private")

    def start_elsewhere():
        shutil.rmtree(private)
        cluster.add_worker()

    watcher = Watcher(on_warning=start_elsewhere)
    ingest_on(cluster, write("a.txt", "The dog chased the cat."), watcher, model="./private")
    assert "obj(chase, cat)" in triples()


def test_bad_addresses(cli, monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        outcome = cli("ingest", treebank(1), "--scheduler", address)
        assert (outcome.status, f"No Dask scheduler answers at {address}" in outcome.err) == (
            1,
            True,
        )
        assert cli("ingest", "treebank", "--scheduler", address, "--workers=2").status == 2
    for malformed in ("", "tcp://127.0.0.1:port", "pigeon://127.0.0.1:1"):
        assert cli("ingest", "treebank", "--scheduler", malformed).status == 2


def test_the_example_starts_a_cluster_and_ingests_on_it():
    example = Path(__file__).parents[2] / "examples" / "local_cluster.py"
    subprocess.run([sys.executable, example, treebank(2), "--no-build"], check=True)
    assert triples()["obj(chase, cat)"] == 2
