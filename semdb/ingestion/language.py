"""The language and model of a run. A store has one of each."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from semdb.corpus.cleaning import clean_characters
from semdb.corpus.documents import Document, Problem
from semdb.corpus.sources import Source
from semdb.errors import InputError, ModelError
from semdb.ingestion.requests import IngestRequest
from semdb.ingestion.run_log import FILES_TO_NAME, RunLog
from semdb.messages import option
from semdb.parsing.languages import SAMPLE_CHARACTERS, plain_language
from semdb.parsing.models import Model, choose_model
from semdb.store import state
from semdb.store.connection import Store

_FORM_COLUMN = re.compile(r"^\d+\t([^\t\n]*)\t", re.MULTILINE)
_DECLARED = re.compile(r"^# language = ([a-z]{2,3})$", re.MULTILINE)
_RECORDS_TO_SAMPLE = 200  # chosen by hand
_TOP_CHARACTERS = 20 * SAMPLE_CHARACTERS  # enough for a sample of words even from CoNLL-U
_OTHER_STORE = "start another store with " + option("path")


class RunLanguage:
    def __init__(self, store: Store, options: IngestRequest, log: RunLog) -> None:
        self._options, self._log = options, log
        self._foreign_files = 0
        recorded = state.recorded_language(store)
        if recorded and options.language not in (None, recorded):
            raise ModelError(
                f"The store's language is {recorded!r}, not {options.language!r}, and a store"
                " holds one language. Start another with " + option("path") + ".",
                parameter="language",
                value=options.language,
                suggestions=[recorded],
            )
        self.code = recorded or options.language
        self.model_used = state.recorded_model(store)  # its name and version
        if options.model:
            self.code = self.model.language

    @cached_property
    def model(self) -> Model:
        model = choose_model(self._options.model, self.model_used, self._log.progress, self.code)
        self.code = model.language
        return model

    def admit_shard(self, code: str | None, model: tuple[str, str] | None) -> None:
        """Take on another store's language and model, unless the run has different ones."""
        if code and self.code not in (None, code):
            raise InputError(
                f"its language is {code!r}, and the store's is {self.code!r}; " + _OTHER_STORE
            )
        wanted = (self.model.name, self.model.version) if self._options.model else self.model_used
        if model and wanted not in (None, model):
            raise InputError(
                f"it was parsed with {' '.join(model)}, and this store's model is"
                f" {' '.join(wanted or ())}; ingest its text instead, or start another store"
            )
        self.code, self.model_used = self.code or code, self.model_used or model

    def screened(
        self, source: Source, documents: Iterator[Document | Problem]
    ) -> Iterator[Document | Problem]:
        """The same documents, once the language of the first ones has been looked at."""
        first: list[Document | Problem] = []
        sample, parsed, declared = "", False, None
        for document in documents:
            first.append(document)
            if isinstance(document, Document):
                top, parsed = document.text[:_TOP_CHARACTERS], document.is_conllu
                declared = declared or (_DECLARED.search(top) if parsed else None)
                sample += " ".join(_FORM_COLUMN.findall(top)) + " " if parsed else f"{top} "
            if len(sample) >= SAMPLE_CHARACTERS or len(first) == _RECORDS_TO_SAMPLE:
                break
        if sample:
            expected = self.code if parsed else self.model.language
            sample = clean_characters(sample[:SAMPLE_CHARACTERS])
            found = declared[1] if declared else plain_language(sample, expected)
            self._check(source, found, expected, parsed=parsed)
        return chain(first, documents)

    def _check(
        self, source: Source, found: str | None, expected: str | None, *, parsed: bool
    ) -> None:
        if found in (None, expected):
            return
        if expected is None:
            self.code = found
            if found != "en":
                self._log.notes.append(
                    f"The store's language is taken to be {found!r}. If that is wrong, ingest"
                    " into a new store with " + option("language") + "."
                )
        elif parsed and not self._options.language:
            advice = _OTHER_STORE + ", or add it all the same with " + option("language", expected)
            fault = f"its language looks like {found!r}, and the store's is {expected!r}; "
            raise InputError(fault + advice)
        else:
            self._foreign_files += 1
            if self._foreign_files <= FILES_TO_NAME:
                advice = option("language", found) + "."
                self._log.warn(
                    f"The language of {source} looks like {found!r}, and it is being read as"
                    f" {expected!r}. Such text needs a store of its own, with " + advice
                )

    def notes(self) -> list[str]:
        note = f"In all, {self._foreign_files:,} files do not seem to be in the store's language."
        return [note] if self._foreign_files > FILES_TO_NAME else []
