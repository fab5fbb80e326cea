"""`semdb ingest --no-build`, as a whole process, against stock `nlp.pipe` without NER.

    python benchmarks/ingest_speed.py CORPUS [--words 2700000]

All runs get the same paragraphs. Stock spaCy is timed warm, without loading, reading or storing.
Cores are pinned, which needs Linux.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import spacy
from corpus_sample import paragraphs_of, sample_texts, write_records
from spacy.language import Language
from threadpoolctl import threadpool_limits

from semdb.parsing.models import choose_model

BATCH_SIZES = (16, 32, 64, 128, 256, 1000)
TRIAL_PARAGRAPHS = 1000


def time_ingest(corpus: Path, cores: list[int]) -> tuple[int, float]:
    os.sched_setaffinity(0, cores)  # the command inherits it
    command = [sys.executable, "-m", "semdb.cli", "ingest", corpus, "--no-build", "--format=json"]
    command += [f"--workers={len(cores)}", f"--db={corpus}.{len(cores)}.db"]
    started = time.perf_counter()
    report = subprocess.run(command, check=True, capture_output=True).stdout
    return json.loads(report)["tokens"], time.perf_counter() - started


def time_stock(nlp: Language, paragraphs: list[str], batch_size: int) -> tuple[int, float]:
    started = time.perf_counter()
    tokens = sum(len(doc) for doc in nlp.pipe(paragraphs, batch_size=batch_size))
    return tokens, time.perf_counter() - started


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--words", type=int, default=2_700_000)
    options = arguments.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    texts = sample_texts(options.corpus, options.words)

    with tempfile.TemporaryDirectory() as scratch:
        # The very first run on a machine fetches the model and compiles the decoder.
        time_ingest(write_records(texts[:1], Path(scratch, "first.jsonl")), cores[:1])
        corpus = write_records(texts, Path(scratch, "corpus.jsonl"))
        two, one = time_ingest(corpus, cores[:2]), time_ingest(corpus, cores[:1])

    nlp = spacy.load(choose_model(None).folder, exclude=["ner"])
    paragraphs = paragraphs_of(texts)
    trial = paragraphs[:: max(len(paragraphs) // TRIAL_PARAGRAPHS, 1)]
    with threadpool_limits(1):
        time_stock(nlp, trial, 64)
        best = min(BATCH_SIZES, key=lambda size: time_stock(nlp, trial, size)[1])
        stock = time_stock(nlp, paragraphs, best)

    print("| Run | Tokens | Seconds | Tokens/s | Against stock | Against one worker |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    for name, (tokens, seconds) in {
        f"stock `nlp.pipe`, batches of {best}, one core": stock,
        "`ingest`, one worker, one core": one,
        "`ingest`, two workers, two cores": two,
    }.items():
        rate = tokens / seconds
        ratios = " | ".join(f"{rate / (other[0] / other[1]):.2f}" for other in (stock, one))
        print(f"| {name} | {tokens:,} | {seconds:.1f} | {rate:,.0f} | {ratios} |")


if __name__ == "__main__":
    main()
