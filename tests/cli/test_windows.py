"""What Windows does differently, as far as any system can show it."""

import io
import os
import sys
from types import SimpleNamespace

import pytest
import typer.core
from ingest_support import clause, sql, write

from semdb.cli.main import main


@pytest.fixture
def typed(monkeypatch, capsys):
    """Runs the process's own arguments, unexpanded, while Typer believes that it is on Windows."""
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["semdb", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert not stop.value.code, err
        return out

    return run


def test_a_pattern_of_words_is_not_taken_for_files(typed, own_store):
    write("corpus/a.txt", "")
    assert "company" in typed("words", "c*")


def test_a_pattern_of_documents_is_not_taken_for_files(typed):
    gone = write("drafts/a.conllu", clause("dog", "chase", "cat"))
    write("drafts/b.conllu", clause("cow", "eat", "hay"))
    typed("ingest", "drafts", "--no-build")
    gone.unlink()
    typed("remove", "drafts/*")
    assert sql("SELECT name FROM documents") == []


def test_patterns_and_home_folders_in_paths(typed, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("a1", "a2", "b", "[b]"):
        write(f"home/{name}.conllu", clause("dog", "chase", name))
    typed("ingest", "~/a*.conllu", "~/[b].conllu", "--no-build", "--db", "~/my.db")
    names = sorted(name for (name,) in sql("SELECT name FROM files", "home/my.db"))
    assert names == ["[b].conllu", "a1.conllu", "a2.conllu"]


@pytest.mark.parametrize("arguments", [["export", "conllu"], ["words", "--format", "csv"]])
def test_standard_output_is_utf8_with_line_feeds(cli, monkeypatch, arguments):
    cli("ingest", write("a.conllu", clause("łoś", "chase", "cat")), "--no-build")
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", console)
    with pytest.raises(SystemExit):
        main(arguments)
    assert "łoś".encode() in console.buffer.getvalue()
    assert b"\r" not in console.buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_batch_as_powershell_saves_it(cli, own_store, encoding):
    lines = '{"sentence": "She ran the café’s company.", "target": "ran"}\r\n' * 2
    expected = cli("rank", "--batch", write("plain.jsonl", lines)).json_lines()
    assert [bool(answer["substitutes"]) for answer in expected] == [True, True]
    saved = write("saved.jsonl", lines.encode(encoding))
    assert cli("rank", "--batch", saved).json_lines() == expected
