"""Sentences a second of `semdb rank --batch`, as a whole process, on LS07's sentences.

    python benchmarks/rank_speed.py GOLD_FOLDER STORE.db

The peer is a process that only loads the spaCy model and parses the same sentences.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from semdb.evaluation.substitutes import read_semeval
from semdb.parsing.models import choose_model

PARSE_ONLY = """
import json, sys, spacy
nlp = spacy.load(sys.argv[1], exclude=["ner"])
for _ in nlp.pipe((json.loads(line)["sentence"] for line in open(sys.argv[2])), batch_size=64):
    pass
"""


def seconds(*arguments: object) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("gold", type=Path)
    arguments.add_argument("store", type=Path)
    options = arguments.parse_args()
    requests = [s.request for s in read_semeval(options.gold / "ls07/lst_all.gold")]
    random.Random(0).shuffle(requests)
    inputs = {
        "candidates given": requests,
        "candidates generated": [request._replace(candidates=None) for request in requests],
        "one sentence": [requests[0]._replace(candidates=None)],
    }
    print(
        "| Input | Seconds | Sentences a second | Time against parsing alone |"
        "\n| --- | ---: | ---: | ---: |"
    )
    with tempfile.TemporaryDirectory() as folder:
        batch = Path(folder, "batch.jsonl")
        for name, lines in inputs.items():
            batch.write_text("".join(json.dumps(request._asdict()) + "\n" for request in lines))
            peer = seconds("-c", PARSE_ONLY, choose_model(None).folder, batch)
            ours = seconds("-m", "semdb.cli", "rank", "--batch", batch, "--db", options.store)
            print(f"| {name} | {ours:.1f} | {len(lines) / ours:.1f} | {ours / peer:.2f} |")


if __name__ == "__main__":
    main()
