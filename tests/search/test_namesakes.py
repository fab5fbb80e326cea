from pathlib import Path

import pytest

import semdb
from semdb.errors import WordError


def sentence(verb, verb_lemma, noun, upos="NOUN"):
    rows = [(verb, verb_lemma, "VERB", 0, "root"), (noun, noun, upos, 1, "obj")]
    return "".join(
        f"{n}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n"
        for n, (form, lemma, tag, head, label) in enumerate(rows, 1)
    )


@pytest.fixture
def database():
    """Two collections, each with a document "7"."""
    texts = {
        "old": [
            sentence("found", "found", "nation"),
            sentence("use", "use", "BASIC", "PROPN"),
            sentence("use", "use", "Maße"),
        ],
        "new": [
            sentence("found", "find", "nation"),
            *[sentence("use", "use", "Basic", "PROPN"), sentence("use", "use", "Masse")] * 2,
        ],
    }
    for name, sentences in texts.items():
        Path(f"{name}.conllu").write_text("# newdoc id = 7\n" + "\n".join(sentences), "utf-8")
    with semdb.open("semdb.db") as opened:
        opened.ingest(["old.conllu", "new.conllu"], workers=1, build=False, language="en")
        yield opened


def test_words_that_differ_only_in_case_or_sharp_s_can_each_be_reached(database):
    for typed, meant in (("BASIC", "BASIC"), ("Basic", "Basic"), ("basic", "Basic")):
        assert database.query(typed, pos="propn").word == meant
    assert [database.query(typed).word for typed in ("Maße", "Masse")] == ["maße", "masse"]


def test_a_filter_never_turns_one_lemma_into_another(database):
    new = {"where": "collection=new.conllu"}
    assert database.examples("nation", filler="found", filler_pos="verb", **new).total == 0
    assert database.examples("found", pos="verb", **new).total == 0
    with pytest.raises(WordError, match="'found'"):
        database.query("found", **new)


def test_documents_of_one_name_are_told_apart(database):
    found = database.examples("nation", order="text", where="id<10")
    assert [example.document for example in found.examples] == ["new.conllu/7", "old.conllu/7"]


def test_empty_and_absurd_requests(database, cli):
    assert cli("words", "zz*", "--format", "csv").out.startswith("word,pos,frequency")
    refused = cli("query", "use", "--min-count", 10**20)
    assert (refused.status, "too large" in refused.err) == (2, True)
