import re
import shlex
from pathlib import Path

import pytest
import sample_corpus
import typer

from semdb.cli.main import make_app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


COMMANDS = dict(commands(typer.main.get_command(make_app())))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_is_in_the_docs(name):
    assert COMMANDS[name].help
    assert all(parameter.help for parameter in COMMANDS[name].params)
    assert any(f"semdb {name}" in page.read_text(encoding="utf-8") for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_shown_commands_use_real_options_and_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for line in re.findall(r"^ +(?:\$ )?semdb (.+)$", text, re.MULTILINE):
        (name,) = [name for name in COMMANDS if f"{line} ".startswith(f"{name} ")]
        known = {option for p in COMMANDS[name].params for option in (*p.opts, *p.secondary_opts)}
        assert {word for word in shlex.split(line) if word.startswith("--")} <= known, line
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link


def test_the_python_page_runs(capsys):
    Path("corpus").mkdir()
    Path("corpus/stories.txt").write_text(
        "\n\n".join(r["text"] for r in sample_corpus.documents(4))
    )
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL
    )
    exec("\n".join(blocks), {})
    neighbors, _, verdict, relations, _ = capsys.readouterr().out.splitlines()
    assert "obey" in neighbors
    assert verdict.startswith("True")
    assert relations == "True False"
