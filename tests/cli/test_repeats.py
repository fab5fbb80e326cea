import pytest
import typer.main
from typer.core import TyperGroup, TyperOption

from semdb.cli.main import make_app
from semdb.errors import UsageError


@pytest.fixture(scope="module")
def root():
    return typer.main.get_command(make_app())


def single_valued(command, path=()):
    if isinstance(command, TyperGroup):
        for name, inner in command.commands.items():
            yield from single_valued(inner, (*path, name))
    for option in command.params if path else ():
        if isinstance(option, TyperOption) and not (option.multiple or option.is_flag):
            yield path, option.opts


def test_no_option_of_any_command_drops_a_value(root):
    options = list(single_valued(root))
    assert (("region", "train"), ["--kind"]) in options
    for path, names in options:
        with pytest.raises(UsageError, match=f"{names[0]} takes one value"):
            root.main([*path, f"{names[0]}=a", names[-1], "b"], standalone_mode=False)


def test_lists_flags_and_values_that_look_like_options_may_repeat(root, own_store, capsys):
    twice = ["--where", "year>1800", "--where", "year<2000", "--kwic", "--kwic"]
    root.main(["examples", "river", *twice], standalone_mode=False)
    assert "river (noun)" in capsys.readouterr().out
    root.main(["words", "--top", "3", "--", "--top"], standalone_mode=False)
    assert "0 of 0 words" in capsys.readouterr().out
