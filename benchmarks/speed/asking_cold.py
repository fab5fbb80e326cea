"""Whole processes. Each takes turns with its peer, so that both meet the same noise."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

from msgspec.structs import asdict
from processes import Run, duration, memory, run_python, run_semdb
from questions import Questions
from rows import Bench, Row

from semdb.exporting.vocabulary import key
from semdb.parsing.models import choose_model

_RUNS = 7  # the first compiles bytecode and fills the disk cache, and is not counted
_SENTENCE_COMMANDS = "rank", "rank --method counts", "region classify"
_MOST_SIMILAR = """
import sys
from gensim.models import KeyedVectors
print(KeyedVectors.load(sys.argv[1], mmap="r").most_similar(sys.argv[2]))
"""
_PARSE = "import spacy, sys; spacy.load(sys.argv[1])(sys.argv[2])"
_PARSE_LINES = """
import json, spacy, sys
list(spacy.load(sys.argv[1]).pipe(json.loads(line)["sentence"] for line in open(sys.argv[2])))
"""


def commands(bench: Bench, questions: Questions, gensim_vectors: Path) -> Iterator[Row]:
    db, model = ("--db", bench.store), choose_model(None).folder
    yield Row("Cold `--help`", _summary([run_semdb("--help") for _ in range(_RUNS)][1:])[1])

    turns = [
        (
            run_semdb("query", *db, "--pos", word.pos, "--", word.lemma),
            run_python("-c", _MOST_SIMILAR, gensim_vectors, key(word)),
        )
        for word in questions.words[:_RUNS]
    ]
    (ours, shown), (peer, peer_shown) = map(_summary, zip(*turns[1:], strict=True))
    what = "Cold `query`, against gensim's mmap and `most_similar`"
    yield Row(what, shown, peer_shown, f"{peer / ours:.1f}x the speed")

    turns = []
    for asked, region in questions.uses[:_RUNS]:
        use = *db, "--offset", asked.offset, "--pos", asked.pos, "--", asked.sentence, asked.target
        turns.append(
            (
                run_python("-c", _PARSE, model, asked.sentence),
                run_semdb("rank", *use),
                run_semdb("rank", "--method", "counts", *use),
                run_semdb("region", "classify", f"--as={region}", *use),
            )
        )
    (peer, peer_shown), *summaries = map(_summary, zip(*turns[1:], strict=True))
    for name, (ours, shown) in zip(_SENTENCE_COMMANDS, summaries, strict=True):
        what = f"Cold `{name}`, against loading spaCy and parsing"
        yield Row(what, shown, peer_shown, f"{ours / peer:.2f}x the time")


def batches(bench: Bench, questions: Questions) -> Iterator[Row]:
    """Start-up is included, and only the lines that get an answer count."""
    file = bench.folder / "batch.jsonl"

    def run(command: str, lines: list[dict[str, object]]) -> tuple[float, str]:
        file.write_text("".join(json.dumps(line) + "\n" for line in lines))
        done = run_semdb(*command.split(), "--db", bench.store, "--batch", file)
        answered = sum("error" not in json.loads(line) for line in done.output.splitlines())
        return done.seconds, f"{answered} in {_summary([done])[1]}"

    for command, lines in {
        "similarity": [{"a": a, "b": b} for a, b in questions.pairs],
        "prefer": [{"word": w, "relation": r, "filler": f} for w, r, f in questions.slots],
    }.items():
        yield Row(f"`{command} --batch`, lines", run(command, lines)[1])

    lines = [{**asdict(request), "as": region} for request, region in questions.uses]
    ours = {command: run(command, lines) for command in _SENTENCE_COMMANDS}
    peer, peer_shown = _summary([run_python("-c", _PARSE_LINES, choose_model(None).folder, file)])
    for command, (seconds, shown) in ours.items():
        what = f"`{command} --batch`, lines with different targets, against `nlp.pipe`"
        yield Row(what, shown, peer_shown, f"{seconds / peer:.2f}x the time")


def _summary(runs: Iterable[Run]) -> tuple[float, str]:
    """The median time, and that with the highest peak of memory as text."""
    seconds, _, peaks, _ = zip(*runs, strict=True)
    return median(seconds), f"{duration(median(seconds))}, {memory(max(peaks))}"
