import json
import runpy
import sys
from pathlib import Path

import sample_corpus

EXAMPLES = Path(__file__).parent.parent / "examples"


def run_example(name, monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", [name, *arguments])
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")


def test_two_senses(monkeypatch, capsys):
    Path("corpus").mkdir()
    for record in sample_corpus.documents(6):
        Path("corpus", f"{record['id']}.txt").write_text(record["text"])
    run_example("two_senses.py", monkeypatch, "corpus", "example.db")
    _, business, _, motion, _ = capsys.readouterr().out.splitlines()
    assert "managed" in business
    assert "hurried" in motion


def test_state_of_the_union(monkeypatch):
    run_example("state_of_the_union.py", monkeypatch, "demo/addresses.jsonl")
    first = json.loads(Path("demo/addresses.jsonl").read_text().splitlines()[0])
    assert (first["year"], first["president"]) == (1790, "George Washington")
    assert "Senate" in first["text"]
