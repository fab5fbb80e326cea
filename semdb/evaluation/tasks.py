"""The tasks of `semdb eval`."""

from pathlib import Path

from semdb.cache import ModelCache
from semdb.errors import InputError, UsageError
from semdb.evaluation.experiment_b import evaluate_experiment_b
from semdb.evaluation.paraphrases import evaluate_paraphrases
from semdb.evaluation.phrases import evaluate_phrases
from semdb.evaluation.region_experiments import Experiments
from semdb.evaluation.requests import EvaluationRequest
from semdb.evaluation.results import Evaluation, Figure
from semdb.evaluation.substitutes import read_labelled, read_semeval, read_swords
from semdb.evaluation.substitution import evaluate_substitution
from semdb.evaluation.verb_sets import VerbData
from semdb.evaluation.word_pairs import evaluate_preferences, evaluate_similarity
from semdb.messages import command
from semdb.pretrained.wordnet import open_wordnet
from semdb.progress import Progress
from semdb.regions.requests import RegionRequest
from semdb.store.spaces import stored_spaces
from semdb.substitution.requests import LabelledSentence, RankRequest

_FITTED_ON = "The shipped ranker was fitted on CoInCo's development part and LS07's trial part"


def evaluate(cache: ModelCache, request: EvaluationRequest, progress: Progress) -> Evaluation:
    task, method, space = request.task, request.method, request.space
    if not (path := Path(request.path).expanduser()).exists():
        raise InputError(f"There is no file or folder {str(path)!r}.")
    progress.stage(f"Scoring on {path.name}")
    if task == "similarity":
        return Evaluation(task, evaluate_similarity(cache, path, space or "default"))
    if task == "regions":
        return Evaluation(task, _region_figures(cache, path, method, space, progress))
    if task == "sp10k":
        return Evaluation(task, evaluate_preferences(cache, path))
    if task in ("ml2008", "gs2011"):
        spaces, notes = _paper_spaces(cache, space, "bow", "syn")
        return Evaluation(task, evaluate_phrases(cache, _file_in(path, "*.txt"), spaces), notes)
    if task == "experiment-b":
        spaces, notes = _paper_spaces(cache, space, "bow-raw", "syn-raw")
        sentences = [sentence for part in _parts(path).values() for sentence in part]
        return Evaluation(task, evaluate_experiment_b(cache, sentences, spaces), notes)
    options = RankRequest.template({"method": method or None, "space": space})
    if task == "swords":
        parts = {"all": read_swords(_file_in(path, "*.json*"))}
        figures = evaluate_substitution(cache, parts, options, progress, swords=True)
        return Evaluation(task, figures, [f"{_FITTED_ON}. SWORDS takes its sentences from CoInCo."])
    notes = [f"{_FITTED_ON}, so scores on those flatter it."] if task != "substitutes" else []
    return Evaluation(task, evaluate_substitution(cache, _parts(path), options, progress), notes)


def _region_figures(
    cache: ModelCache, path: Path, method: str | None, space: str | None, progress: Progress
) -> list[Figure]:
    """WordNet's folder runs the paper's experiments, and labelled sentences the paraphrase test."""
    if not (path / "data.verb").exists():
        kind, _, tokens = (method or "combined").partition(",")
        settings = RegionRequest.read(
            {"kind": kind, "tokens": tokens or None, "space": space}
        ).settings
        return evaluate_paraphrases(cache, _parts(path), settings, progress)
    if method or space:
        raise UsageError("The paper's experiments choose their own models and spaces.")
    return list(Experiments(VerbData(cache.store, open_wordnet(path)), progress).figures())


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


def _paper_spaces(
    cache: ModelCache, chosen: str | None, *wanted: str
) -> tuple[list[str], list[str]]:
    """The spaces to run on, and notes about the paper's that are not built."""
    if chosen:
        return [chosen], []
    stored = stored_spaces(cache.store)
    notes: list[str] = [
        "Run " + command("build", space=name) + f" to include the paper's {name} space."
        for name in wanted
        if name not in stored
    ]
    return [*(name for name in wanted if name in stored), "default"], notes
