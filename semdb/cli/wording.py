"""Options and commands as they are typed in a shell."""

import shlex

from semdb.messages import Command, Wording

# The options and commands whose names differ from Python's.
_FLAGS = {"relation": "--rel", "filler": "--with", "filler_pos": "--with-pos", "path": "--db"}
_COMMANDS = {"load_lexicon": "lexicon", "regions.stored": "region list"}


def flag(name: str) -> str:
    return _FLAGS.get(name) or f"--{name.replace('_', '-')}"


class ShellWording(Wording):
    def option(self, name: str, value: object) -> str:
        if value is None or value is True:
            return flag(name)
        return f"{flag(name)} {shlex.quote(str(value))}"

    def command(self, command: Command) -> str:
        name = _COMMANDS.get(command.name) or command.name.replace("regions.", "region ")
        options = (self.option(*pair) for pair in command.options.items())
        return f"`{' '.join(['semdb', name, *map(shlex.quote, command.arguments), *options])}`"


for_shell = ShellWording()
