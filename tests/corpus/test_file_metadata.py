"""Which row of the metadata table belongs to which file."""

from pathlib import Path

import pytest
from ingest_support import ingest, sql, write

from semdb.corpus.file_metadata import MetadataTable
from semdb.corpus.sources import Source


def matched(rows, folder, *names):
    """The number of each file's row."""
    lines = "".join(f"{row},{number}\n" for number, row in enumerate(rows, 1))
    sources = [Source(Path(folder).name, n, write(f"{folder}/{n}", "Hi.")) for n in names]
    table = MetadataTable(write("tables/about.csv", f"file,row\n{lines}"))
    return [dict(table.fields_of(source) or ()).get("row") for source in sources]


@pytest.mark.parametrize(
    "row",
    [
        *("a", "A.TXT", "c/a.txt", "data/c/a.txt", "./data/c/a", r"data\c\a.txt"),
        *("../data/c/a.txt", "{here}/data/c/a.txt", "file://{here}/data/c/a.txt"),
        *(r"C:\Users\Ann\c\a.txt", r'"""C:\c\a.txt"""', r"\\server\c\a.txt", "/Users/ann/c/a.txt"),
    ],
)
def test_ways_to_name_a_file(row):
    assert matched([row.format(here=Path.cwd())], "data/c", "a.txt", "b.txt") == [1, None]


@pytest.mark.parametrize("root", ["", "{here}/", "C:\\Ann\\"])
def test_a_namesake_in_another_folder_has_its_own_row_or_none(root):
    write("2019/texts/feb.txt", "Hi.")
    names = ["2019/texts/jan.txt", "2019/texts/feb.txt", "2020/texts/jan.txt"]
    rows = [root.format(here=Path.cwd()) + name for name in names]
    assert matched(rows, "2020/texts", "jan.txt", "feb.txt") == [3, None]


def test_a_row_that_is_one_files_whole_name_is_not_anothers():
    files = "a.txt", "old/a.txt", "old/b.txt", "1.txt.gz", "1.2.txt"
    assert matched(["a.txt", "b.txt", "1"], "c", *files) == [1, None, 2, 3, None]


def test_a_row_that_ends_before_the_file_column_names_no_file():
    table = MetadataTable(write("about.csv", "id,year,file\n7,1850\n8,1851,a.txt\n"))
    assert table.fields_of(Source("c", "7.txt", Path("c/7.txt"))) is None


def test_the_report_says_what_did_not_match_one_to_one():
    for number, name in enumerate(["x/a.txt", "y/a.txt", "b.txt", "d.txt"]):
        write(f"data/c/{name}", f"{number} dogs bark.")
    table = write("about.csv", "file,year\na.txt,1\ndata/c/b.txt,2\nlost.txt,3\n")
    notes = "\n".join(ingest("data/c", metadata=table).notes)
    assert "match no file: 1, such as 'lost.txt'" in notes
    assert "match several files: 1, such as 'a.txt'" in notes
    assert "without a row in about.csv: 1, such as" in notes
    assert sql("SELECT count(*) FROM metadata WHERE field = 'year' AND value = 2") == [(1,)]
