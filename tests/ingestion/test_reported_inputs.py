"""Twenty things that went wrong for the users of similar tools."""

import os
import subprocess
import sys

import pytest
import sample_corpus
from ingest_support import (
    clause,
    conllu,
    ingest,
    json_lines,
    paragraphs,
    sql,
    triples,
    words,
    write,
)

import semdb
from semdb.parsing import parser as parser_module
from semdb.parsing.conllu import parse_given
from semdb.parsing.models import choose_model

CHASE = clause("dog", "chase", "cat")
CHASE_TRIPLES = {"nsubj(chase, dog)": 1, "obj(chase, cat)": 1}


def ingested(name, content):
    """The forms and triples of a store that holds just this file."""
    db = f"{len(os.listdir())}.db"  # noqa: PTH208
    ingest(write(name, content), db)
    return sorted(sql("SELECT text, lemma, frequency FROM forms", db)), triples(db)


def test_byte_order_marks_anywhere():
    assert ingested("a.txt", "\ufeff Dogs bark.\n\ufeffCats purr.\n") == ingested(
        "b.txt", "Dogs bark.\nCats purr.\n"
    )
    joined = f"\ufeff# a comment\n{CHASE}\ufeff{CHASE}"
    assert ingested("a.conllu", joined) == ingested("b.conllu", CHASE * 2)


@pytest.mark.parametrize(
    ("name", "text"), [("a.txt", "Dogs bark.\n\nCats purr.\n"), ("a.conllu", CHASE * 2)]
)
def test_crlf(name, text):
    assert ingested(name, text.replace("\n", "\r\n")) == ingested(name, text)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_utf_16(encoding, mark):
    assert paragraphs(write("a.txt", f"{mark}Dogs bark.".encode(encoding))) == ["Dogs bark."]


def test_legacy_encodings_and_binary_files():
    write("c/good.txt", "Dogs bark.")
    write("c/old.txt", b"The caf\xe9 closed.")
    write("c/binary.txt", b"zebra " + bytes(range(256)) * 20)
    report = ingest("c")
    assert (report.added, report.skipped) == (2, 1)
    assert "binary.txt" in report.problems[0]
    assert "old.txt" in report.notes[0]
    assert "café" in words()
    assert "zebra" not in words()
    assert paragraphs("c/old.txt", encoding="cp1251") == ["The cafй closed."]


def test_a_legacy_byte_far_into_a_file():
    assert (
        paragraphs(write("a.txt", b"Dogs bark.\n\n" * 50_000 + b"The caf\xe9 closed."))[-1]
        == "The café closed."
    )


def test_upper_case_extensions():
    write("c/a.txt", "Dogs bark.")
    write("c/B.TXT", "Cats purr.")
    write("c/c.CoNLLU", CHASE)
    write("c/d.png", b"\x89PNG")
    report = ingest("c")
    assert (report.added, report.skipped) == (3, 1)


def test_long_csv_field():
    cell = ("Dogs bark. " * 12_000)[:131_073]
    assert " ".join(paragraphs(write("a.csv", f'text\n"{cell}"\n'))) == cell.strip()


def test_hard_wraps():
    assert ingested("a.txt", "The dog\nchased the\ncat.")[1] == CHASE_TRIPLES
    assert paragraphs("a.txt", sentence_per_line=True) == ["The dog", "chased the", "cat."]


@pytest.mark.parametrize(
    ("saved", "read"),
    [
        ("a-\nbout", "about"),
        ("gar-\nden", "garden"),
        ("well-\nknown", "well-known"),
        ("3-\nway", "3-way"),
        ("re-sign and re-\nsign", "re-sign and re-sign"),
        ("gar\u00adden", "garden"),
        ("gar\u00ad\nden", "garden"),
        ("the ﬁrst “wörd”—yes\u00a0…", 'the first "wörd" -- yes ...'),
    ],
)
def test_hyphens_and_typography(saved, read):
    assert paragraphs(write("a.txt", saved)) == [read]


def test_decomposed_accents_and_query_words():
    write(
        "c/a.conllu",
        clause("cafe\u0301", "serve", "garden") + clause("caf\u00e9", "serve", "o'clock"),
    )
    ingest("c")
    with semdb.open() as database:
        assert database.query("cafe\u0301").frequency == 2
        assert database.query("gar\u00adden").word == "garden"
        assert database.query("o\u2019clock").word == "o'clock"


def test_curly_apostrophes():
    assert ingested("a.txt", "That\u2019s the dog\u2019s bowl.") == ingested(
        "b.txt", "That's the dog's bowl."
    )


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_over_a_million_characters_are_cut_between_sentences(gap):
    sentence = "The dog chased the cat."
    pieces = paragraphs(write("a.txt", gap.join([sentence] * 45_000)))
    assert sum(piece.count(sentence) for piece in pieces) == 45_000
    assert max(map(len, pieces)) <= 10_000


def test_over_a_million_characters_are_all_stored():
    report = ingest(write("a.txt", "Photographers misunderstood internationalization. " * 20_500))
    assert report.tokens == 4 * 20_500


def test_multiword_ranges_and_empty_nodes():
    rows = CHASE.split("\n")
    blank = "\t_" * 8
    text = "\n".join([f"1-2\tdogchase{blank}", *rows[:2], f"2.1\tghost{blank}", rows[2]])
    forms, found = ingested("a.conllu", text)
    assert (len(forms), found) == (3, CHASE_TRIPLES)


def test_underscores():
    text = conllu("dogs/_/NOUN/2/nsubj bark/bark/VERB/0/root _/_/SYM/2/dep cats/cat/NOUN/_/obj")
    forms, found = ingested("a.conllu", text)
    assert ("_", "_", 1) in forms
    assert found == {"nsubj(bark, dogs)": 1}
    with pytest.raises(semdb.SemdbError, match="not parsed"):
        ingest(write("b.conllu", conllu("dogs/dog/NOUN/_/_ bark/bark/VERB/_/_")))


def test_no_final_blank_line():
    write("c/a.conllu", (CHASE * 2).rstrip())
    write("c/b.conllu", CHASE.rstrip())
    ingest("c")
    assert sql("SELECT sentences FROM documents ORDER BY name") == [(2,), (1,)]


def test_spaces_and_hashes_in_tokens():
    text = conllu("San+Diego/San+Diego/PROPN/0/root #/#/SYM/1/dep #nlp/#nlp/X/1/dep")
    parses = parse_given("# text = San Diego # #nlp\n" + text.replace("+", " "))
    assert [parses.form_at(i).text for i in range(3)] == ["San Diego", "#", "#nlp"]


@pytest.mark.parametrize("separator", ["\u2028", "\u2029", "\x85"])
def test_unicode_line_separators(separator):
    text = CHASE.replace("\tdog\tdog", f"\td{separator}og\tdog")
    assert ingested("a.conllu", text)[1] == CHASE_TRIPLES
    assert paragraphs(write("a.txt", f"The café{separator}closed.")) == ["The café closed."]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rivr", "lake"], "Did you mean 'river'"),
        (["zebra", "lake"], "too rare"),
        (["river", "lake", "--pos", "verb"], "never has 'river' as a verb"),
    ],
)
def test_missing_words(cli, sample_path, arguments, message):
    outcome = cli("similarity", *arguments, "--db", sample_path)
    assert (outcome.status, outcome.out) == (1, "")
    assert message in outcome.err


def test_workers_file_order_and_hash_seeds_change_nothing():
    records = sample_corpus.documents(count=30, sentences=350)  # enough for two workers

    def exported(workers, seed, order):
        for number, record in enumerate(records[::order]):
            write(f"{seed}/corpus/{number:02}.jsonl", json_lines(record))
        command = [sys.executable, "-m", "semdb.cli"]
        environment = {**os.environ, "PYTHONHASHSEED": seed, "SEMDB_DB": f"{seed}.db"}
        for arguments in (
            ["ingest", f"{seed}/corpus", "--workers", workers],
            ["export", "triples"],
        ):
            done = subprocess.run(
                command + arguments, env=environment, capture_output=True, check=True
            )
        vectors = (
            "SELECT s.name, lemma, pos, vector FROM vectors JOIN lexemes w ON w.id = word_id"
            " JOIN spaces s ON s.id = space_id ORDER BY 1, 2, 3"
        )
        return done.stdout, sql(vectors, f"{seed}.db")

    first = exported("1", "1", 1)
    assert all(first)
    assert first == exported("2", "2", -1)


def test_new_strings_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(parser_module, "_MAX_STRINGS", 2000)
    parser = parser_module.Parser(choose_model(None), fast=True)
    sizes = [len(parser._nlp.vocab.strings)]
    for batch in range(6):
        parser.parse([f"word{batch}x{number} barks." for number in range(900)])
        sizes.append(len(parser._nlp.vocab.strings))
    assert max(sizes) - sizes[0] < 4500 < 6 * 900
