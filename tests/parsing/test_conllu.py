"""CoNLL-U: its documents, its rows, and the faults in them."""

import pytest
from ingest_support import clause, conllu, ingest, read, sql, write

from semdb.corpus.documents import Passage
from semdb.corpus.readers import conllu as reader
from semdb.errors import InputError
from semdb.parsing.conllu import read_conllu
from semdb.parsing.parses import PARAGRAPH_START

DOG = clause("dog", "chase", "cat")


def parsed(*texts):
    return read_conllu([Passage(text, is_conllu=True) for text in texts])


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (DOG.replace("\t_\n", "\n", 1), "line 5: a CoNLL-U row has 10 fields"),
        (DOG.replace("3\t", "4\t"), "line 7: the ID is '4' where 3 should come"),
        (DOG.replace("2\tobj", "4\tobj"), "line 7: HEAD '4' is not a word"),
        (DOG.replace("2\tobj", f"{'9' * 5000}\tobj"), "line 7: HEAD '99"),
        (DOG.replace("0\troot", "3\troot"), "line 5: the sentence's heads go round"),
        (DOG.replace("2\tobj", "3\tobj"), "line 5: the sentence's heads go round"),
        (conllu("a/a/NOUN/_/_ b/b/VERB/_/_"), "line 5: the sentence is not parsed"),
        (conllu("a/a/NN/0/root"), "line 5: the sentence has no Universal Dependencies tags"),
        ("1-2\tzum" + "\t_" * 8 + "\n\n", "line 5: the sentence has no words"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_sentence_is_named_and_its_neighbors_are_kept(bad, reason):
    parses, lengths, problems = parsed(DOG, DOG + bad + DOG)
    assert [(passage, found[: len(reason)]) for passage, found in problems] == [(1, reason)]
    assert lengths.tolist() == [3, 6]
    assert parses.head.tolist() == [1, -1, 1, 4, -1, 4, 7, -1, 7]


def test_multiword_tokens_empty_nodes_and_paragraphs():
    first, *rest = conllu(
        "geh/gehen/VERB/0/root zu/zu/ADP/4/case dem/der/DET/4/det See/See/NOUN/1/obl"
    ).splitlines(True)
    extra = "1.1\tx" + "\t_" * 8 + "\n2-3\tzum" + "\t_" * 8 + "\n"
    parses, _, problems = parsed(f"{DOG}# newpar\n{first}{extra}{''.join(rest)}")
    assert not problems
    assert "".join(parses.written()) == "dog chase cat geh zum See "
    assert parses.head.tolist()[3:] == [-1, 6, 6, 3]
    assert parses.flagged(PARAGRAPH_START).nonzero()[0].tolist() == [3]


@pytest.mark.parametrize("block", [1, 50, 10_000])
def test_documents_and_their_metadata(block, monkeypatch):
    monkeypatch.setattr(reader, "_BLOCK_CHARACTERS", block)
    text = (
        "# a note\n# newdoc id = a\n# meta::topic = x\n# meta::topic = y\n# meta::page no = 3\n"
        f"{DOG}\ufeff# newdoc\n# text = # meta::not = this\n{DOG}"
    )
    found = [(d.id, d.line, d.metadata) for d in read(write("a.conllu", text))]
    assert found == [("a", 2, {"topic": ["x", "y"], "page no": ["3"]}), (None, 10, {})]


@pytest.mark.parametrize("block", [1, 50, 300])
def test_the_parts_of_a_long_document_keep_its_metadata(block, monkeypatch):
    monkeypatch.setattr(reader, "_BLOCK_CHARACTERS", block)
    monkeypatch.setattr(reader, "_NAMED_CHARACTERS", 500)
    text = f"# newdoc id = a\n# meta::year = 1900\n{DOG * 30}"
    parts = read(write("a.conllu", text))
    assert [part.id for part in parts[:2]] == ["a", None]
    assert "".join(part.text for part in parts) == text
    assert all(p.text.endswith("\n\n") and p.metadata == {"year": ["1900"]} for p in parts)


def test_a_comment_may_state_the_language():
    ingest(write("a.conllu", f"# language = de\n{DOG}"))
    assert sql("SELECT value FROM settings WHERE name = 'language'") == [("de",)]
    with pytest.raises(InputError, match="looks like 'nl'"):
        ingest(write("b.conllu", f"# language = nl\n{DOG}"))
