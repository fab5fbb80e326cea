import json
import re
import runpy
import sys
from pathlib import Path

import sample_corpus

import semdb

EXAMPLES = Path(__file__).parents[2] / "examples"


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


def test_dictionary_entry(monkeypatch, capsys, sample_path):
    run_example("dictionary_entry.py", monkeypatch, str(sample_path), "ran", "walk")
    patterns, senses, contrast = capsys.readouterr().out.split("\n\n")[1:]
    assert "objects of run" in patterns
    assert "hurry" in senses
    assert "manage" in senses
    assert senses.count('"') == 4 * senses.count("%")
    assert re.search(r"run: .*company", contrast)


def test_word_history(monkeypatch, capsys):
    with Path("speeches.jsonl").open("w") as file:
        for number, record in enumerate(sample_corpus.documents(12, 20)):
            kind = "civil" if record["year"] < 1900 else "economic"
            record["party"] = ("Democratic", "Republican")[number % 2]
            verb = "defend" if number % 2 else "expand"
            record["text"] += f"\n\nWe must {verb} {kind} liberty." * 2
            print(json.dumps(record), file=file)
    with semdb.open("speeches.db") as database:
        database.ingest("speeches.jsonl", workers=1, build=False)
    run_example("word_history.py", monkeypatch, "speeches.db", "liberty", "liberty.png")
    _, early, late, democratic, republican = capsys.readouterr().out.split("\n\n")
    assert "civil (10 to 0)" in early
    assert 'economic liberty."' in late
    assert "expand (12 to 0)" in democratic
    assert '"We must defend' in republican
    assert Path("liberty.png").read_bytes().startswith(b"\x89PNG")


def test_field_thesaurus(monkeypatch, capsys, own_store):
    run_example("field_thesaurus.py", monkeypatch, "semdb.db", "genre=news", "thesaurus")
    printed = capsys.readouterr().out
    assert len(re.findall(r"^  \w+: \w+, ", printed, re.MULTILINE)) == 8
    assert re.search(r"\bneighbor\b.*\bscore\b", printed)
    assert "=>" in Path("thesaurus/synonyms.txt").read_text()
