"""Which files can be read, and how: by the options given now, and otherwise as the last time."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.file_names import is_boilerplate
from semdb.corpus.metadata import field_name
from semdb.corpus.passages import cut_passages
from semdb.errors import InputError
from semdb.ingestion.formats import CONLLU, reader_for, treebank_extras
from semdb.ingestion.identity.matches import Matches
from semdb.ingestion.identity.repeats import is_export
from semdb.ingestion.inputs import Input
from semdb.ingestion.planning import text_digest
from semdb.ingestion.requests import IngestRequest
from semdb.ingestion.run_log import RunLog
from semdb.messages import joined, option
from semdb.store import documents, text
from semdb.store.connection import Store
from semdb.store.files import StoredFile

_RECORDS_TO_TRY = 20  # chosen by hand


def readable_files(matches: Matches, options: IngestRequest, log: RunLog) -> list[Input]:
    """In the order of reading. A new file is tried as a gone one was read, since it may be that."""
    inputs = matches.inputs
    log.progress.stage("Looking at files", len(inputs))
    for given in inputs:
        given.is_export = is_export(given)
    extras = treebank_extras([given.source for given in inputs if not given.is_export])
    gone = {
        name_key: file.options
        for file in (matches.unfound() if matches.new_files() else ())
        if file.options and not matches.is_on_disk(file)
        for name_key in _name_keys(file.name)
    }
    readable, with_text = [], set()
    # Treebanks go first, so that they and not a stray note settle a new store's language.
    for given in sorted(inputs, key=lambda g: (g.is_export, g.source.extension not in CONLLU)):
        log.progress.advance(1)
        source, root = given.source, given.place and given.place.root
        borrowed = next((gone[key] for key in _name_keys(source.name) if key in gone), None)
        if source.key in extras:
            reason = "it only accompanies a treebank; name it by itself to read it"
            log.skip(source, reason, harmless=True)
        elif given.is_export and root and root in with_text and not given.stored:
            # It would count the corpus twice, or bring back what has been deleted since.
            reason = "it is semdb's own export among text files; name it by itself to read it"
            log.skip(source, reason, harmless=True)
        elif _choose_reader(matches.store, given, options, log, borrowed if root else None):
            readable.append(given)
            if not (given.is_export or is_boilerplate(source.name)):
                with_text.add(root)
    return readable


def with_own_options(
    store: Store, inputs: Sequence[Input], new: set[Input], options: IngestRequest, log: RunLog
) -> list[Input]:
    """Once moves are known, a file that has moved gets the options it had, and a new one none."""
    plain = options.reading_after({})
    return [
        given
        for given in inputs
        if given not in new
        or (not given.stored and given.options == plain)
        or _choose_reader(store, given, options, log)
    ]


def _name_keys(name: str) -> tuple[str, str]:
    path = PurePosixPath(name)
    return path.name, f"*{path.suffix}"


def _choose_reader(
    store: Store,
    given: Input,
    options: IngestRequest,
    log: RunLog,
    borrowed: dict[str, Any] | None = None,
) -> bool:
    """A file that can't be read is reported, and is left without a digest."""
    file = given.stored
    remembered = file.options if file else borrowed
    if file and remembered is None:
        remembered = _inferred_options(store, given, file, options)
    given.options = options.reading_after(remembered or {})
    try:
        given.reader, given.digest = reader_for(given.source, given.reading), given.source.digest
    except InputError as error:
        given.reader = given.digest = None
        log.skip_failed(given.source, error)
    return given.reader is not None


def _inferred_options(
    store: Store, given: Input, file: StoredFile, options: IngestRequest
) -> dict[str, Any]:
    """Format 1 kept no options. They are those under which the file gives its stored text."""
    stored = text.documents_in_order(store, file.id)
    digests = {document.digest for document in stored}
    plain = options.reading_after({})
    found = _first_documents(given, plain)
    if not (stored and found) or _matches(found, plain, digests) == len(found):
        return {}
    # The field that held the text is the one that did not become metadata.
    kept = {f for old in stored[:_RECORDS_TO_TRY] for f, _ in documents.metadata_of(store, old.id)}
    unused = [name for name in found[0].metadata if field_name(name) not in kept]
    trials: list[dict[str, Any]] = [{}, *({"text_field": name} for name in unused)]
    if "text" in kept:  # of trials that match equally well, the first wins
        trials.reverse()
    trials += [trial | {"sentence_per_line": True} for trial in trials]
    return max(
        trials,
        key=lambda trial: _matches(_first_documents(given, trial | plain), trial | plain, digests),
    )


def _first_documents(given: Input, options: dict[str, Any]) -> list[Document]:
    reading = ReadOptions(**options)
    with suppress(InputError):
        found = islice(reader_for(given.source, reading)(given.source, reading), _RECORDS_TO_TRY)
        return [document for document in found if isinstance(document, Document)]
    return []


def _matches(found: Sequence[Document], options: dict[str, Any], digests: set[str]) -> int:
    texts = (cut_passages(document, ReadOptions(**options)) for document in found)
    return sum(text_digest(passages) in digests for passages in texts if passages)


def warn_of_other_options(inputs: Sequence[Input], options: IngestRequest, log: RunLog) -> None:
    """A new file is read by the options given now, which its neighbors may not be."""
    remembered = {
        (given.source.collection, given.source.extension): others
        for given in inputs
        if (others := {k: v for k, v in (given.options or {}).items() if k not in options.reading})
    }
    for given in inputs:
        kind = given.source.collection, given.source.extension
        if not given.stored and kind in remembered:
            written = (
                option(name, True) if value is True else option(name) + f" {value}"
                for name, value in remembered.pop(kind).items()
            )
            log.warn(
                f"Other files of {kind[0]!r} are read with "
                + joined(" ", written)
                + f", and {given.source} is new and is not. Give that again to read them all alike."
            )
