import gzip
import io
import os
import sys
import zipfile
from pathlib import Path

import pytest
from ingest_support import (
    check,
    clause,
    conllu,
    ingest,
    json_lines,
    names,
    sql,
    triples,
    words,
    write,
)

from semdb.parsing.models import choose_model
from semdb.parsing.pipelines import load_language
from semdb.parsing.words import Word
from semdb.store.connection import Store
from semdb.store.corrections import corrected

DOG, FOX = clause("dog", "chase", "cat"), clause("fox", "chase", "cat")


def metadata(name):
    return set(
        sql(
            "SELECT field, value FROM metadata"
            f" JOIN documents ON id = document_id WHERE name = '{name}'"
        )
    )


def test_bad_files_are_named_and_hidden_ones_passed_over(cli):
    write("c/good.conllu", DOG + "1\tshort row\n\n" + FOX)
    write("c/broken.zip", "no archive")
    write("c/empty.txt", "")
    Path("c/dangling.txt").symlink_to("nowhere")
    Path("c/loop").symlink_to(".")
    for hidden in (".DS_Store", "Thumbs.db", ".git/config", "~$draft.docx"):
        write(f"c/{hidden}", "Zebras graze.")
    outcome = cli("ingest", "c", "--no-build", "--db", "c/corpus")
    assert "1 added, 0 replaced, 0 unchanged. Skipped: 4." in outcome.out
    for place in ("good.conllu: line 5", "broken.zip", "empty.txt", "dangling.txt"):
        assert place in outcome.err
    assert triples("c/corpus")["obj(chase, cat)"] == 2


def test_strict_stops_at_the_first_fault(cli):
    outcome = cli("ingest", write("a.jsonl", '{"text": "Dogs bark."}\nbad\n'), "--strict")
    assert outcome.status == 1
    assert "a.jsonl: line 2" in outcome.err


@pytest.mark.parametrize("content", ["", " \n", b"\0\1\2\3" * 50])
def test_a_run_that_reads_nothing_fails(cli, content):
    write("c/a.txt", content)
    write("c/b.txt", content)
    outcome = cli("ingest", "c")
    assert outcome.status == 1
    assert "Found no text" in outcome.err


@pytest.mark.parametrize("option", ["--encoding", "--input-format", "--language"])
def test_a_wrong_option_value_is_named(cli, option):
    outcome = cli("ingest", write("a.conllu", DOG), option, "klingon")
    assert outcome.status == 2
    assert "'klingon'" in outcome.err


def test_standard_input(cli, monkeypatch):
    for content in (DOG.encode(), gzip.compress(FOX.encode()), DOG.encode()):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        assert cli("ingest", "-", "--no-build").status == 0
    assert triples()["obj(chase, cat)"] == 2


def test_a_zip_archive_is_like_a_folder():
    with zipfile.ZipFile("c.zip", "w") as archive:
        archive.writestr("news/a.conllu", DOG)
        archive.writestr("../b.conllu", FOX)
        archive.writestr("inner.zip", "PK")
    assert "unpack" in ingest("c.zip").problems[0]
    assert names() == ["b.conllu", "news/a.conllu"]
    assert ingest("c.zip").unchanged == 2


def test_a_file_name_that_is_not_utf_8():
    write(os.fsdecode(b"c/caf\xe9.conllu"), DOG)
    assert ingest("c").added == 1


def test_metadata_from_fields_folders_and_a_table():
    record = {"id": "r", "Year": "1900", "by": {"name": "Ann"}, "tags": ["a", "b"], "text": "Hi."}
    write("c/news/uk/a.jsonl", json_lines(record))
    write("c/B.conllu", DOG)
    table = write("c/about.csv", "File;Year;genre\nb;1850;fiction\nlost.txt;1;\n")
    report = ingest("c", metadata=table)
    assert report.skipped == 0
    assert "'lost.txt'" in report.notes[0]
    assert metadata("r") == {
        *[("year", 1900), ("by.name", "Ann"), ("tags", "a"), ("tags", "b")],
        *[("folder", "news"), ("folder", "uk")],
    }
    write("c/B.conllu", FOX)
    ingest("c")  # the table's row outlives the option
    assert metadata("B.conllu") == {("year", 1850), ("genre", "fiction")}


def test_new_metadata_needs_no_parsing():
    ingest(write("a.jsonl", json_lines({"id": "r", "year": 1, "text": "Hi."})))
    assert ingest(write("a.jsonl", json_lines({"id": "r", "year": 2, "text": "Hi."}))).tokens == 0
    assert metadata("r") == {("year", 2)}


def test_docbin_keeps_its_parses():
    from spacy.tokens import DocBin

    nlp = load_language(choose_model(None))
    texts = ["The cat was chased by the dog.\n\nShe gave up the plan.", "Owls hunt mice."]
    DocBin(docs=[nlp(texts[0]), nlp.make_doc(texts[1])]).to_disk("a.spacy")
    ingest("a.spacy")
    ingest(write("a.txt", "\n\n".join(texts)), "text.db")
    assert triples() == triples("text.db")

    doc = nlp("The dog slept.")
    doc[1].lemma_ = "hound"
    DocBin(docs=[doc]).to_disk("edited.spacy")
    ingest("edited.spacy")
    assert "nsubj(sleep, hound)" in triples()


def test_a_sentence_of_100_000_tokens():
    chain = " ".join(f"dog/dog/NOUN/{n}/{'conj' if n else 'root'}" for n in range(100_000))
    assert ingest(write("a.conllu", conllu(chain))).tokens == 100_000
    assert triples() == {"conj(dog, dog)": 99_999}


def test_corpus_text_stays_text(cli):
    odd = "[bold]x');DROP"
    write("c/\x1b[31m[red]a.conllu", clause(odd, "chase", "cat"))
    write("c/\x1b[2Jb.png", "")
    shown = cli("ingest", "c", "--no-build").err + cli("remove", "*", "--dry-run").out
    assert "\x1b" not in shown
    assert "[red]a.conllu" in shown
    assert odd.lower() in words()
    ingest(write("=1+1.conllu", FOX))
    assert "\n'=1+1" in cli("remove", "*", "--dry-run", "--format", "csv").out


def test_corrections_apply_without_parsing_and_can_be_undone(cli):
    phrasal = conllu("colour/colour/VERB/0/root in/in/ADP/1/compound:prt map/map/NOUN/1/obj")
    ingest(
        write(
            "a.conllu", clause("colour", "fade", "map") + clause("color", "fade", "map") + phrasal
        )
    )
    before = triples()
    Path("a.conllu").unlink()
    table = write("fix.csv", "from,to,pos\nColour,kolor,\nkolor,color,\nmap,chart,verb\n")
    assert cli("correct", table).status == 0
    assert triples() == {"nsubj(fade, color)": 2, "obj(fade, map)": 2, "obj(color in, map)": 1}
    assert cli("query", "colour", "--pos", "noun", "--format", "json").json()["word"] == "color"
    assert check().ok
    store = Store(Path("semdb.db"))
    assert corrected(store, Word("colour in", "verb")) == Word("color in", "verb")
    store.close()

    ingest(write("b.conllu", conllu("colours/colour/NOUN/2/nsubj fade/fade/VERB/0/root")))
    assert words()["color"] == 3
    assert cli("correct", "--clear").status == 0
    assert triples() == before | {"nsubj(fade, colour)": 2}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("colour,color\n", "header"),
        ("from,to\na,b\nb,a\n", "circle"),
        ("from,to\na,b\na,c\n", "line 3"),
        ("from,to,pos\na,b,thing\n", "'thing'"),
        ("from,to\na,\n", "line 2"),
    ],
)
def test_a_bad_table_of_corrections(cli, table, message):
    ingest(write("a.conllu", DOG))
    outcome = cli("correct", write("fix.csv", table))
    assert outcome.status == 1
    assert message in outcome.err
