"""A user's table of lemma corrections and spelling variants."""

from collections.abc import Collection, Iterable
from pathlib import Path

from semdb.corpus.cleaning import clean_word
from semdb.corpus.documents import Corrections, Row
from semdb.corpus.metadata import field_name
from semdb.corpus.tables.user_tables import read_rows
from semdb.errors import InputError


def read_corrections(path: Path, parts_of_speech: Collection[str]) -> Corrections:
    try:
        rows = read_rows(path, _is_header, "the columns 'from' and 'to', and may have 'pos'")
        return _followed_to_the_end(_entries(rows, parts_of_speech))
    except InputError as error:
        raise InputError(f"{path}: " + error.message + ".", value=path) from None


def _is_header(cells: list[str]) -> bool:
    return {"from", "to"} <= set(map(field_name, cells))


def _entries(rows: Iterable[Row], parts_of_speech: Collection[str]) -> Corrections:
    entries: Corrections = {}
    for row in rows:
        cells = {field_name(name): clean_word(cell) for name, cell in row.cells.items()}
        lemma, target, pos = cells.get("from"), cells.get("to"), cells.get("pos", "").lower()
        if not (lemma and target and any(map(str.isalpha, target))):
            raise InputError(f"{row.place}: 'from' and 'to' each need a word")
        if pos and pos not in parts_of_speech:
            raise InputError(f"{row.place}: {pos!r} is not one of {', '.join(parts_of_speech)}")
        if entries.setdefault((lemma.casefold(), pos), target) != target:
            raise InputError(f"{row.place}: {lemma!r} has a different correction further up")
    return entries


def _followed_to_the_end(entries: Corrections) -> Corrections:
    """With a to b and b to c, a goes to c."""
    followed = {}
    for (lemma, pos), target in entries.items():
        passed = {lemma}
        while (name := target.casefold()) not in passed:
            passed.add(name)
            target = entries.get((name, pos)) or entries.get((name, "")) or target
        if (entries.get((name, pos)) or entries.get((name, "")) or name).casefold() != name:
            raise InputError(f"the corrections of {lemma!r} go round in a circle")
        followed[lemma, pos] = target
    return followed
