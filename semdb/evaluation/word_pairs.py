"""Scoring on rated pairs of words: their similarity, and selectional preference."""

from pathlib import Path

from semdb.errors import InputError
from semdb.evaluation.figures import Run
from semdb.evaluation.rating_files import RatedPair, read_pairs
from semdb.evaluation.results import Figure
from semdb.preferences.plausibility import prefer_all
from semdb.preferences.requests import PreferRequest
from semdb.preferences.results import Preference
from semdb.preferences.table import Preferences
from semdb.spaces.space import Space
from semdb.store.lookup import readings
from semdb.store.scope import Scope
from semdb.store.words import Entry
from semdb.words.similarity import find_pair_in

_SP10K_FILES = {
    "dobj_annotation.txt": "obj",
    "nsubj_annotation.txt": "nsubj",
    "amod_annotation.txt": "amod",
}


def evaluate_similarity(space: Space, path: Path) -> list[Figure]:
    def usable(text: str, pos: str | None) -> list[Entry]:
        """Readings with a vector. Sets tag some words unlike any parser, as in "skating-n"."""
        found = [*readings(space.store, text, pos), *readings(space.store, text)]
        return list(filter(space.has, found))

    def score(pair: RatedPair) -> float | None:
        first, second = usable(pair.first, pair.first_pos), usable(pair.second, pair.second_pos)
        if not (first and second):
            return None
        a, b = first[0], second[0]
        if not pair.first_pos:
            a, b = find_pair_in(Scope(space.store), space, pair.first, pair.second, None)
        # These sets mean "can" and "will" as nouns.
        rows = space.rows([a.id or first[0].id, b.id or second[0].id])
        return None if rows.min() < 0 else float(space.similarities(int(rows[0]), rows[1:])[0])

    pairs = read_pairs(path)
    run, ratings = Run(path.name, space.stored.name), [pair.rating for pair in pairs]
    return [run.correlation(list(map(score, pairs)), ratings, range(len(pairs)))]


def evaluate_preferences(preferences: Preferences, path: Path) -> list[Figure]:
    """SP-10K's folder, or one of its files."""
    folder, figures = path if path.is_dir() else path.parent, []
    for name, relation in _SP10K_FILES.items():
        if path in (folder, folder / name) and (folder / name).exists():
            figures.append(_preference_figure(preferences, read_pairs(folder / name), relation))
    if not figures:
        raise InputError(f"{path} is not, and does not hold, {', '.join(_SP10K_FILES)}.")
    if len(figures) > 1:
        mean = sum(figure.value for figure in figures) / len(figures)
        figures.append(Run("mean", "prefer").figure("rho", mean, digits=3))
    return figures


def _preference_figure(preferences: Preferences, pairs: list[RatedPair], relation: str) -> Figure:
    store = preferences.space.store
    # Asking about an unknown word would search for spellings to suggest.
    known = [p for p in pairs if readings(store, p.first) and readings(store, p.second)]
    questions = [
        PreferRequest(p.first, relation, p.second, direction="dependents", top=0) for p in known
    ]
    answers = dict(zip(known, prefer_all(preferences, questions), strict=True))
    scores = [a.score if isinstance(a := answers.get(p), Preference) else None for p in pairs]
    ratings, heads = [pair.rating for pair in pairs], [pair.first for pair in pairs]
    return Run(relation, "prefer").correlation(scores, ratings, heads)
