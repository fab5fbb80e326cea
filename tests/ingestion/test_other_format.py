"""A file that is saved in another format is the same file."""

import gzip
import sqlite3
from contextlib import closing

import pytest
from ingest_support import json_lines, write

TEXTS = ["The farmer bought a horse.", "A sailor painted the boat."]


@pytest.mark.parametrize(
    ("name", "content", "documents"),
    [
        ("a.jsonl", json_lines(*({"text": text} for text in TEXTS)), 2),
        ("a.csv.gz", gzip.compress("\n".join(["text", *TEXTS, "Dogs bark."]).encode()), 3),
    ],
    ids=["converted", "compressed and longer"],
)
def test_its_text_counts_once(cli, name, content, documents):
    old = write("c/a.csv", "\n".join(["text", *TEXTS]))
    cli("ingest", "c", "--db", "s.db", "--no-build")
    old.unlink()
    write(f"c/{name}", content)
    cli("ingest", "c", "--db", "s.db", "--no-build")
    with closing(sqlite3.connect("s.db")) as connection:
        assert connection.execute("SELECT count(*) FROM documents").fetchone() == (documents,)
