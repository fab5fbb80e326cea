"""Hands each task of `semdb eval` its data, and the models that it scores."""

from collections.abc import Iterable
from pathlib import Path

from semdb.cache import ModelCache
from semdb.errors import InputError, UsageError
from semdb.evaluation.experiment_a import evaluate_experiment_a
from semdb.evaluation.experiment_b import evaluate_experiment_b
from semdb.evaluation.rating_files import read_phrases
from semdb.evaluation.region_experiments import Experiments
from semdb.evaluation.region_paraphrases import evaluate_paraphrases
from semdb.evaluation.region_verbs import VerbData
from semdb.evaluation.requests import EvaluationRequest
from semdb.evaluation.results import Evaluation, Figure
from semdb.evaluation.substitute_files import read_labelled, read_semeval, read_swords
from semdb.evaluation.substitution import evaluate_substitution
from semdb.evaluation.word_pairs import evaluate_preferences, evaluate_similarity
from semdb.messages import command
from semdb.pretrained.wordnet import WordNet
from semdb.progress import Progress
from semdb.regions.requests import RegionRequest
from semdb.store.connection import Store
from semdb.store.spaces import stored_spaces
from semdb.substitution.requests import LabelledSentence, RankRequest

_FITTED_ON = "The shipped ranker was fitted on CoInCo's development part and LS07's trial part"
_SWORDS_NOTE = f"{_FITTED_ON}. SWORDS takes its sentences from CoInCo."


def evaluate(cache: ModelCache, request: EvaluationRequest, progress: Progress) -> Evaluation:
    task, method, space = request.task, request.method, request.space
    if not (path := Path(request.path).expanduser()).exists():
        raise InputError(f"There is no file or folder {str(path)!r}.")
    progress.stage(f"Scoring on {path.name}")
    figures: Iterable[Figure]
    notes: list[str] = []
    if task == "similarity":
        figures = evaluate_similarity(cache.space(space or "default"), path)
    elif task == "sp10k":
        figures = evaluate_preferences(cache.preferences, path)
    elif task in ("ml2008", "gs2011"):
        ratings = read_phrases(_file_in(path, "*.txt"))
        names, notes = _paper_spaces(cache.store, space, "bow", "syn")
        spaces = list(map(cache.structured, names))
        figures = evaluate_experiment_a(cache.reader, cache.ranker, spaces, ratings)
    elif task == "experiment-b":
        sentences = [sentence for part in _parts(path).values() for sentence in part]
        names, notes = _paper_spaces(cache.store, space, "bow-raw", "syn-raw")
        spaces = list(map(cache.structured, names))
        figures = evaluate_experiment_b(cache.reader, cache.ranker, spaces, sentences)
    elif task == "regions" and (path / "data.verb").exists():  # WordNet's folder
        if method or space:
            raise UsageError("The paper's experiments choose their own models and spaces.")
        figures = Experiments(VerbData(cache.store, WordNet(path)), progress).figures()
    elif task == "regions":
        kind, _, tokens = (method or "combined").partition(",")
        chosen = RegionRequest.read({"kind": kind, "tokens": tokens or None, "space": space})
        parts = _parts(path)
        figures = evaluate_paraphrases(
            cache.reader, cache.regions, chosen.settings, parts, progress
        )
    else:
        options = RankRequest.template({"method": method or None, "space": space})
        swords = task == "swords"
        parts = {"all": read_swords(_file_in(path, "*.json*"))} if swords else _parts(path)
        figures = evaluate_substitution(cache, options, parts, progress, swords=swords)
        if task != "substitutes":
            notes = [_SWORDS_NOTE if swords else f"{_FITTED_ON}, so scores on those flatter it."]
    return Evaluation(task, list(figures), notes)


def _parts(path: Path) -> dict[str, list[LabelledSentence]]:
    """LS07's folder has two parts. Anything else is one."""
    if all((path / name).exists() for name in ("lst_all.xml", "lst_test.gold", "lst_trial.gold")):
        return {
            part: read_semeval(path / f"lst_{part}.gold", path / "lst_all.xml")
            for part in ("test", "trial")
        }
    return {"all": read_labelled(_file_in(path, "*.gold"))}


def _file_in(path: Path, pattern: str) -> Path:
    files = sorted(path.glob(pattern)) if path.is_dir() else [path]
    if len(files) != 1:
        raise InputError(f"{path} holds {len(files)} files like {pattern}. Name the one to use.")
    return files[0]


def _paper_spaces(store: Store, chosen: str | None, *wanted: str) -> tuple[list[str], list[str]]:
    """The spaces to run on, and notes about the paper's that are not built."""
    if chosen:
        return [chosen], []
    stored = stored_spaces(store)
    notes: list[str] = [
        "Run " + command("build", space=name) + f" to include the paper's {name} space."
        for name in wanted
        if name not in stored
    ]
    return [*(name for name in wanted if name in stored), "default"], notes
