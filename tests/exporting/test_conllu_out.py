"""CoNLL-U as the `conllu` library reads it, and as semdb reads it back."""

import io
import subprocess
import sys
from pathlib import Path

import conllu as library
import pytest
from ingest_support import clause, conllu, ingest, json_lines, sql, write

import semdb

GERMAN = conllu(
    "Er/er/PRON/2/nsubj fängt/fangen/VERB/0/root Arbeit/Arbeit/NOUN/2/obj an/an/ADP/2/compound:prt",
    "Er/er/PRON/2/nsubj angelt/angeln/VERB/0/root an/an/ADP/2/compound:prt",
    "Er/er/PRON/2/nsubj will/wollen/VERB/0/root anfangen/anfangen/VERB/2/xcomp",
) + (
    "1\tGeh\tgehen\tVERB\t_\t_\t0\troot\t_\t_\n"
    "2-3\tzum\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "2\tzu\tzu\tADP\t_\t_\t4\tcase\t_\t_\n"
    "3\tdem\tder\tDET\t_\t_\t4\tdet\t_\t_\n"
    "4\tBahnhof\tBahnhof\tNOUN\t_\tCase=Dat\t1\tobl\t_\tSpaceAfter=No\n"
    "5\t!\t!\tPUNCT\t_\t_\t1\tpunct\t_\t_\n\n"
)
GAVE_UP = conllu(
    "He/he/PRON/2/nsubj gave/give/VERB/0/root up/up/ADV/2/compound:prt colour/colour/NOUN/2/obj"
)


def contents(db):
    metadata = "SELECT name, field, value FROM documents JOIN metadata ON id = document_id"
    tables = "SELECT * FROM triples", "SELECT * FROM words", "SELECT name, tokens FROM documents"
    return [set(sql(statement, db)) for statement in (*tables, metadata)]


def round_trip(db="semdb.db", **options):
    with semdb.open(db) as database:
        database.export_conllu("out.conllu")
    assert not ingest("out.conllu", "again.db", **options).problems
    assert contents("again.db") == contents(db)
    return library.parse(Path("out.conllu").read_text(encoding="utf-8"))


def test_parsed_prose_comes_back_the_same(sample_path):
    sentences = round_trip(sample_path)
    assert sentences[0].metadata["newdoc id"] == "rare"
    assert sentences[0].metadata["text"] == "The zebra ate the cake."
    assert sentences[0].to_tree().token["lemma"] == "eat"
    assert len({sentence.metadata["sent_id"] for sentence in sentences}) == 1441
    assert ("give up", "verb") in sql("SELECT word, pos FROM words", "again.db")


def test_separable_verbs_and_multiword_tokens():
    ingest(write("de.conllu", GERMAN), language="de")
    sentences = round_trip(language="de")
    assert [sentence[1]["lemma"] for sentence in sentences[:2]] == ["fangen", "angeln"]
    assert sql("SELECT frequency FROM words WHERE word = 'anfangen'", "again.db") == [(2,)]
    assert sentences[3].metadata["text"] == "Geh zum Bahnhof!"
    assert (sentences[3][1]["id"], sentences[3][1]["form"]) == ((2, "-", 3), "zum")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Wir gehen zum Bahnhof. Im Haus fängt er zur Nacht an, und geht ins Bett."),
        ("en", "She can't give up the well-known plan (see p. 3).\n\nI'm gonna co-operate!"),
    ],
)
def test_an_export_is_valid_and_gives_the_same_text(cli, language, text):
    ingest(write("a.txt", text), language=language)
    cli("export", "conllu", "-o", "out.conllu")
    validate = [sys.executable, "-m", "udtools.cli", "--lang", language, "--level", "2"]
    outcome = subprocess.run([*validate, "out.conllu"], capture_output=True, text=True, check=False)
    assert "PASSED" in outcome.stderr
    ingest("out.conllu", "again.db")
    assert contents("again.db")[:2] == contents("semdb.db")[:2]
    again = library.parse(cli("export", "conllu", "--db", "again.db").out)
    assert " ".join(sentence.metadata["text"] for sentence in again).split() == text.split()


@pytest.mark.parametrize(
    ("correction", "verb", "lemma"),
    [
        ("give,hand", "hand up", "hand"),
        ("give up,surrender", "surrender", "surrender"),
        ("give up,give in", "give in", "give in"),
    ],
)
def test_corrections_are_in_the_lemmas(cli, correction, verb, lemma):
    ingest(write("a.conllu", GAVE_UP))
    cli("correct", write("c.csv", f"from,to\ncolour,color\n{correction}\n"))
    assert round_trip()[0][1]["lemma"] == lemma
    assert (verb, "color") in sql("SELECT head, dependent FROM triples", "again.db")


def test_metadata_keeps_its_types_and_lists():
    record = {"id": "a = b", "text": "Dogs bark.", "tags": ["x", "y = z"], "first year": 1900}
    ingest(write("a.jsonl", json_lines({**record, "share": "0.00001"})))
    round_trip()
    assert len(contents("again.db")[3]) == 4


def test_documents_of_one_name_stay_apart():
    for collection in "ab":
        ingest(write(f"{collection}/x.conllu", clause("dog", "eat", collection)).parent)
    with semdb.open() as database:
        database.export_conllu("out.conllu")
    ingest("out.conllu", "again.db")
    assert sql("SELECT name FROM documents", "again.db") == [("a/x.conllu",), ("b/x.conllu",)]


def test_a_filter_selects_documents(cli, sample_path):
    out = cli(
        "export", "conllu", "--where", "year>=1940", "--where", "genre=news", "--db", sample_path
    ).out
    sentences = library.parse(out)
    assert len(sentences) == 120
    assert sentences[0].metadata["meta::year"] == "1950"


def test_an_empty_store_gives_an_empty_file():
    with semdb.open() as database:
        assert database.export_conllu(file := io.StringIO()) == 0
    assert file.getvalue() == ""
