"""No output takes the place of what the store was made from."""

import gzip
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from ingest_support import clause, ingest, write

import semdb
from semdb.errors import UsageError
from semdb.exporting.destination import replacement
from semdb.store.connection import Store

DOG = clause("dog", "chase", "cat")


def assert_refused(cli, path, export="triples"):
    before = Path(path).read_bytes()
    outcome = cli("export", export, "-o", path)
    assert (outcome.status, "Name another file" in outcome.err) == (2, True)
    assert Path(path).read_bytes() == before


@pytest.mark.parametrize("export", ["triples", "vectors", "neighbors", "matrix", "conllu"])
def test_no_export_overwrites_a_source(cli, own_store, export):
    ingest(write("corpus/a.conllu", DOG).parent)
    assert_refused(cli, "corpus/a.conllu", export)


def test_a_source_by_another_path_edited_or_moved(cli):
    source = write("corpus/a.conllu", DOG)
    write("corpus/b.conllu.gz", gzip.compress(clause("cow", "eat", "hay").encode()))
    ingest("corpus")
    Path("link").symlink_to("corpus")
    write(source, DOG * 2)
    assert_refused(cli, "link/../link/a.conllu")
    Path("corpus").rename("moved")
    assert_refused(cli, "moved/b.conllu.gz")


def test_an_archive_of_sources(cli):
    with zipfile.ZipFile("corpus.zip", "w") as archive:
        archive.writestr("a.conllu", DOG)
    ingest("corpus.zip")
    assert_refused(cli, "corpus.zip")


def test_a_lexicon_table(cli, own_store):
    assert cli("lexicon", write("mine.csv", "word,relation,other\nrun,synonym,go\n")).status == 0
    assert_refused(cli, "mine.csv")


def test_tables_of_metadata_and_corrections(cli):
    ingest(write("a.conllu", DOG), metadata=write("meta.csv", "file,year\na.conllu,1900\n"))
    assert cli("correct", write("fix.csv", "from,to\ndog,hound\n")).status == 0
    assert_refused(cli, "meta.csv")
    assert_refused(cli, "fix.csv")


def test_pictures(own_store):
    ingest(source := write("a.conllu", DOG))
    Path("source.png").symlink_to(source)
    shutil.copy(own_store, "store.svg")
    with semdb.open() as database:
        for name in ("source.png", "store.svg"):
            with pytest.raises(UsageError, match="Name another file"):
                database.regions.plot(["manage"], name)
            with pytest.raises(UsageError, match="Name another file"):
                database.trend("follow", plot=name)
    assert source.read_text() == DOG


def test_an_earlier_export_beside_the_sources_is_replaced(cli):
    ingest(write("corpus/a.conllu", DOG).parent)
    for _ in range(2):
        assert cli("export", "triples", "-o", "corpus/triples.csv").status == 0
    assert sorted(path.name for path in Path("corpus").iterdir()) == ["a.conllu", "triples.csv"]


def test_a_draft_lies_in_the_folder_whose_permissions_it_is_to_have(own_store):
    with closing(Store(own_store)) as store, replacement(Path("out.tsv"), store) as draft:
        assert draft.parent == Path.cwd()
    assert Path("out.tsv").stat().st_mode == write("usual", "").stat().st_mode
