import gzip
import io
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from ingest_support import write

import semdb
from semdb.errors import UsageError


def test_paths_and_open_files_get_the_same(sample):
    count = sample.export_triples("t.tsv")
    sample.export_triples(text := io.StringIO())
    sample.export_triples(raw := io.BytesIO())
    with gzip.open("t.gz", "wb") as file:
        sample.export_triples(file)
    sample.export_triples("t.csv.xz")
    assert text.getvalue().encode() == raw.getvalue() == Path("t.tsv").read_bytes()
    table = pd.read_csv("t.tsv", sep="\t")
    assert len(table) == count
    assert list(table.itertuples(index=False, name=None)) == list(sample.triples())
    assert table.equals(pd.read_csv("t.gz", sep="\t"))
    assert table.equals(pd.read_csv("t.csv.xz"))


def test_an_interrupted_export_leaves_the_old_file(sample_path):
    class Interrupting(semdb.Progress):
        def advance(self, amount, tokens=0):
            raise KeyboardInterrupt

    old = write("v.txt", "precious")
    with semdb.open(sample_path, progress=Interrupting()) as db, pytest.raises(KeyboardInterrupt):
        db.export_vectors(old)
    assert old.read_text() == "precious"
    assert list(Path().iterdir()) == [old]


@pytest.mark.parametrize(
    "arguments",
    [
        ["vectors", "--space", "none"],
        ["matrix", "--space", "none"],
        ["neighbors", "--pos", "propn"],
        ["conllu", "--where", "year>3000"],
    ],
)
def test_a_mistake_leaves_the_old_file(cli, sample_path, arguments):
    old = write("old", "precious")
    assert cli("export", *arguments, "-o", old, "--db", sample_path).status == 1
    assert old.read_text() == "precious"


@pytest.mark.parametrize("name", ["semdb.db", "semdb.db-journal", "soft", "hard", "other.db"])
def test_no_database_is_overwritten(cli, own_store, name):
    before = own_store.read_bytes()
    Path("soft").symlink_to(own_store)
    Path("hard").hardlink_to(own_store)
    shutil.copy(own_store, "other.db")
    outcome = cli("export", "vectors", "-o", name)
    assert outcome.status == 2
    assert "database" in outcome.err
    assert own_store.read_bytes() == Path("other.db").read_bytes() == before


def test_an_open_file_may_not_be_the_store(own_store):
    with semdb.open() as db, own_store.open("ab") as file, pytest.raises(UsageError):
        db.export_triples(file)


def test_a_replaced_file_keeps_its_link_and_permissions(sample):
    write("private", "").chmod(0o600)
    Path("link").symlink_to("private")
    sample.export_triples("link")
    assert Path("private").read_text().startswith("head\t")
    assert stat.S_IMODE(Path("private").stat().st_mode) == 0o600


def test_a_named_pipe_is_written_to(sample):
    os.mkfifo("pipe")
    with subprocess.Popen(["wc", "-l", "pipe"], stdout=subprocess.PIPE) as reader:
        count = sample.export_triples("pipe")
        assert int(reader.stdout.read().split()[0]) == count + 1


def test_binary_goes_to_a_pipe_but_not_to_a_terminal(sample, sample_path):
    command = [sys.executable, "-m", "semdb.cli", "export", "vectors", "--format", "binary"]
    sample.export_vectors("v.bin")
    assert subprocess.check_output([*command, "--db", sample_path]) == Path("v.bin").read_bytes()
    screen, keyboard = os.openpty()
    with (
        os.fdopen(screen, "rb"),
        os.fdopen(keyboard, "w") as terminal,
        pytest.raises(UsageError, match="output="),
    ):
        sample.export_matrix(terminal)
    with pytest.raises(UsageError, match="'wb'"):
        sample.export_vectors(io.StringIO(), format="npz")


def test_an_npz_is_not_compressed_again(cli, own_store):
    refused = cli("export", "vectors", "--output", "vectors.npz.gz")
    assert (refused.status, "Name it vectors.npz" in refused.err) == (2, True)
