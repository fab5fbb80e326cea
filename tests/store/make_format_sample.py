"""Save a tiny store of the current format in `formats/`. Run it once for each new format.

python tests/store/make_format_sample.py
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import semdb

HERE = Path(__file__).parent


def main() -> None:
    sys.path.insert(0, str(HERE.parent))
    from sample_corpus import documents

    with tempfile.TemporaryDirectory() as scratch:
        corpus, table, db = (Path(scratch, name) for name in ("stories.json", "fix.csv", "new.db"))
        corpus.write_text(json.dumps(documents(count=3, sentences=100)))
        table.write_text("from,to\nstudent,pupil\n")
        with semdb.open(db) as database:
            database.ingest(corpus, workers=1)
            database.correct(table)
        with closing(sqlite3.connect(db)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            target = HERE / "formats" / f"{version}.db"
            target.unlink(missing_ok=True)
            connection.execute("PRAGMA page_size = 512")
            connection.execute("VACUUM INTO ?", [str(target)])
    print(target)


if __name__ == "__main__":
    main()
