"""Time `rank` beside the fill-mask pipeline of `transformers`, with the same model.

    python benchmarks/fill_mask_peer.py STORE.db PYTHON_WITH_TRANSFORMERS

The peer has a Python of its own, since semdb needs no torch. Both are whole processes, taken in
turn. The batch's sentences and targets are drawn from the store. The peer is timed one sentence at
a time and in batches of 16, and the quicker counts.
"""

import json
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).with_name("speed")))
from processes import Run, duration, memory, run_python, run_semdb

import semdb
from semdb.pretrained.hub import DEFAULT_MODEL

RUNS, SENTENCES = 5, 400
PEER = """
import json, sys
from transformers import pipeline
uses = [json.loads(line) for line in open(sys.argv[2])]
texts = [u["sentence"][: u["offset"]] + "<mask>" + u["sentence"][u["offset"] + len(u["target"]) :]
    for u in uses]
print(len(pipeline("fill-mask", sys.argv[1])(texts, top_k=10, batch_size=int(sys.argv[3]))))
"""


def drawn_uses(store: str) -> list[dict]:
    with semdb.open(store, read_only=True) as database:
        words = [
            w for pos in ("noun", "verb", "adj") for w in database.words(pos=pos, top=1000).words
        ]
        uses = []
        for word in random.Random(0).sample(words, SENTENCES):
            (use,) = database.examples(word.word, pos=word.pos, seed=0, top=1).examples
            target = use.text[use.start : use.stop]
            uses.append({"sentence": use.text, "target": target, "offset": use.start})
    return uses


def summary(runs: list[Run]) -> tuple[float, str]:
    seconds = median(run.seconds for run in runs)
    return seconds, f"{duration(seconds)}, {memory(median(run.peak_bytes for run in runs))}"


def main(store: str, peer_python: str) -> None:
    uses = drawn_uses(store)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "uses.jsonl")

        def both(chosen: list[dict], *sizes: int) -> tuple[Run, Run]:
            file.write_text("".join(json.dumps(use) + "\n" for use in chosen))
            peers = (
                run_python("-c", PEER, DEFAULT_MODEL, file, n, python=peer_python) for n in sizes
            )
            return run_semdb("rank", "--db", store, "--batch", file), min(peers)

        # The first turn compiles bytecode, fetches the model and fills the disk's cache.
        cold = [both([use], 1) for use in uses[: 1 + RUNS]][1:]
        batch = both(uses, 1, 16)
    (ours, shown), (peer, peer_shown) = map(summary, map(list, zip(*cold, strict=True)))
    print(f"Cold: {shown}; peer {peer_shown}; {peer / ours:.2f} times as fast")
    rates = [
        (SENTENCES - 1) / (run.seconds - start)
        for run, start in zip(batch, (ours, peer), strict=True)
    ]
    peaks = [memory(run.peak_bytes) for run in batch]
    print(f"Batch, without start-up: {rates[0]:.1f} sentences a second, {peaks[0]};", end=" ")
    print(f"peer {rates[1]:.1f}, {peaks[1]}; {rates[0] / rates[1]:.2f} times as many")
    print(
        f"Mean words in a sentence: {sum(len(u['sentence'].split()) for u in uses) / SENTENCES:.0f}"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
