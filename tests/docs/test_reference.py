import re

import pytest
import typer
from manual import PAGES, shown_commands, text_of

from semdb.cli.main import MODULES, make_app


def commands(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


COMMANDS = dict(commands(typer.main.get_command(make_app())))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_is_in_the_docs(name):
    assert COMMANDS[name].help
    assert all(parameter.help for parameter in COMMANDS[name].params)
    assert any(f"semdb {name}" in text_of(page) for page in PAGES)


@pytest.mark.parametrize("names", MODULES.values(), ids=MODULES)
def test_a_command_loads_its_own_module_alone(names):
    assert set(typer.main.get_command(make_app(names[0])).commands) == set(names)


@each_page
def test_shown_commands_use_real_options(page):
    for arguments in shown_commands(page):
        (name,) = [name for name in COMMANDS if arguments[: name.count(" ") + 1] == name.split()]
        known = {option for p in COMMANDS[name].params for option in (*p.opts, *p.secondary_opts)}
        assert {word for word in arguments if word.startswith("--")} <= known, arguments


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
