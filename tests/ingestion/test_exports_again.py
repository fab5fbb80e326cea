"""An export and the texts that it was made from count once, whichever comes first."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from ingest_support import write, write_records


def documents():
    with closing(sqlite3.connect("both.db")) as connection:
        return connection.execute("SELECT count(*) FROM documents").fetchone()[0]


@pytest.mark.parametrize("order", [("c", "all.conllu"), ("all.conllu", "c")])
def test_an_export_without_digests_and_its_texts(cli, order):
    write("c/a.txt", "The farmer bought a horse.\n\nIt didn't run.")
    write_records("c/r.jsonl", [{"id": 1, "text": "A sailor sang."}, {"text": "Dogs bark."}])
    cli("ingest", "c", "--no-build")
    cli("export", "conllu", "-o", "all.conllu")
    write("all.conllu", re.sub("# semdb_digest.*\n", "", Path("all.conllu").read_text()))
    for path in order * 2:
        cli("ingest", path, "--db", "both.db", "--no-build")
        assert documents() == 3

    write_records("d/r.jsonl", [{"id": 1, "text": "A sailor wept."}])
    cli("ingest", "d", "--db", "both.db", "--no-build")
    assert documents() == 4

    for flags in (["--allow-duplicates"], []):
        cli("ingest", order[1], "--db", "both.db", "--no-build", *flags)
        assert documents() == 7
