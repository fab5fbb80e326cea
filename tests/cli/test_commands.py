import csv
import io
import json
import math
import os
import subprocess
import sys
from pathlib import Path

import pytest
import sample_corpus

ODD_WORDS = """\
1\t=cmd()\t=cmd()\tNOUN\t_\t_\t2\tnsubj\t_\t_
2\t[bold]x\t[bold]x\tVERB\t_\t_\t0\troot\t_\t_
3\t"q\t"q\tNOUN\t_\t_\t2\tobj\t_\t_
"""


@pytest.fixture(autouse=True)
def _store(own_store):
    pass


def test_info_counts(cli):
    info = cli("info", "--format", "json").json()
    assert (info["documents"], info["sentences"]) == (13, 12 * 120 + 1)
    assert info["triples"] == len(cli("export", "triples").out.splitlines()) - 1


def test_any_case_or_form_finds_the_word(cli):
    answers = [
        cli("query", *words, "--format", "json").json()
        for words in (["run"], ["Ran"], ["--word", "RUNS"])
    ]
    assert answers[0] == answers[1] == answers[2]
    assert cli("query", "gave up", "--format", "json").json()["word"] == "give up"


def test_a_profile_has_the_texts_own_counts_and_their_log_dice(cli):
    text = " ".join(record["text"] for record in sample_corpus.documents())
    profile = cli("query", "obey", "--format", "json").json()["profile"]
    (objects,) = [
        slot for slot in profile if (slot["relation"], slot["direction"]) == ("obj", "dependents")
    ]
    (law,) = [filler for filler in objects["fillers"] if filler["word"] == "law"]
    assert law["count"] == text.count("obeyed the law.")
    dice = 2 * law["count"] / (text.count("obeyed") + text.count(" law."))
    assert law["score"] == pytest.approx(14 + math.log2(dice), abs=1e-3)


@pytest.mark.parametrize("word", ["run", "instruction", "give up"])
def test_a_profile_fits_eighty_columns_in_straight_lines(cli, word):
    lines = cli("query", word, "--all").out.splitlines()
    assert max(map(len, lines)) <= 80
    assert any(
        line.startswith(("subjects of", "objects of", "instruction as object")) for line in lines
    )


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["query", "rivr"], 1, "Did you mean 'river'"),
        (["query", "zebra"], 1, "too rare"),
        (["query", "river", "--pos", "verb"], 1, "Try --pos noun"),
        (["similarity", "the", "river"], 1, "function word"),
        (["query", "\udcff'; DROP TABLE x; --"], 1, "does not occur"),
        (["query", "river", "--space", "syn"], 1, "semdb build --space syn"),
        (["query", "river", "--db", "missing.db"], 1, "semdb ingest"),
        (["query"], 2, "one word"),
        (["query", "river", "--top", "0"], 2, "--top"),
        (["similarity", "river", "zebra"], 1, "too rare"),
        (["similarity", "--batch", "missing.jsonl"], 1, "missing.jsonl"),
        (["rank", "only a sentence"], 2, "a sentence and a word"),
        (["rank", "He ran.", "run", "--candidates", ","], 2, "a,b,c"),
        (["export", "triples", "--output", "semdb.db"], 2, "the database itself"),
        (["export", "triples", "--output", "no/folder.tsv"], 1, "no/folder.tsv"),
    ],
)
def test_mistakes(cli, arguments, status, message):
    outcome = cli(*arguments)
    assert outcome.status == status
    assert message in outcome.err
    assert not Path("missing.db").exists()


def test_the_database_can_come_from_the_environment(cli, own_store, monkeypatch):
    monkeypatch.setenv("SEMDB_DB", str(own_store.rename("other.db")))
    assert cli("info").status == 0


def test_a_batch_answers_every_line_in_order(cli):
    good = {"sentence": "The man ran the bank.", "target": "run", "candidates": ["walk", "manage"]}
    lines = [
        good,
        [],
        {**good, "offset": "8"},
        {**good, "candidates": [1]},
        {**good, "target": "fly"},
        {**good, "offset": 8},
    ]
    Path("in.jsonl").write_text("\ufeff" + "\r\n".join([*map(json.dumps, lines), "", "{oops"]))
    answers = cli("rank", "--batch", "in.jsonl").json_lines()
    assert ["error" in answer for answer in answers] == [
        False,
        True,
        True,
        True,
        True,
        False,
        True,
        True,
    ]
    assert answers[0] == answers[5]
    assert [s["form"] for s in answers[0]["substitutes"]] == ["managed", "walked"]


def test_a_batch_on_a_pipe_answers_each_line_as_it_comes():
    command = [sys.executable, "-m", "semdb.cli", "similarity", "--batch", "-"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as process:
        process.stdin.write('{"a": "river", "b": "river"}\n')
        assert json.loads(process.stdout.readline())["score"] == 1
        process.stdin.close()
    assert process.returncode == 0


def test_exported_triples_are_sorted(cli):
    header, *rows = (line.split("\t") for line in cli("export", "triples").out.splitlines())
    assert header == ["head", "head_pos", "relation", "dependent", "dependent_pos", "count"]
    assert rows == sorted(rows)
    assert ["eat", "verb", "nsubj", "zebra", "noun", "1"] in rows


def test_corpus_text_stays_text(cli):
    Path("odd.conllu").write_text(ODD_WORDS)
    cli("ingest", "odd.conllu", "--db", "odd.db")
    assert "subjects of [bold]x" in cli("query", "[bold]x", "--db", "odd.db").out
    rows = csv.DictReader(
        io.StringIO(cli("query", "[bold]x", "--db", "odd.db", "--format", "csv").out)
    )
    assert [row["word"] for row in rows] == ["'=cmd()", '"q']
    exported = csv.DictReader(
        io.StringIO(cli("export", "triples", "--db", "odd.db").out), delimiter="\t"
    )
    assert [row["dependent"] for row in exported] == ["'=cmd()", '"q']
    assert "\x1b" not in cli("rank", "He ran.", "run", "--candidates", "\x1b[31mred").out


@pytest.mark.parametrize("arguments", [["--help"], ["query", "river"], ["info"]])
def test_quick_commands_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "semdb.cli", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "scipy", "spacy", "sklearn", "numba", "sqlite_utils"}


def test_output_is_utf8_in_any_locale(cli):
    Path("café.conllu").write_text(ODD_WORDS.replace("=cmd()", "café"), encoding="utf-8")
    cli("ingest", "café.conllu", "--db", "odd.db")
    command = [sys.executable, "-m", "semdb.cli", "export", "triples", "--db", "odd.db"]
    output = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert "café" in output.decode()
