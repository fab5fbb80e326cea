import gzip
import json
import zipfile
from pathlib import Path

import pytest
from ingest_support import paragraphs, read, write

from semdb.corpus import limits
from semdb.corpus.finding import list_sources
from semdb.corpus.readers import text
from semdb.errors import InputError


@pytest.mark.parametrize(
    "name",
    ["a.jsonl", "a.json", "a.csv", "a.html", "a.conllu", "a.vrt", "a.srt", "a.xlsx", "a.epub"],
)
def test_record_size(name, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_SIZE", 1000)
    with pytest.raises(InputError, match="over the limit"):
        read(write(name, json.dumps({"text": "word " * 300})))


@pytest.mark.parametrize("depth", [101, 100_000])
def test_nesting_of_json(depth):
    deep = '{"text": "A.", "x": ' + "[" * depth + "]" * depth + "}\n"
    problem, document = read(write("a.jsonl", deep + '{"text": "B."}\n'))
    assert "nested past the limit" in problem.reason
    assert document.text == "B."


@pytest.mark.parametrize("name", ["a.html", "a.xml"])
def test_nesting_of_markup(name):
    assert paragraphs(write(name, "<div>" * 1500 + "Deep." + "</div>" * 1500)) == ["Deep."]
    with pytest.raises(InputError, match=r"nested|depth"):
        read(write(name, "<div>" * 5000 + "Deep." + "</div>" * 5000))


def test_nesting_of_markdown():
    with pytest.raises(InputError, match="nested"):
        read(write("a.md", ">" * 500 + " Deep."))


def test_nesting_of_vertical_files():
    with pytest.raises(InputError, match="nested"):
        read(write("a.vrt", "".join(f"<part{n}>\n" for n in range(500)) + "Deep"))


def test_entities_that_multiply():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(InputError, match="amplification"):
        read(write("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "word">{entities}]><a>&e10;</a>'))


def test_expansion(monkeypatch):
    monkeypatch.setattr(limits, "EXPANDED_BYTES", 100_000)
    content = b"a " * 1_000_000
    with pytest.raises(InputError, match="past the limit"):
        _ = list_sources([write("a.txt.gz", gzip.compress(content))]).sources[0].digest
    with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", content)
    listing = list_sources([Path("a.zip")])
    assert not listing.sources
    assert "past the limit" in listing.failures[0][1]


def test_a_very_long_file_is_read_in_parts_without_loss(monkeypatch):
    monkeypatch.setattr(text, "PART_CHARACTERS", 1000)
    content = " ".join(f"Sentence number {number} ends." for number in range(500))
    path = write("a.txt", content)
    assert len(read(path)) > 10
    assert " ".join(paragraphs(path)) == content


def test_a_long_run_without_spaces_is_cut_without_loss():
    pieces = " ".join(paragraphs(write("a.txt", "ab" * 50_000))).split()
    assert "".join(pieces) == "ab" * 50_000
    assert max(map(len, pieces)) <= 300
