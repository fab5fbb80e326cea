"""The command that says what the store holds."""

from operator import itemgetter

import typer

import semdb.cli
from semdb.cli.options import DEFAULT_DB, Db, Format
from semdb.cli.output import emit
from semdb.cli.terminal import say
from semdb.store.conditions import is_code
from semdb.summary.results import FieldInfo, Info

app = typer.Typer()

_VALUES_SHOWN = 12
_how_counted = itemgetter("contexts", "weighting")


@app.command()
def info(db: Db = DEFAULT_DB, format: Format = "table") -> None:
    """Show what the file holds."""
    with semdb.open(db, create=False) as database:
        result = database.info()
    emit(result, format, _draw_info)


def _draw_info(result: Info) -> None:
    facts = next(iter(result)) | {"reparse_due": None}  # a note says it
    semdb.cli.draw_table(fact for fact in facts.items() if fact[1] is not None)
    if result.spaces:
        rows = [
            (s.name, *_how_counted(s.settings), s.words, s.dimensions, s.min_count, s.lag_tokens)
            for s in result.spaces
        ]
        say()
        semdb.cli.draw_table(
            rows, ("space", "contexts", "weights", "words", "dimensions", "min count", "lag")
        )
        for space in result.spaces:
            if space.settings.get("where"):
                say(f"{space.name} is built from {space.settings['where']}.", "dim")
    if result.fields:
        say()
        fields = [(field.field, field.documents, _values(field)) for field in result.main_fields()]
        semdb.cli.draw_table(fields, ("field for --where", "documents", "values"))
        if more := len(result.fields) - len(fields):
            say(f"--format json adds {more:,} rarer fields.", "dim")


def _values(field: FieldInfo) -> str:
    if (span := field.span()) and field.distinct > 1 and not is_code(field.values[0].value):
        return span + f", and {field.unreadable:,} unreadable" * bool(field.unreadable)
    named = [f"{str(v.value)[:40]} ({v.documents:,})" for v in field.values[:_VALUES_SHOWN]]
    more = field.distinct - len(named)
    return ", ".join(named) + f", and {more:,} more" * bool(more)
