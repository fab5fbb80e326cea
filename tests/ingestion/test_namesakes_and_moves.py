"""A namesake is another document, a move is recognised, and in between ingest asks."""

import io
import shutil
import zipfile
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from ingest_support import (
    as_format_1,
    check,
    clause,
    ingest,
    json_lines,
    names,
    sql,
    words,
    write,
    write_records,
)

from semdb.errors import UsageError
from semdb.ingestion.identity.paths import full_path, kept_path

DOG, FOX, OWL, RAT = (clause(animal, "chase", "cat") for animal in ("dog", "fox", "owl", "rat"))
LICENCE, NOTES = "Anyone may copy this text and give it away.", "These files were typed in 1990."


def animals(db="semdb.db"):
    return {w: n for w, n in words(db).items() if w in ("dog", "fox", "owl", "rat")}


def files(db="semdb.db"):
    return sorted(f"{c}:{name}" for c, name in sql("SELECT collection, name FROM files", db))


def records(*animals):
    return [{"id": animal, "text": f"The {animal} barked."} for animal in animals]


@pytest.mark.parametrize("collection", [None, "all"])
@pytest.mark.parametrize("together", [False, True])
def test_folders_of_the_same_name(collection, together):
    for year, text in ((2019, DOG), (2020, FOX)):
        write(f"{year}/texts/jan.conllu", text)
        write(f"{year}/texts/about.conllu", OWL)
    for paths in [["2019/texts", "2020/texts"]] if together else ["2019/texts", "2020/texts"]:
        ingest(paths, collection=collection)
    assert animals() == {"dog": 1, "fox": 1, "owl": 1}
    write("2020/texts/jan.conllu", RAT)
    assert ingest("2020/texts", collection=collection, prune=True).replaced == 1
    assert animals() == {"dog": 1, "rat": 1, "owl": 1}


def test_a_second_folder_of_a_name_has_its_parent_in_front_and_keeps_it():
    ingest(write("2019/texts/jan.conllu", DOG).parent)
    assert "'2020/texts'" in ingest(write("2020/texts/jan.conllu", FOX).parent).notes[0]
    ingest(write("2020/texts/feb.conllu", OWL).parent)
    assert files() == ["2020/texts:feb.conllu", "2020/texts:jan.conllu", "texts:jan.conllu"]


def test_an_edited_copy_is_another_document():
    write("a/c/one.conllu", OWL)
    ingest(write("a/c/two.conllu", DOG).parent)
    shutil.copytree("a", "b")
    assert ingest("b/c").unchanged == 2
    assert "both count" in ingest(write("b/c/two.conllu", DOG + FOX).parent).warnings[0]
    assert animals() == {"owl": 1, "dog": 2, "fox": 1}


@pytest.mark.parametrize("old_format", [False, True])
def test_tables_of_the_same_name(old_format):
    ingest(write("2019/data.csv", "id,text\n1,The dog barked.\n"))
    if old_format:
        as_format_1()
    ingest(write("2020/data.csv", "id,text\n2,The fox barked.\n"))
    assert animals() == {"dog": 1, "fox": 1}


@pytest.mark.parametrize("first", ["stays", "is deleted", "is in format 1"])
def test_books_that_share_their_licence(first):
    for book, text in (("emma", "The dog barked."), ("dracula", "The fox barked.")):
        for name, content in {"LICENSE": LICENCE, "README": NOTES, "text": text}.items():
            write(f"{book}/{name}.txt", content)
    ingest("emma")
    if first == "is deleted":
        shutil.rmtree("emma")
    elif first == "is in format 1":
        as_format_1()
    assert ingest("dracula", prune=True).notes == []
    assert {"emma:text.txt", "dracula:text.txt"} <= set(files())
    assert animals() == {"dog": 1, "fox": 1}


def test_ids_hold_within_a_file_or_a_pipe(monkeypatch):
    ingest(write("corpus/jan.conllu", f"# newdoc id = 1\n{DOG}").parent)
    ingest(write("corpus/feb.conllu", f"# newdoc id = 1\n{FOX}"), collection="corpus")
    for text in (OWL, RAT, RAT):
        piped = io.BytesIO(f"# newdoc id = 1\n{text}".encode())
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(piped))
        ingest("-", collection="corpus")
    assert ingest("corpus", prune=True).unchanged == 2
    assert animals() == {"dog": 1, "fox": 1, "owl": 1, "rat": 1}


@pytest.mark.parametrize("collection", [None, "k"])
@pytest.mark.parametrize("old_format", [False, True])
def test_pruning_keeps_to_the_folder_given(collection, old_format):
    for name, text in {"2019/a": DOG, "2020/a": FOX, "2020/b": OWL, "2021/a": RAT}.items():
        write(f"k/{name}.conllu", text)
    ingest("k")
    if old_format:
        as_format_1()
    Path("k/2020/b.conllu").unlink()
    shutil.rmtree("k/2021")
    write("k/2020/c.conllu", DOG * 2)
    assert ingest("k/2020", collection=collection, prune=True).removed == 1
    assert names() == ["2019/a.conllu", "2020/a.conllu", "2020/c.conllu", "2021/a.conllu"]


def test_pruning_an_archive():
    for members in ({"a": DOG, "b": FOX}, {"c": OWL}):
        with zipfile.ZipFile("texts.zip", "w") as archive:
            for name, text in members.items():
                archive.writestr(f"{name}.conllu", text)
        ingest("texts.zip", prune=True)
    assert files() == ["texts.zip:c.conllu"]


@pytest.mark.parametrize(
    ("option", "left"), [("--replace", {"fox": 1}), ("--keep-both", {"dog": 1, "fox": 1})]
)
@pytest.mark.parametrize("old_format", [False, True])
def test_a_move_that_may_be_a_namesake_stops_the_run(cli, option, left, old_format):
    ingest(write("2019/texts/jan.conllu", DOG).parent)
    if old_format:
        as_format_1()
    shutil.rmtree("2019")
    write("2020/texts/jan.conllu", FOX)
    write("2020/texts/feb.conllu", clause("hen", "chase", "cat"))
    outcome = cli("ingest", "2020/texts", "--no-build", "--workers=1")
    assert outcome.status != 0
    assert "--replace" in outcome.err
    assert "--keep-both" in outcome.err
    assert files() == ["texts:jan.conllu"]
    assert cli("ingest", "2020/texts", "--no-build", "--workers=1", option).status == 0
    assert ingest("2020/texts").unchanged == 2
    assert animals() == left


def test_replace_goes_no_further_than_the_question():
    ingest(write("gone/texts/a.conllu", DOG).parent)
    ingest(write("here/texts/b.conllu", FOX).parent)
    shutil.rmtree("gone")
    write("new/texts/a.conllu", OWL)
    ingest(write("new/texts/b.conllu", RAT).parent, replace=True)
    assert animals() == {"owl": 1, "fox": 1, "rat": 1}


def test_a_namesake_replaces_a_file_on_disk_on_request():
    ingest(write("old/texts/a.conllu", DOG).parent)
    ingest(write("new/texts/a.conllu", FOX).parent, replace=True)
    assert (animals(), files()) == ({"fox": 1}, ["texts:a.conllu"])
    ingest(write("theirs/texts/a.conllu", OWL).parent, "theirs.db")
    ingest("theirs.db", replace=True)
    assert (animals(), files()) == ({"owl": 1}, ["texts:a.conllu"])


@pytest.mark.parametrize("given", ["c", "c/{}"])
@pytest.mark.parametrize("old_format", [False, True])
def test_a_file_that_is_renamed_and_extended_counts_once(given, old_format):
    write_records("c/v1.jsonl", records("dog", "fox"))
    ingest(given.format("v1.jsonl"))
    if old_format:
        as_format_1()
    Path("c/v1.jsonl").unlink()
    write_records("c/v2.jsonl", records("dog", "fox", "owl"))
    report = ingest(given.format("v2.jsonl"))
    assert (report.added, report.unchanged) == (1, 2)
    assert animals() == {"dog": 1, "fox": 1, "owl": 1}
    assert [name.partition(":")[2] for name in files()] == ["v2.jsonl"]


def test_chapters_that_are_joined_and_split_again():
    chapters = [write("c/1.txt", "The dog barked."), write("c/2.txt", "The fox barked.")]
    ingest("c")
    whole = write("c/all.txt", " ".join(path.read_text() for path in chapters))
    for path in chapters:
        path.unlink()
    ingest("c")
    assert (animals(), names()) == ({"dog": 1, "fox": 1}, ["all.txt"])
    whole.unlink()
    write("c/one.txt", "The dog barked.")
    write("c/two.txt", "The fox barked.")
    with pytest.raises(UsageError, match="much of the text"):
        ingest("c")
    ingest("c", prune=True)
    assert (animals(), names()) == ({"dog": 1, "fox": 1}, ["one.txt", "two.txt"])


def test_a_file_that_is_pasted_into_another_and_deleted():
    write("c/a.txt", "The dog barked. The owl sang.")
    pasted, quoted = write("c/b.txt", "The fox ran."), write("c/c.txt", "The owl sang.")
    ingest("c")
    write("c/a.txt", "The dog barked. The owl sang. The fox ran.")
    pasted.unlink()
    quoted.unlink()
    ingest("c")
    assert (animals(), names()) == ({"dog": 1, "fox": 1, "owl": 2}, ["a.txt", "c.txt"])


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_a_project_that_moves_with_its_store(carry):
    write("old/c/a.conllu", DOG)
    write("old/c/b.conllu", FOX)
    write("old/c/c.conllu", RAT)
    for number in range(2 * (carry is shutil.copytree)):  # a copy needs most files to be the same
        write(f"old/c/{number}.conllu", clause(f"hen{number}", "chase", "cat"))
    ingest("old/c", "old/semdb.db")
    carry("old", "new")
    write("new/c/b.conllu", OWL)
    Path("new/c/c.conllu").unlink()
    ingest("new/c", "new/semdb.db", prune=True)
    assert animals("new/semdb.db") == {"dog": 1, "owl": 1}


def test_a_store_that_moves_alone_to_a_folder_like_its_own():
    write("2019/c/b.conllu", OWL)
    write("2019/c/about.conllu", RAT)
    write("2020/c/about.conllu", RAT)
    ingest(write("2019/c/a.conllu", DOG).parent, "2019/semdb.db")
    write("2020/c/a.conllu", FOX)
    shutil.move("2019/semdb.db", "2020")
    with pytest.raises(UsageError):
        ingest("2020/c", "2020/semdb.db", prune=True)
    ingest("2020/c", "2020/semdb.db", prune=True, keep_both=True)
    ingest("2020/c", "2020/semdb.db", prune=True)
    assert animals("2020/semdb.db") == {"dog": 1, "fox": 1, "owl": 1, "rat": 1}


def test_a_file_deleted_before_its_folder_moved_can_be_pruned_later():
    for name, text in {"a": DOG, "b": FOX, "c": OWL}.items():
        write(f"c/{name}.conllu", text)
    ingest("c")
    Path("c/c.conllu").unlink()
    shutil.move("c", "d")
    assert ingest("d").unchanged == 2
    assert ingest("d", prune=True).removed == 1


def test_a_path_in_another_case_is_the_same_file():
    first = write("corpus/a.conllu", DOG)
    ingest("corpus")
    Path("Corpus").mkdir(exist_ok=True)
    if not Path("Corpus/a.conllu").exists():  # as it does on Windows and macOS
        Path("Corpus/a.conllu").hardlink_to(first)
    first.write_text(FOX)
    ingest("Corpus")
    assert (animals(), files()) == ({"fox": 1}, ["corpus:a.conllu"])


PROSE = "The dog barked at the café. The fox ran home.\n\nThe owl sang all night."
WHOLE = {
    "a.txt": PROSE,
    "a.html": f"<html><body><p>{PROSE}</p><p>The rat slept.</p></body></html>",
    "a.jsonl": json_lines(*records("dog", "fox", "owl")),
    "b.jsonl": json_lines(*({"text": r["text"]} for r in records("dog", "fox", "owl"))),
    "a.json": "[" + json_lines(*records("dog", "fox", "owl")).strip().replace("\n", ",\n") + "]",
    "a.csv": "id,text\n1,The dog barked.\n2,The fox barked.\n3,The owl barked.\n",
    "a.conllu": f"# newdoc id = 1\n{DOG}{FOX}# newdoc id = 2\n{OWL}",
}


@pytest.mark.parametrize("name", WHOLE)
def test_a_file_cut_anywhere_keeps_its_text(name):
    write("c/other.conllu", RAT)
    content = WHOLE[name].encode()
    ingest(write(f"c/{name}", content).parent)
    before = words()
    line_ends = [index + 1 for index, byte in enumerate(content) if byte == ord("\n")]
    for length in {*range(0, len(content), 3), *line_ends}:
        write(f"c/{name}", content[:length])
        ingest("c")
        assert words() == before, content[:length]
    write(f"c/{name}", b"")
    ingest("c", prune=True)
    assert names() == ["other.conllu"]
    assert check().ok


def test_a_file_cut_before_its_text_begins_keeps_that_text():
    front = "---\ntitle: The tale of a dog and a fox\nauthor: Somebody Else\n---\n"
    ingest(write("a.md", front + PROSE))
    assert "cut short" in ingest(write("a.md", front[:50])).problems[0]
    assert "dog" in words()


def test_a_cut_is_told_from_an_edit(cli):
    ingest(write_records("a.jsonl", records("dog", "fox", "owl")))
    edited = [{"id": "dog", "text": "The rat barked."}, *records("fox", "owl")]
    ingest(write_records("a.jsonl", edited))
    assert "`prune=True`" in ingest(write_records("a.jsonl", edited[:2])).problems[0]
    assert cli("ingest", "a.jsonl", "--strict").status == 1
    assert animals() == {"rat": 1, "fox": 1, "owl": 1}
    ingest(write_records("a.jsonl", edited[::2]))
    assert animals() == {"rat": 1, "owl": 1}
    ingest(write_records("a.jsonl", edited[:1]), prune=True)
    assert animals() == {"rat": 1}


def test_a_log_that_is_rotated_counts_once():
    ingest(write("c/now.conllu", DOG).parent)
    shutil.move("c/now.conllu", "c/old.conllu")
    for text, expected in (("", {"dog": 1}), (FOX, {"dog": 1, "fox": 1})):
        ingest(write("c/now.conllu", text).parent)
        assert animals() == expected


@pytest.mark.parametrize("old_format", [False, True])
def test_a_file_remembers_how_it_was_read(cli, old_format):
    write("c/a.csv", "text,corrected\nThe dog barked.,The fox barked.\n")
    write("c/poem.txt", "the owl sang in the tall\ntrees and the rat ran to the\nriver at night")
    ingest("c", text_field="corrected", sentence_per_line=True)
    if old_format:
        as_format_1()
    assert cli("ingest", "c", "--no-build", "--format=json").json()["unchanged"] == 2
    shutil.move("c", "d")
    assert ingest("d").unchanged == 2
    assert ingest("d", text_field="wrong").skipped == 1
    assert ingest("d").unchanged == 2
    assert "`text_field` corrected" in ingest(write("d/b.csv", "text\nHi.\n").parent).warnings[0]
    undo = ("--text-field=auto", "--no-sentence-per-line", "--workers=1")
    assert cli("ingest", "d", *undo, "--no-build", "--format=json").json()["replaced"] == 2
    assert ingest("d").unchanged == 3
    assert "dog" in words()


def test_encoding_and_format_are_remembered_through_a_merge():
    write("c/a.dat", "The dog barked in Łódź.".encode("iso-8859-2"))
    ingest("c", "shard.db", encoding="iso-8859-2", input_format="txt")
    ingest("shard.db")
    assert ingest("c").unchanged == 1
    shutil.move("c", "d")
    assert ingest("d").unchanged == 1
    Path("d/a.dat").rename("d/b.dat")
    write("d/b.dat", "The dog barked in Łódź. The fox ran.".encode("iso-8859-2"))
    write("d/other.dat", "The owl sang.")
    report = ingest("d")
    assert (report.replaced, report.skipped) == (1, 1)
    assert (animals(), "Łódź" in words()) == ({"dog": 1, "fox": 1}, True)


def test_text_cleaned_by_older_rules_is_replaced():
    ingest(write("a.txt", PROSE))
    # As if today's rules left out an ending that the old ones kept.
    digest = sql("SELECT digest FROM files")
    ingest(write("a.txt", f"{PROSE}\n\nThe rat slept."))
    sql(f"UPDATE files SET digest = '{digest[0][0]}'")
    as_format_1()
    assert ingest(write("a.txt", PROSE)).replaced == 1
    assert "rat" not in words()


@pytest.mark.parametrize(
    ("kind", "path", "store", "kept"),
    [
        (PurePosixPath, "/home/ann/p/c/a.txt", "/home/ann/p", "c/a.txt"),
        (PurePosixPath, "/home/ann/c/a.txt", "/srv/db", "../../home/~/c/a.txt"),
        (PurePosixPath, "/scratch/ann/a.txt", "/home/ann", "../../scratch/~/a.txt"),
        (PurePosixPath, "/home/bob/a.txt", "/home/ann", None),
        (PurePosixPath, "/home/bob/c/a.txt", "/home/bob", "c/a.txt"),
        (PureWindowsPath, "C:/Users/ann/c/a.txt", "C:/db", "../Users/~/c/a.txt"),
        (PureWindowsPath, "D:/c/a.txt", "C:/Users/ann", "D:/c/a.txt"),
        (PureWindowsPath, "//server/share/a.txt", "C:/Users/ann", None),
        (PureWindowsPath, "//server/share/c/a.txt", "//server/share/db", "../c/a.txt"),
    ],
)
def test_a_kept_path_names_no_home(kind, path, store, kept):
    home = kind("/home/ann" if kind is PurePosixPath else "C:/Users/ann")
    assert kept_path(kind(path), kind(store), home) == kept
    if kept and kind is PurePosixPath:
        assert full_path(kept, Path(store), Path(home)) == Path(path)


def test_the_store_does_not_give_the_home_folder_away(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "homes/annabel"))
    ingest(write("elsewhere/texts/a.conllu", DOG).parent)
    ingest(write("homes/annabel/texts/a.conllu", FOX).parent)
    assert ingest(write("third/texts/a.conllu", OWL).parent).added == 1
    assert b"annabel" not in Path("semdb.db").read_bytes()
