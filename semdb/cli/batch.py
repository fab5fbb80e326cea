"""`--batch`: one JSON line out for each line in."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from io import BufferedReader
from pathlib import Path
from typing import Any, TypeVar, cast

from semdb.cli.output import worded
from semdb.errors import InputError, ModelError, NotBuiltError, SemdbError, StoreError, UsageError

Question = TypeVar("Question")

_BYTES_AT_ONCE = 1 << 18


class Line:
    """One request, whose fields are checked as they are taken."""

    def __init__(self, text: str) -> None:
        try:
            self._fields = json.loads(text.lstrip("\ufeff"))
        except (ValueError, RecursionError):
            raise UsageError("The line is not JSON.") from None
        if not isinstance(self._fields, dict):
            raise UsageError("The line is not a JSON object.")

    def text(self, name: str) -> str:
        value: str | None = self.optional(name, str)
        if value is None:
            raise UsageError(f'The line has no "{name}".')
        return value

    def optional(self, name: str, kind: type) -> Any:
        value = self._fields.get(name)
        items = value if isinstance(value, list) else []
        if value is not None and not (type(value) is kind and all(type(i) is str for i in items)):
            expected = {str: "text", int: "a whole number", list: "a list of words"}[kind]
            raise UsageError(f'"{name}" must be {expected}.')
        return value


def run_batch(
    path: Path,
    read: Callable[[Line], Question],
    answer: Callable[[Sequence[Question]], Iterable[Any]],
) -> None:
    """`answer` gives, for each question, a result or the error that it met."""
    for lines in _chunks(path):
        questions = [attempt(lambda text: read(Line(text)), line) for line in lines]
        answers = iter(answer([q for q in questions if not isinstance(q, SemdbError)]))
        for question in questions:
            result = question if isinstance(question, SemdbError) else next(answers)
            print(
                json.dumps(
                    worded(
                        {"error": result.message}
                        if isinstance(result, SemdbError)
                        else asdict(result)
                    )
                )
            )
        sys.stdout.flush()


def run_lines(path: Path, answer: Callable[[Line], Any]) -> None:
    """For commands that gain nothing from seeing several lines at once."""
    run_batch(path, answer, lambda results: results)


def attempt(function: Callable[[str], Question], line: str) -> Question | SemdbError:
    try:
        return function(line)
    except (StoreError, NotBuiltError, ModelError):
        raise  # no other line would fare better
    except SemdbError as error:
        return error


def _chunks(path: Path) -> Iterator[list[str]]:
    return _saved_chunks(path) if str(path) != "-" and path.is_file() else _arriving_chunks(path)


def _saved_chunks(path: Path) -> Iterator[list[str]]:
    """In any encoding, since PowerShell's `>` writes UTF-16."""
    from semdb.corpus.sources import Source

    try:
        with Source("", path.name, path).open_text(None) as file:
            yield from iter(lambda: file.readlines(_BYTES_AT_ONCE), [])
    except InputError as error:
        raise InputError(f"{path} {error}.") from None


def _arriving_chunks(path: Path) -> Iterator[list[str]]:
    """The lines that have arrived. A program behind a pipe may wait for their answers."""
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
        while data := cast(BufferedReader, file).read1(_BYTES_AT_ONCE):
            if not data.endswith(b"\n"):
                data += file.readline()
            yield [line.decode(errors="replace") for line in data.splitlines()]
