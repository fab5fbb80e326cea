import ast
import re
from pathlib import Path

import typer

import semdb
from semdb.cli.main import make_app
from semdb.cli.wording import flag, for_shell
from semdb.messages import command, joined, naming, option

SOURCE = Path(semdb.__file__).parent
OUTSIDE_CLI = [file for file in SOURCE.rglob("*.py") if SOURCE / "cli" not in file.parents]


def flags_of(group):
    for each in group.commands.values():
        yield from flags_of(each) if hasattr(each, "commands") else ()
        yield from (name for parameter in each.params for name in parameter.opts)


FLAGS = {name for name in flags_of(typer.main.get_command(make_app())) if name.startswith("--")}


def test_a_message_keeps_its_parts_when_it_is_joined():
    build = command("build", space="my space", like=None)
    message = joined(" ", ["Note:", naming("lower {min_count},") + " or run " + build])
    assert message == "Note: lower `min_count`, or run `build(space='my space')`"
    assert for_shell(message) == "Note: lower --min-count, or run `semdb build --space 'my space'`"


def test_a_users_text_is_never_taken_for_an_option():
    typed = "`top` {top} --top"
    assert for_shell(f"{typed}: try " + option("pos", "noun")) == f"{typed}: try --pos noun"


def test_only_the_command_line_names_flags():
    for file in OUTSIDE_CLI:
        named = set(re.findall(r"--[a-z][a-z-]*", file.read_text(encoding="utf-8")))
        assert not named & FLAGS, file


def test_each_option_that_a_message_names_is_a_real_flag():
    named = set()
    for file in OUTSIDE_CLI:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            called = isinstance(node, ast.Call) and getattr(node.func, "id", None)
            if called == "option" and isinstance(node.args[0], ast.Constant):
                named.add(node.args[0].value)
            elif called == "naming":
                named.update(re.findall(r"{(\w+)}", node.args[0].value))
            elif called == "command":
                named.update(keyword.arg for keyword in node.keywords if keyword.arg)
    assert {"path", "min_count"} <= named
    assert {flag(name) for name in named} <= FLAGS
