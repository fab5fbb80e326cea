import json
import shutil
from typing import NamedTuple

import local_hub
import pytest
import sample_corpus

import semdb
from semdb.cli.main import main
from semdb.parsing.models import choose_model
from semdb.parsing.parser import Parser

RARE_TEXT = "The zebra ate the cake."


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def json_lines(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("SEMDB_DB", "SEMDB_MODEL", "SEMDB_ENCODER"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process, in the test's own folder."""

    def run(*arguments):
        try:
            main([str(argument) for argument in arguments])
            status = 0
        except SystemExit as stop:
            status = stop.code or 0
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def parser():
    return Parser(choose_model(None), fast=True)


@pytest.fixture(scope="session")
def sample_path(tmp_path_factory):
    """A built store of the sample corpus. Tests that write take `own_store` instead."""
    folder = tmp_path_factory.mktemp("sample")
    records = [*sample_corpus.documents(), {"id": "rare", "text": RARE_TEXT}]
    (folder / "stories.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records))
    with semdb.open(folder / "sample.db") as database:
        database.ingest(folder / "stories.jsonl", workers=1)
    return folder / "sample.db"


@pytest.fixture(scope="session")
def sample(sample_path):
    with semdb.open(sample_path) as database:
        yield database


@pytest.fixture
def own_store(sample_path, tmp_path):
    """A copy of the sample store, as the default database of `cli`."""
    return shutil.copy(sample_path, tmp_path / "semdb.db")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Downloads go to a server of the test's own, and the cache has only the parser."""
    with local_hub.serving(tmp_path / "cache", monkeypatch) as server:
        yield server
