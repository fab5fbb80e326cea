"""`semdb ingest --no-build` as a whole process. Cores are pinned, which needs Linux."""

import json
import os
import random
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from corpora import documents
from processes import Run, duration, memory, run_python, run_semdb
from rows import Bench, Row
from threadpoolctl import threadpool_limits

from semdb.corpus.documents import ReadOptions
from semdb.corpus.passages import cut_passages
from semdb.parsing.models import choose_model

# The command itself, and then the processor time of its own process, which is the writer.
_COMMAND = """
import atexit, time
from semdb.cli.main import main
atexit.register(lambda: print(time.process_time()))
main()
"""
_BATCH_SIZES = (32, 64, 128, 256, 1000)
_TRIAL_PARAGRAPHS = 500
_STOCK_SHARE = 0.05


class Ingest(NamedTuple):
    run: Run
    report: dict
    writer_seconds: float

    @property
    def rate(self) -> float:
        return self.report["tokens"] / self.run.seconds


def measure(bench: Bench) -> Iterator[Row]:
    # The very first run on a machine fetches the model and compiles the parser.
    (note := bench.folder / "note.txt").write_text("The dog chased the cat.")
    _ingest(note, bench.folder / "first.db")

    whole = _ingest(bench.corpus, bench.store)
    yield Row(
        "`ingest --no-build`, all cores", f"{duration(whole.run.seconds)}, {_rate(whole.rate)}"
    )
    yield Row("`ingest`, peak memory of the largest process", memory(whole.run.peak_bytes))
    if bench.size != "0.2M" and len(os.sched_getaffinity(0)) > 1:  # else the writer parses too
        writer = whole.report["tokens"] / whole.writer_seconds
        parser = whole.report["tokens"] / (whole.run.cpu_seconds - whole.writer_seconds)
        feeds = f"feeds {writer / parser:.1f} cores"
        yield Row(
            "The writer against one parsing core, by processor time",
            _rate(writer),
            _rate(parser),
            feeds,
        )
    if bench.size == "5M":
        yield from _against_spacy(bench, whole)
        yield from _against_conllu(bench)
        merged = _ingest(bench.store, bench.folder / "merged.db")
        yield Row("`ingest` of another semdb file", _rate(merged.rate))
    if bench.is_largest:
        yield from _small_changes(bench)


def _ingest(path: Path, store: Path, *options: str) -> Ingest:
    arguments = "ingest", path, "--db", store, "--no-build", "--format=json", *options
    run = run_python("-c", _COMMAND, *arguments)
    report, _, seconds = run.output.rstrip().rpartition("\n")
    return Ingest(run, json.loads(report), float(seconds))


def _rate(tokens: float) -> str:
    return f"{tokens / 1000:,.{int(tokens < 100_000)}f}k tokens/s"


def _versus(what: str, ours: float, peer: float) -> Row:
    return Row(what, _rate(ours), _rate(peer), f"{ours / peer:.2f}x faster")


@contextmanager
def _cores(count: int) -> Iterator[None]:
    """Commands started in here inherit the limit."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(before)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def _against_spacy(bench: Bench, whole: Ingest) -> Iterator[Row]:
    with _cores(1):
        one = _ingest(bench.corpus, bench.folder / "one.db", "--workers=1")
        stock = _stock_rate(bench.corpus)
    two = whole
    if len(os.sched_getaffinity(0)) > 2:
        with _cores(2):
            two = _ingest(bench.corpus, bench.folder / "two.db", "--workers=2")
    yield _versus("`ingest` on one core, against `nlp.pipe` on one", one.rate, stock)
    yield _versus("`ingest` on two cores, against `nlp.pipe` on one", two.rate, stock)
    yield _versus("`ingest` on two cores, against itself on one", two.rate, one.rate)


def _stock_rate(corpus: Path) -> float:
    """Without NER and at its best batch size, on a random twentieth of the paragraphs.

    A sample has more new words for its size than the corpus, which would slow spaCy. So the second
    pass is timed, where it has none.
    """
    import spacy

    nlp = spacy.load(choose_model(None).folder, exclude=["ner"])
    passages = (p for document in documents(corpus) for p in cut_passages(document, ReadOptions()))
    paragraphs = [paragraph for passage in passages for paragraph in passage.text.split("\n")]
    random.Random(0).shuffle(paragraphs)
    timed = paragraphs[: int(len(paragraphs) * _STOCK_SHARE)]

    def rate(texts: list[str], batch_size: int) -> float:
        started = time.perf_counter()
        tokens = sum(map(len, nlp.pipe(texts, batch_size=batch_size)))
        return tokens / (time.perf_counter() - started)

    trial = timed[:_TRIAL_PARAGRAPHS]
    with threadpool_limits(1):
        rate(timed, 64)
        return rate(timed, max(_BATCH_SIZES, key=lambda size: rate(trial, size)))


def _against_conllu(bench: Bench) -> Iterator[Row]:
    import conllu

    file = bench.folder / "corpus.conllu"
    run_semdb("export", "conllu", "--db", bench.store, "--output", file)
    with _cores(2):
        ours = _ingest(file, bench.folder / "conllu.db")
    started = time.perf_counter()
    with file.open(encoding="utf-8") as lines:
        tokens = sum(map(len, conllu.parse_incr(lines)))
    peer = tokens / (time.perf_counter() - started)
    yield _versus("`ingest` of CoNLL-U on two cores, against `conllu` reading it", ours.rate, peer)


def _small_changes(bench: Bench) -> Iterator[Row]:
    """On a copy, so that later parts find the store as it was."""
    store = Path(shutil.copy(bench.store, bench.folder / "copy.db"))
    os.sync()  # or the first commit would wait for the whole copy to reach the disk
    again = _ingest(bench.corpus, store)
    assert again.report["tokens"] == 0
    yield Row("`ingest` of the unchanged corpus", duration(again.run.seconds))

    texts = (document for document in documents(bench.corpus) if document.id)
    document = next(d for d in texts if 5_000 < len(d.text) < 50_000)
    file = bench.folder / "one.jsonl"
    for what, outcome in (("Adding", "added"), ("Replacing", "replaced")):
        file.write_text(json.dumps({"id": "new", "text": f"It was {outcome}. {document.text}"}))
        changed = _ingest(file, store, "--collection", bench.corpus.name)
        assert changed.report[outcome] == 1
        yield Row(f"{what} one document, until it shows in counts", duration(changed.run.seconds))
