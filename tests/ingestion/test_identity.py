"""Ingesting again never loses text, and never counts it twice."""

import shutil
from pathlib import Path

import pytest
from ingest_support import check, clause, ingest, json_lines, names, triples, words, write

from semdb.building import build as building

DOG, FOX, OWL = (clause(animal, "chase", "cat") for animal in ("dog", "fox", "owl"))


def counts(report):
    return report.added, report.replaced, report.unchanged, report.removed, report.skipped


@pytest.fixture
def corpus():
    for name, text in {"dog": DOG, "wild/fox": FOX, "wild/owl": OWL}.items():
        write(f"corpus/{name}.conllu", text)
    assert counts(ingest("corpus")) == (3, 0, 0, 0, 0)
    return Path("corpus")


def test_only_what_is_new_or_changed_is_parsed(corpus):
    assert ingest(corpus).tokens == 0
    write("corpus/dog.conllu", clause("wolf", "chase", "cat"))
    write("corpus/new.conllu", clause("rat", "chase", "cat"))
    report = ingest(corpus)
    assert (counts(report), report.tokens) == ((1, 1, 2, 0, 0), 6)
    assert words() == {"wolf": 1, "rat": 1, "fox": 1, "owl": 1, "chase": 4, "cat": 4}


@pytest.mark.parametrize("new_place", ["elsewhere/corpus", "elsewhere/renamed"])
def test_a_folder_that_moved_and_changed(corpus, new_place):
    Path("elsewhere").mkdir()
    shutil.move(corpus, new_place)
    write(f"{new_place}/dog.conllu", DOG * 2)
    assert counts(ingest(new_place)) == (0, 1, 2, 0, 0)
    assert triples()["obj(chase, cat)"] == 4


@pytest.mark.parametrize("path", [".", "corpus/wild", "corpus/wild/fox.conllu"])
def test_a_file_reached_by_another_path(corpus, path):
    write("corpus/wild/fox.conllu", FOX * 2)
    report = ingest(path)
    assert (report.added, report.replaced, report.skipped) == (0, 1, 0)
    assert triples()["obj(chase, cat)"] == 4


def test_a_renamed_file_keeps_its_parse(corpus):
    Path("corpus/dog.conllu").rename("corpus/hound.conllu")
    assert ingest(corpus).tokens == 0
    write("corpus/hound.conllu", DOG * 2)
    ingest(corpus)
    assert names()[0] == "hound.conllu"
    assert words()["dog"] == 2


def test_a_copy_counts_only_on_request(corpus):
    write("corpus/copy.conllu", DOG)
    assert "same as corpus/dog.conllu" in ingest(corpus, strict=True).problems[0]
    assert words()["dog"] == 1
    ingest(corpus, allow_duplicates=True)
    assert words()["dog"] == 2


def test_a_file_that_has_gone_is_removed_only_on_request(corpus):
    Path("corpus/dog.conllu").unlink()
    write("corpus/wild/fox.conllu", b"\0\1\2\3" * 100)
    ingest(corpus)
    assert "dog" in words()
    assert ingest(corpus, prune=True).removed == 1
    assert names() == ["wild/fox.conllu", "wild/owl.conllu"]


def test_identical_records_all_count():
    ingest(write("a.jsonl", json_lines(*[{"id": 1, "text": "The dog barked."}] * 3)))
    assert counts(ingest("a.jsonl")) == (0, 0, 3, 0, 0)
    assert words()["dog"] == 3


def test_files_that_use_the_same_ids():
    write("c/a.conllu", f"# newdoc id = 1\n{DOG}")
    write("c/b.conllu", f"# newdoc id = 1\n{FOX}")
    ingest("c")
    assert counts(ingest("c/b.conllu")) == (0, 0, 1, 0, 0)
    assert triples()["obj(chase, cat)"] == 2


def test_a_record_that_turns_bad_keeps_its_text():
    dogs, cats = {"id": "a", "text": "The dog barked."}, {"id": "b", "text": "The cat slept."}
    ingest(write("a.jsonl", json_lines(dogs, cats)))
    assert counts(ingest(write("a.jsonl", json_lines(dogs) + '{"id": "b", "te'))) == (0, 0, 0, 0, 1)
    assert counts(ingest(write("a.jsonl", json_lines(dogs)), prune=True)) == (0, 0, 1, 1, 0)
    ingest(write("a.jsonl", json_lines(cats, dogs)))
    assert counts(ingest(write("a.jsonl", '{"id": "b", "te\n' + json_lines(dogs)))) == (
        0,
        0,
        1,
        0,
        1,
    )
    assert counts(ingest(write("a.jsonl", json_lines(dogs)))) == (0, 0, 1, 1, 0)


def test_records_that_shift_past_a_bad_one_count_once():
    dogs, cats = {"text": "The dog barked."}, {"text": "The cat slept."}
    ingest(write("a.jsonl", "bad\n" + json_lines(dogs, cats)))
    ingest(write("a.jsonl", "bad\n" + json_lines(cats)))
    assert words()["cat"] == 1
    assert "dog" not in words()


@pytest.mark.parametrize(
    ("name", "left"),
    [
        ("dog.conllu", 2),
        ("corpus/dog.conllu", 2),
        ("./corpus/wild/", 1),
        ("wild", 1),
        ("*o?.conllu", 1),
        ("corpus", 0),
    ],
)
def test_remove(cli, corpus, name, left):
    assert cli("remove", name, "--dry-run").status == 0
    assert len(names()) == 3
    assert cli("remove", name, "--format", "json").json()["removed"] == 3 - left
    assert triples().get("obj(chase, cat)", 0) == left
    assert check().ok


def test_remove_does_nothing_when_a_name_is_wrong_or_ambiguous(cli, corpus):
    ingest(write("other/dog.conllu", DOG * 2).parent)
    assert "no document" in cli("remove", "wild", "unicorn").err
    assert "'other/dog.conllu'" in cli("remove", "dog.conllu").err
    assert len(names()) == 4


def test_removed_text_leaves_no_trace(cli, own_store):
    assert b"zebra" in Path(own_store).read_bytes()
    assert "default" in cli("remove", "rare", "--format", "json").json()["built"]
    assert b"zebra" not in Path(own_store).read_bytes()


def test_remove_tells_a_stored_name_from_a_path(cli, monkeypatch, tmp_path):
    ingest(write("2019/texts/a.conllu", DOG).parent)
    ingest(write("2020/texts/a.conllu", FOX).parent)
    monkeypatch.chdir("2020")
    assert "./texts" in cli("remove", "texts", "--db", tmp_path / "semdb.db").err
    shutil.rmtree("texts")
    assert cli("remove", "./texts", "--db", tmp_path / "semdb.db").status == 0
    assert "dog" in words(tmp_path / "semdb.db")
    assert "fox" not in words(tmp_path / "semdb.db")


@pytest.mark.parametrize("command", [("remove", "rare"), ("correct", "fix.csv")])
def test_a_command_stopped_in_its_build_goes_on(cli, own_store, monkeypatch, command):
    def stop(*_):
        raise KeyboardInterrupt

    write("fix.csv", "from,to\nzebra,horse\n")
    with monkeypatch.context() as patch:
        patch.setattr(building, "compute_space", stop)
        assert "same command" in cli(*command).err
    assert cli("remove", "mistyped").status == 1
    assert "default" in cli(*command, "--format=json").json()["built"]
    assert cli(*command).status == (command[0] == "remove")


def test_a_second_table_of_corrections_says_what_it_drops(cli, corpus):
    cli("correct", write("one.csv", "from,to,pos\ndog,hound,noun\nfox,vixen,\nowl,bird,\n"))
    outcome = cli("correct", write("two.csv", "from,to\nfox,cub\nowl,bird\n"), "--format=json")
    assert outcome.json()["dropped"] == ["dog (noun) → hound", "fox → vixen"]
    assert "dog (noun) → hound, fox → vixen" in outcome.err


def test_an_export_in_the_corpus_counts_once(cli):
    write("c/a.txt", "The dog barked.")
    ingest("c")
    cli("export", "conllu", "-o", "c/a.conllu")
    for db in ("semdb.db", "new.db"):
        for paths in (["c/a.conllu", "c/a.txt"], "c", "c/a.conllu"):
            ingest(paths, db)
            assert words(db)["dog"] == 1
    write("c/a.txt", "The fox barked.")
    ingest("c")
    assert "dog" not in words()
