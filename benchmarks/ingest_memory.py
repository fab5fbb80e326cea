"""Peak memory of `semdb ingest --no-build` on a small and a large sample of a corpus.

    python benchmarks/ingest_memory.py CORPUS [--words 2000000 20000000]

One worker runs in the command's own process, so the figure covers reading, parsing and storing.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from corpus_sample import sample_texts, write_records


def write_sample(folder: Path, words: int, path: Path) -> None:
    write_records(sample_texts(folder, words), path)


def peak_megabytes(corpus: Path) -> float:
    command = [sys.executable, "-m", "semdb.cli", "ingest", corpus, "--no-build", "--workers=1"]
    process = subprocess.Popen([*command, f"--db={corpus}.db"], stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The ingest failed.")
    return usage.ru_maxrss / 1024  # Linux counts in KiB


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--words", type=int, nargs="+", default=[2_000_000, 20_000_000])
    options = arguments.parse_args()
    print("| Words | Peak resident memory (MiB) |\n| ---: | ---: |")
    for words in options.words:
        with tempfile.TemporaryDirectory() as scratch:
            corpus = Path(scratch, "corpus.jsonl")
            # A child starts with its parent's peak, so this process must never hold the sample.
            with ProcessPoolExecutor(1) as helper:
                helper.submit(write_sample, options.corpus, words, corpus).result()
            print(f"| {words:,} | {peak_megabytes(corpus):,.0f} |", flush=True)


if __name__ == "__main__":
    main()
