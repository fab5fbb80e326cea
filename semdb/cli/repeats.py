"""Refusing an option that is given twice, of which the parser would keep only the last value."""

from typing import Any

from typer.core import TyperGroup, TyperOption

from semdb.errors import UsageError


class NoRepeatsGroup(TyperGroup):
    """As the class of the main group, it holds for every command below it."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(ctx, command, rest)
        return name, command, rest


def _refuse_repeats(parent: Any, command: Any, args: list[str]) -> None:
    # Other mistakes are left for the real parse to report.
    ctx = command.context_class(command, parent=parent, resilient_parsing=True)
    _, rest, given = command.make_parser(ctx).parse_args(list(args))
    for option in given:
        takes_one = isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
        if takes_one and (count := given.count(option)) > 1:
            raise UsageError(
                f"{option.opts[0]} takes one value, and is given {count} times. Give it once."
            )
    if isinstance(command, TyperGroup) and rest and (inner := command.get_command(ctx, rest[0])):
        _refuse_repeats(ctx, inner, rest[1:])
