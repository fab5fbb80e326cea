"""Reading word relations from WordNet's database files, or from a user's table."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from semdb.corpus.cleaning import clean_word
from semdb.corpus.metadata import field_name
from semdb.corpus.tables.user_tables import read_rows
from semdb.errors import InputError, missing_extra
from semdb.messages import option
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.progress import Progress
from semdb.store.connection import Store
from semdb.store.inputs import record_input
from semdb.store.lexicon import Relation, replace_lexicon
from semdb.substitution.lexicon_links import RELATIONS

_CONVERSE = {"hypernym": "hyponym", "hyponym": "hypernym"}
_WORDNET_POS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# NLTK insists on these files, which some editions lack. No relation depends on them.
_STAND_INS = {
    "lexnames": "".join(f"{number} unnamed 0\n" for number in range(100)),
    **{f"{pos}.exc": "" for pos in _WORDNET_POS.values()},
}


def load_lexicon(store: Store, path: Path | None, progress: Progress) -> int:
    """Returns the number of relations that the store then has."""
    if path is None:
        return replace_lexicon(store, [])
    progress.stage("Reading the lexicon")
    relations = read_lexicon(path)
    record_input(store, path)
    return replace_lexicon(store, relations)


def read_lexicon(path: Path) -> list[Relation]:
    if not path.exists():
        raise InputError(f"There is no file or folder {str(path)!r}.")
    if not path.is_dir():
        if relations := list(_table_relations(path)):
            return relations
        raise InputError(
            f"{path} has no rows. To take the lexicon out, use " + option("drop") + "."
        )
    for folder in (path, path / "dict"):
        if (folder / "data.noun").exists():
            wordnet = open_wordnet(folder)
            with _damage_reported(folder):
                return list(_wordnet_relations(wordnet))
    raise InputError(
        f"{path} does not hold WordNet's database files, such as data.noun and index.noun."
    )


def open_wordnet(folder: Path) -> Any:
    try:
        import nltk.data
        from nltk.corpus.reader import wordnet
    except ImportError:
        raise missing_extra("Reading WordNet", "wordnet") from None

    class Reader(wordnet.WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            """NLTK would load its own copy of WordNet here, to map other languages onto."""

        def open(self, file: str) -> Any:
            if file in _STAND_INS and not (folder / file).exists():
                return io.StringIO(_STAND_INS[file])
            return super().open(file)

    nltk.data.path.append(str(folder.resolve()))  # NLTK reads only below its data paths
    with _damage_reported(folder):
        return Reader(str(folder.resolve()), None)


@contextmanager
def _damage_reported(folder: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # NLTK meets damaged files with errors of every class
        raise InputError(f"The WordNet files in {folder} can't be read: {error}") from None


def _wordnet_relations(wordnet: Any) -> Iterator[Relation]:
    for letter, pos in _WORDNET_POS.items():
        senses = {
            name: [lemma.synset() for lemma in wordnet.lemmas(name, letter)]
            for name in wordnet.all_lemma_names(letter)
        }
        number = {
            (name, s): n for name, synsets in senses.items() for n, s in enumerate(synsets, 1)
        }
        for (name, synset), sense in number.items():
            for relation, others in _linked_synsets(synset).items():
                for other_synset in others:
                    for other in map(str.lower, other_synset.lemma_names()):
                        if other != name and (other, other_synset) in number:
                            spaced = name.replace("_", " "), other.replace("_", " ")
                            yield Relation(
                                spaced[0],
                                pos,
                                sense,
                                relation,
                                spaced[1],
                                number[other, other_synset],
                            )


def _linked_synsets(synset: Any) -> dict[str, list[Any]]:
    similar = synset.similar_tos()
    # An adjective such as "dim" has opposites only through the head of its cluster.
    heads = similar if synset.pos() == "s" else [synset]
    opposites = [
        antonym.synset()
        for head in heads
        for lemma in head.lemmas()
        for antonym in lemma.antonyms()
    ]
    return {
        "synonym": [synset],
        "similar": similar,
        "related": synset.also_sees() + synset.verb_groups(),
        "hypernym": synset.hypernyms(),
        "hyponym": synset.hyponyms(),
        "antonym": opposites,
    }


def _is_header(cells: list[str]) -> bool:
    return {"word", "relation", "other"} <= set(map(field_name, cells))


def _table_relations(path: Path) -> Iterator[Relation]:
    columns = "the columns word, relation and other, and optionally pos"
    try:
        rows = list(read_rows(path, _is_header, columns))
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None
    for place, cells in rows:
        row = {field_name(name): clean_word(cell).casefold() for name, cell in cells.items()}
        word, relation, other, pos = (
            row.get(name, "") for name in ("word", "relation", "other", "pos")
        )
        if not (word and other) or relation not in RELATIONS or pos not in ("", *PARTS_OF_SPEECH):
            raise InputError(
                f"{path}, {place}: a row needs two words, a relation out of"
                f" {', '.join(RELATIONS)}, and a pos that is empty"
                f" or one of {', '.join(PARTS_OF_SPEECH)}."
            )
        yield Relation(word, pos, 1, relation, other, 1)
        yield Relation(other, pos, 1, _CONVERSE.get(relation, relation), word, 1)
