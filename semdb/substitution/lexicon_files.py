"""Reading word relations from WordNet's database files, or from a user's table."""

from collections.abc import Iterator
from pathlib import Path

from semdb.corpus.cleaning import clean_word
from semdb.corpus.metadata import field_name
from semdb.corpus.tables.user_tables import read_rows
from semdb.errors import InputError
from semdb.messages import option
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.pretrained.wordnet import WORDNET_POS, WordNet
from semdb.progress import Progress
from semdb.store.connection import Store
from semdb.store.inputs import record_input
from semdb.store.lexicon import Relation, replace_lexicon
from semdb.substitution.registry import RELATIONS

_COLUMNS = ("word", "relation", "other")
_CONVERSE = {"hypernym": "hyponym", "hyponym": "hypernym"}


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
        advice = "To take the lexicon out, use " + option("drop") + "."
        raise InputError(f"{path} has no rows. " + advice)
    for folder in (path, path / "dict"):
        if (folder / "data.noun").exists():
            return list(_wordnet_relations(WordNet(folder)))
    raise InputError(
        f"{path} does not hold WordNet's database files, such as data.noun and index.noun."
    )


def _wordnet_relations(wordnet: WordNet) -> Iterator[Relation]:
    for pos in WORDNET_POS:
        sense_of = {
            (word, synset.offset): sense
            for word in wordnet.lemmas(pos)
            for sense, synset in enumerate(wordnet.senses(word, pos), 1)
        }
        for (word, offset), sense in sense_of.items():
            for relation, synsets in wordnet.related(wordnet.synset(pos, offset)).items():
                for other, at in ((name.lower(), s.offset) for s in synsets for name in s.lemmas):
                    if other != word and (other_sense := sense_of.get((other, at))):
                        yield Relation(word, pos, sense, relation, other, other_sense)


def _is_header(cells: list[str]) -> bool:
    return set(_COLUMNS) <= set(map(field_name, cells))


def _table_relations(path: Path) -> Iterator[Relation]:
    columns = "the columns word, relation and other, and optionally pos"
    try:
        rows = list(read_rows(path, _is_header, columns))
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None
    for place, cells in rows:
        row = {field_name(name): clean_word(cell).casefold() for name, cell in cells.items()}
        word, relation, other, pos = (row.get(name, "") for name in (*_COLUMNS, "pos"))
        if not (word and other) or relation not in RELATIONS or pos not in ("", *PARTS_OF_SPEECH):
            raise InputError(
                f"{path}, {place}: a row needs two words, a relation out of"
                f" {', '.join(RELATIONS)}, and a pos that is empty"
                f" or one of {', '.join(PARTS_OF_SPEECH)}."
            )
        yield Relation(word, pos, 1, relation, other, 1)
        yield Relation(other, pos, 1, _CONVERSE.get(relation, relation), word, 1)
