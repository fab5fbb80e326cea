"""`--batch`: one JSON line out for each line in."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import asdict
from io import BufferedReader
from pathlib import Path
from typing import Any, TypeVar, cast

import semdb.corpus
from semdb.cli.parameters import Given
from semdb.cli.wording import ShellWording
from semdb.errors import InputError, OptionError, SemdbError, UsageError
from semdb.messages import option
from semdb.questions.batches import answer_valid, attempt
from semdb.questions.request import Request, Words, fields_of

Asked = TypeVar("Asked", bound=Request)

_BYTES_AT_ONCE = 1 << 18


class _LineWording(ShellWording):
    """Names an option that a line can hold by its key."""

    def __init__(self, keys: Mapping[str, str]) -> None:
        self._keys = keys

    def option(self, name: str, value: object) -> str:
        if name not in self._keys:
            return super().option(name, value)
        return json.dumps(self._keys[name]) + f": {json.dumps(value)}" * (value is not None)


def run_batch(
    path: Path,
    request_type: type[Asked],
    given: Given,
    answer_all: Callable[[list[Asked]], Iterable[Any]],
    *fields: str,
    needs: str | None = None,
    **renamed: str,
) -> None:
    """A line may set `fields`, and `renamed` ones under other keys. The rest is as `given`.

    A line must have what the request requires, and what the batch `needs` besides.
    """
    keys = {name: name for name in fields} | renamed
    wording = _LineWording(keys)
    request_type.template(given)

    def read(line: str) -> Asked:
        record = _record(line)
        own = {name: record[key] for name, key in keys.items() if record.get(key) is not None}
        own = {
            name: v
            for name, v in own.items()
            if v != "" or fields_of(request_type)[name].kind == Words
        }
        if needs and needs not in own:
            raise OptionError("Give " + option(needs) + ".", parameter=needs)
        return request_type.read(given | own, strict=True)

    for lines in _chunks(path):
        for answer in answer_valid([attempt(read, line) for line in lines], answer_all):
            data = {"error": answer.message} if isinstance(answer, SemdbError) else asdict(answer)
            print(json.dumps(wording(data)))
        sys.stdout.flush()


def _record(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        raise UsageError("The line is not JSON.") from None
    if not isinstance(record, dict):
        raise UsageError("The line is not a JSON object.")
    return record


def _chunks(path: Path) -> Iterator[list[str]]:
    return _saved_chunks(path) if str(path) != "-" and path.is_file() else _arriving_chunks(path)


def _saved_chunks(path: Path) -> Iterator[list[str]]:
    """In any encoding, since PowerShell's `>` writes UTF-16."""
    try:
        with semdb.corpus.Source("", path.name, path).open_text(None) as file:
            yield from iter(lambda: file.readlines(_BYTES_AT_ONCE), [])
    except InputError as error:
        raise InputError(f"{path} " + error.message + ".") from None


def _arriving_chunks(path: Path) -> Iterator[list[str]]:
    """The lines that have arrived. A program behind a pipe may wait for their answers."""
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
        while data := cast(BufferedReader, file).read1(_BYTES_AT_ONCE):
            if not data.endswith(b"\n"):
                data += file.readline()
            yield [line.decode(errors="replace") for line in data.splitlines()]
