"""`nlp.add_pipe("semdb")`, which gives every token `token._.substitutes`.

spaCy imports this module whenever it loads any pipeline, so the rest of semdb is imported late.
"""

import hashlib
import os
import threading
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

import semdb.parsing
import semdb.pretrained
import semdb.substitution
from semdb.errors import ModelError, TargetError, UsageError, WordError
from semdb.progress import SILENT

# A Doc holds only a key to its component, so that it can be saved or sent between processes.
_COMPONENTS: dict[str, "Substituter"] = {}


@Language.factory(
    "semdb",
    default_config={"db": None, "top": 10, "method": "default", "model": None, "encoder": None},
    assigns=["token._.substitutes"],
)
def make_component(
    nlp: Language,
    name: str,
    db: str | None,
    top: int,
    method: str,
    model: str | None,
    encoder: str | None,
) -> "Substituter":
    with semdb.open(db, read_only=True, model=model, encoder=encoder) as database:
        database.rank_many([], top=top, method=method)  # a mistake shows now, not at some token
        if encoder:
            semdb.pretrained.find_model(encoder, SILENT)
        path, language = database.path, database.language
    if language not in (None, nlp.lang) and nlp.lang != "xx":
        raise ModelError(
            f"The store's language is {language!r}, and the pipeline's is {nlp.lang!r}."
            " Use a pipeline and a store of one language."
        )
    store = {"path": str(path.resolve()), "model": model, "encoder": encoder}
    labels = sorted({str(label) for labels in nlp.pipe_labels.values() for label in labels})
    return Substituter(store, {"top": top, "method": method}, labels)


class Substituter:
    """Marks each Doc as its own. Nothing is ranked until a token is asked."""

    def __init__(self, store: dict[str, Any], options: dict[str, Any], labels: list[str]) -> None:
        self._store, self._options, self._labels = store, options, labels
        self._key = hashlib.sha256(repr([store, options, labels]).encode()).hexdigest()[:16]
        self._databases: dict[int, semdb.Database] = {}  # by process, as none survives a fork
        self._lock = threading.Lock()
        _COMPONENTS[self._key] = self
        Doc.set_extension("semdb", default=None, force=True)
        Token.set_extension("substitutes", getter=_substitutes, force=True)

    def __call__(self, doc: Doc) -> Doc:
        doc._.semdb = self._key
        return doc

    def __reduce__(self) -> tuple[Any, ...]:
        return Substituter, (self._store, self._options, self._labels)

    def substitutes(self, token: Token) -> list["semdb.substitution.Substitute"]:
        """Empty for function words. Without a language model, also for the corpus's rare words."""
        if (question := semdb.parsing.question_about(token, set(self._labels))) is None:
            return []
        sentence, target, offset = question
        with self._lock:
            if os.getpid() not in self._databases:
                self._databases[os.getpid()] = semdb.open(**self._store, read_only=True)
            database = self._databases[os.getpid()]
            try:
                ranking = database.rank(sentence, target, offset=offset, **self._options)
            except (WordError, TargetError):
                return []
        return [] if ranking.pos == "pron" else ranking.substitutes


def _substitutes(token: Token) -> list["semdb.substitution.Substitute"]:
    if token.doc._.semdb not in _COMPONENTS:
        raise UsageError("This Doc has not been through a pipeline with the semdb component.")
    return _COMPONENTS[token.doc._.semdb].substitutes(token)
