"""Kill `semdb ingest` at random moments, and compare what comes of it with a clean ingest.

    python benchmarks/faults.py TREEBANK.conllu [--kills 100] [--seed 0]

A round ingests a folder, then changes, adds and deletes files and ingests it again, building each
time. Every command is killed and restarted until it gets through. Most of the text is CoNLL-U,
so that kills fall in reading, storing, counting and building rather than in the parser. After
each kill the file must pass `check`, and no worker may be left. Needs Linux.
"""

import argparse
import os
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import semdb

FILES = 8
CONTENTS = (
    "SELECT * FROM triples",
    "SELECT * FROM words",
    "SELECT name, counted, sentences, tokens FROM documents",
    "SELECT s.name, lemma, pos, vector FROM vectors JOIN spaces s ON s.id = space_id"
    " JOIN lexemes w ON w.id = word_id",
)


def write_corpus(folder: Path, sentences: list[str], version: int) -> None:
    """Version 1 lacks the first file of version 0, and has one more and two changed."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for number in range(version, FILES + version):
        chosen = random.Random(number + 100 * version * (number < 3)).sample(sentences, 400)
        (folder / f"{number}.conllu").write_text("\n\n".join(chosen) + "\n\n", "utf-8")
    prose = re.findall("^# text = (.*)", "\n".join(sentences[:100]), re.MULTILINE)
    (folder / "prose.txt").write_text("\n\n".join(prose), "utf-8")


def start(folder: Path, db: Path, workers: int) -> subprocess.Popen[str]:
    command = [sys.executable, "-m", "semdb.cli", "ingest", folder, "--prune", f"--db={db}"]
    return subprocess.Popen(
        [*command, f"--workers={workers}"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def contents(db: Path) -> list[list[tuple]]:
    with closing(sqlite3.connect(db)) as connection:
        return [sorted(connection.execute(query)) for query in CONTENTS]


def survivors(group: int) -> int:
    """Processes of the group that still run, after a few seconds' grace."""
    for _ in range(250):
        count = 0
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, _, own_group = path.read_text().rpartition(")")[2].split()[:3]
                count += int(own_group) == group and state != "Z"
        if not count:
            break
        time.sleep(0.02)
    return count


def passes_check(db: Path) -> bool:
    try:
        with semdb.open(db, create=False) as database:
            return database.check().ok
    except semdb.SemdbError:
        return not db.exists() or db.stat().st_size == 0  # killed before anything was written


def run_with_kills(
    folder: Path, db: Path, seconds: float, kills: int, chance: random.Random, tally: Counter[str]
) -> None:
    while True:
        with start(folder, db, chance.choice([1, 2])) as process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(chance.uniform(0, seconds) if tally["Kills"] < kills else None)
            process.kill()
            if process.wait() != -signal.SIGKILL:
                tally["Failed commands"] += process.returncode != 0
                tally["Files left beside the store"] += len(list(db.parent.glob(f"{db.name}-*")))
                return
            if left := survivors(process.pid):
                os.killpg(process.pid, signal.SIGKILL)
            stages = re.findall(r"^(.*)\.\.\.$", process.communicate()[1], re.MULTILINE)
        stage = stages[-1] if stages else "starting"
        early = ("starting", "Looking at files", "Parsing", "Counting")
        tally["Kills"] += 1
        tally[f"Kills while {stage.lower() if stage in early else 'building'}"] += 1
        tally["Kills inside a write transaction"] += Path(f"{db}-journal").exists()
        tally["Workers left running"] += left
        tally["Failed checks"] += not passes_check(db)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("treebank", type=Path)
    arguments.add_argument("--kills", type=int, default=100)
    arguments.add_argument("--seed", type=int, default=0)
    options = arguments.parse_args()
    text = re.sub("^# newdoc.*\n", "", options.treebank.read_text("utf-8"), flags=re.MULTILINE)
    sentences = text.strip().split("\n\n")
    chance, tally = random.Random(options.seed), Counter[str]()

    with tempfile.TemporaryDirectory() as scratch:
        folder, clean = Path(scratch, "corpus"), []
        for version in (0, 1):
            write_corpus(folder, sentences, version)
            db, started = Path(scratch, f"clean-{version}.db"), time.perf_counter()
            with start(folder, db, 1) as process:
                if process.wait():
                    raise SystemExit(process.communicate()[1])
            clean.append((time.perf_counter() - started, contents(db)))
        while tally["Kills"] < options.kills:
            db = Path(scratch, f"killed-{tally['Comparisons with a clean ingest']}.db")
            for version, (seconds, expected) in enumerate(clean):
                write_corpus(folder, sentences, version)
                run_with_kills(folder, db, seconds, options.kills, chance, tally)
                tally["Comparisons with a clean ingest"] += 1
                tally["Differences from a clean ingest"] += contents(db) != expected

    print("| Event | Count |\n| --- | ---: |")
    for event, count in sorted(tally.items()):
        print(f"| {event} | {count} |")
    faults = ("Failed", "Files left", "Workers left", "Differences")
    sys.exit(any(count for event, count in tally.items() if event.startswith(faults)))


if __name__ == "__main__":
    main()
