"""Ratings of word pairs: similarity, and selectional preference."""

from pathlib import Path

from semdb.cache import ModelCache
from semdb.errors import InputError
from semdb.evaluation.figures import correlation
from semdb.evaluation.ratings import RatedPair, read_pairs
from semdb.evaluation.results import Figure
from semdb.preferences.plausibility import prefer_all
from semdb.preferences.requests import PreferRequest
from semdb.preferences.results import Preference
from semdb.store.lookup import readings
from semdb.store.scope import Scope
from semdb.store.words import Entry
from semdb.words.similarity import find_pair_in

_SP10K_FILES = {"dobj": "obj", "nsubj": "nsubj", "amod": "amod"}


def evaluate_similarity(cache: ModelCache, path: Path, space_name: str) -> list[Figure]:
    space = cache.space(space_name)

    def usable(text: str, pos: str | None) -> list[Entry]:
        """Readings with a vector. Sets tag some words unlike any parser, as in "skating-n"."""
        found = [*readings(cache.store, text, pos), *readings(cache.store, text)]
        return [entry for entry in found if space.rows([entry.id])[0] >= 0]

    def score(pair: RatedPair) -> float | None:
        first, second = usable(pair.first, pair.first_pos), usable(pair.second, pair.second_pos)
        if not (first and second):
            return None
        both = (
            (first[0], second[0])
            if pair.first_pos
            else find_pair_in(Scope(space.store), space, pair.first, pair.second, None)
        )
        # These sets mean "can" and "will" as nouns.
        rows = space.rows([both[0].id or first[0].id, both[1].id or second[0].id])
        return None if rows.min() < 0 else float(space.similarities(int(rows[0]), rows[1:])[0])

    pairs = read_pairs(path)
    return [
        correlation(
            path.name,
            space_name,
            list(map(score, pairs)),
            [p.rating for p in pairs],
            range(len(pairs)),
        )
    ]


def evaluate_preferences(cache: ModelCache, path: Path) -> list[Figure]:
    """SP-10K's folder, or one of its files."""
    folder = path if path.is_dir() else path.parent
    files = {folder / f"{name}_annotation.txt": relation for name, relation in _SP10K_FILES.items()}
    chosen = {
        file: relation
        for file, relation in files.items()
        if path in (folder, file) and file.exists()
    }
    if not chosen:
        raise InputError(
            f"{path} is not, and does not hold, {', '.join(file.name for file in files)}."
        )

    def scores_of(pairs: list[RatedPair], relation: str) -> list[float | None]:
        # Asking about an unknown word would search for spellings to suggest.
        known = [p for p in pairs if all(readings(cache.store, word) for word in p[:2])]
        questions = [
            PreferRequest(p.first, relation, p.second, direction="dependents", top=0) for p in known
        ]
        answers = dict(zip(known, prefer_all(cache.preferences, questions), strict=True))
        return [a.score if isinstance(a := answers.get(p), Preference) else None for p in pairs]

    figures = []
    for file, relation in chosen.items():
        pairs = read_pairs(file)
        scores = scores_of(pairs, relation)
        figures.append(
            correlation(
                relation, "prefer", scores, [p.rating for p in pairs], [p.first for p in pairs]
            )
        )
    if len(figures) > 1:
        figures.append(
            Figure("mean", "prefer", "rho", round(sum(f.value for f in figures) / len(figures), 3))
        )
    return figures
