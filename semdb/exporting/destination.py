"""Where an export goes. A file is replaced only once its successor is complete."""

import errno
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

from xopen import xopen

from semdb.errors import UsageError
from semdb.exporting.formats import Destination
from semdb.exporting.guard import refuse_to_overwrite
from semdb.messages import naming
from semdb.questions.request import FilePath
from semdb.store.connection import Store


@contextmanager
def text_output(destination: Destination, store: Store) -> Iterator[IO[str]]:
    with _opened(destination, store) as file:
        if not isinstance(file, io.RawIOBase | io.BufferedIOBase) and "b" not in _mode(file):
            yield file
            return
        text = io.TextIOWrapper(cast(Any, file), encoding="utf-8", newline="")
        try:
            yield text
        finally:
            text.detach()  # or it would close the caller's file


@contextmanager
def binary_output(destination: Destination, store: Store) -> Iterator[IO[bytes]]:
    if isinstance(destination, str | os.PathLike) and Path(destination).stem.endswith(".npz"):
        raise UsageError(f"An npz file is an archive already. Name it {Path(destination).stem}.")
    with _opened(destination, store) as file:
        if file.isatty():
            raise UsageError(
                naming("This format is binary, not for a terminal. Give {output}.", output="FILE")
            )
        file.flush()
        raw = getattr(file, "buffer", file)
        if isinstance(raw, io.TextIOBase):
            raise UsageError("This format is binary. Give a path, or a file opened with 'wb'.")
        yield raw
        raw.flush()


def _mode(file: IO[Any]) -> str:
    return str(getattr(file, "mode", ""))


@contextmanager
def _opened(destination: Destination, store: Store) -> Iterator[IO[Any]]:
    if not isinstance(destination, str | os.PathLike):
        with suppress(io.UnsupportedOperation):  # a file in memory has no number
            if os.path.samestat(os.fstat(destination.fileno()), store.path.stat()):
                raise UsageError("The output is the database itself. Name another file.")
        yield destination
        return
    path = Path(destination).expanduser()
    if path.exists() and not path.is_file():  # a pipe or a device can't be replaced
        with path.open("wb") as file:
            yield file
        return
    with replacement(path, store) as draft, xopen(draft, "wb", threads=0) as file:
        yield file


@contextmanager
def replacement(path: Path, store: Store) -> Iterator[Path]:
    """A draft with the same suffix, which takes the file's place if all goes well.

    Every file that semdb writes for the user goes through here.
    """
    refuse_to_overwrite(path, store)
    target = path.resolve()
    # Not in a temporary folder: on Windows a file keeps the permissions of where it was made.
    draft = target.with_name(f".semdb-export-{os.urandom(8).hex()}{path.suffix}")
    try:
        with ExitStack() as stack:
            draft.touch(exist_ok=False)
            stack.callback(draft.unlink, missing_ok=True)
            if target.exists():
                if not os.access(target, os.W_OK):
                    raise OSError(errno.EACCES, os.strerror(errno.EACCES))
                shutil.copymode(target, draft)
            yield draft
            draft.replace(target)
    except OSError as error:
        # Named by its own path, and not the draft's.
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def picture_file(path: FilePath, store: Store) -> AbstractContextManager[Path]:
    if Path(path).suffix.lower() not in (".png", ".svg"):
        raise UsageError(
            f"The picture is PNG or SVG, so its name must end in .png or .svg, unlike {path}."
        )
    return replacement(Path(path).expanduser(), store)
