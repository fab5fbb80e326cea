"""Whether workers, a cluster and kills change anything that an ingest stores.

python benchmarks/same_triples.py CORPUS [--words 2400000]
"""

import argparse
import hashlib
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from distributed import LocalCluster
from speed.corpora import draw

KILLS = 5


def ingest(corpus: Path, store: Path, *options: str, seconds: float | None = None) -> bool:
    """Whether it got through before it was killed."""
    command = [sys.executable, "-m", "semdb.cli", "ingest", corpus, "--db", store, "--no-build"]
    try:
        subprocess.run([*command, *options], check=True, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:  # by SIGKILL
        return False
    return True


def digest(store: Path, query: str) -> str:
    with closing(sqlite3.connect(store)) as connection:
        rows = sorted(connection.execute(query))
    return f"{len(rows):,}, {hashlib.sha256(repr(rows).encode()).hexdigest()[:12]}"


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--words", type=int, default=2_400_000)
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        draw(options.corpus, options.words, corpus := Path(scratch, "corpus"))
        names = "One worker", "Two workers", "Dask, two workers", f"Killed {KILLS} times"
        one, two, dask, killed = stores = [Path(scratch, f"{name}.db") for name in names]
        ingest(corpus, one, "--workers=1")
        started = time.perf_counter()
        ingest(corpus, two, "--workers=2")
        seconds = time.perf_counter() - started
        with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
            ingest(corpus, dask, "--scheduler", cluster.scheduler_address)
        chance = random.Random(0)
        for run in range(KILLS):
            workers = f"--workers={1 + run % 2}"
            if ingest(corpus, killed, workers, seconds=seconds * chance.uniform(0.18, 0.26)):
                sys.exit("A run got through before it was killed. Give more --words.")
        with closing(sqlite3.connect(killed)) as connection:
            (kept,) = connection.execute("SELECT total(tokens) FROM passages").fetchone()
        ingest(corpus, killed)

        queries = "SELECT * FROM triples", "SELECT * FROM words"
        rows = [tuple(digest(store, query) for query in queries) for store in stores]
    print("| Run | Triples, and their hash | Words, and their hash |\n| --- | --- | --- |")
    for name, row in zip(names, rows, strict=True):
        print(f"| {name} | {' | '.join(row)} |")
    print(f"\nThe killed runs had stored {kept:,.0f} tokens.")
    if len(set(rows)) > 1:
        sys.exit("The stores differ.")


if __name__ == "__main__":
    main()
