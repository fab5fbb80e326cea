"""A command's arguments and flags, read off the fields of its request."""

import inspect
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from semdb.cli.completion import complete_space, complete_word
from semdb.cli.wording import flag
from semdb.errors import UsageError
from semdb.questions.request import Field, FilePath, Request, Words, fields_of
from semdb.store.filters import all_of

Given = dict[str, Any]  # by field, as keywords for the method of `Database`
Command = Callable[..., None]

# These may be repeated, and then select what meets all.
_FILTERS = ("where", "against")
_COMPLETIONS: dict[str, Any] = {
    **dict.fromkeys(("word", "words", "a", "b"), complete_word),
    "space": complete_space,
}


def parameters_of(
    request_type: type[Request],
    *arguments: str,
    optional: bool = False,
    omit: Collection[str] = (),
) -> Callable[[Command], Command]:
    """The command gets these fields as its first parameter, beside those that it declares itself.

    `arguments` are the positional ones, and with `optional` even the required ones may be missing.
    """
    declared = fields_of(request_type)
    fields = [declared[name] for name in dict.fromkeys([*arguments, *declared]) if name not in omit]

    def decorate(command: Command) -> Command:
        def run(**values: Any) -> None:
            given = {f.name: _value(f, values.pop(f.name), f.name in arguments) for f in fields}
            command(given, **values)

        _, *own = inspect.signature(command).parameters.values()
        derived = [_parameter(field, field.name in arguments, optional) for field in fields]
        listed = [p.replace(kind=p.KEYWORD_ONLY) for p in (*derived, *own)]
        run.__name__, run.__doc__ = command.__name__, command.__doc__
        run.__signature__ = inspect.Signature(listed)  # type: ignore[attr-defined]
        run.__annotations__ = {}
        return run

    return decorate


def _parameter(field: Field, is_argument: bool, optional: bool) -> inspect.Parameter:
    kind: Any = {FilePath: Path, Words: list[str] if is_argument else str, str | int: str}.get(
        field.kind, list[str] if field.name in _FILTERS else field.kind
    )
    settings: dict[str, Any] = {
        "help": field.about.help,
        "min": 1 if field.name == "top" else None,  # a table of no rows shows nothing
        "case_sensitive": False,
        "autocompletion": _COMPLETIONS.get(field.name),
    }
    if is_argument:
        info = typer.Argument(**settings)
    elif kind is bool and field.default is not False:
        info = typer.Option(show_default=field.default is not None, **settings)  # with a --no- twin
    else:
        info = typer.Option(flag(field.name), **settings)
    default = None if field.is_required or field.default == () else field.default
    if field.is_required and not optional:
        default = inspect.Parameter.empty
    annotation: Any = Annotated[kind, info]
    return inspect.Parameter(
        field.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _value(field: Field, value: Any, is_argument: bool) -> Any:
    if field.name in _FILTERS:
        return all_of(*value or ())
    if field.kind != Words or is_argument or value is None:
        return value
    if words := [word.strip() for word in value.split(",") if word.strip()]:
        return words
    raise UsageError(f"{value!r} lists no words. Write them as a,b,c.")


def only(given: Given, request_type: type[Request]) -> Given:
    """For a command that asks one of two questions: the options that this one takes."""
    return {name: value for name, value in given.items() if name in fields_of(request_type)}


def need_either(given: Given, names: Sequence[str], batch: Path | None, example: str) -> None:
    """A question comes as arguments, or else as the lines of a batch."""
    if (batch and given[names[0]]) or (not batch and given[names[-1]] is None):
        raise UsageError(f"Give {example}, or --batch FILE.")
