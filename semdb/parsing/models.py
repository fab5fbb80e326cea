"""Finding a spaCy model on this machine, or fetching it once into the user's cache."""

import importlib.util
import json
import os
from dataclasses import dataclass
from pathlib import Path

import semdb.pretrained
from semdb.errors import DownloadError, ModelError
from semdb.messages import naming, option
from semdb.pretrained.cache import CondaPackage, cached_folder
from semdb.progress import SILENT, Progress

_DEFAULT_MODELS = {"en": "en_core_web_sm", "de": "de_core_news_sm"}
_MODEL = option("model")

_VERSION = "3.8.0"
_ON_CONDA_FORGE = {
    "en_core_web_sm": CondaPackage(
        "spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
        12_733_133,
        "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    ),
    "de_core_news_sm": CondaPackage(
        "spacy-model-de_core_news_sm-3.8.0-pyhd8ed1ab_0.conda",
        14_094_503,
        "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc",
    ),
}


@dataclass(frozen=True)
class Model:
    """A spaCy pipeline on disk, described without importing spaCy."""

    name: str
    version: str
    language: str
    folder: Path


def choose_model(
    given: str | None,
    recorded: tuple[str, str] | None = None,
    progress: Progress = SILENT,
    language: str | None = None,
) -> Model:
    """The model that the user gave, else the store's (name, version), else the language's own."""
    given = given or os.environ.get("SEMDB_MODEL")
    # A store may be someone else's, so the name in it is never taken as a path or an import.
    parsed_with = f"This store was parsed with {' '.join(recorded or ())}"
    if not given and recorded and recorded[0] not in _ON_CONDA_FORGE:
        raise ModelError(f"{parsed_with}. Give that model with " + _MODEL + " or $SEMDB_MODEL.")
    name = given or (recorded[0] if recorded else _DEFAULT_MODELS.get(language or "en"))
    if name is None:
        raise ModelError(
            f"semdb has no model of its own for the language {language!r}. Give a spaCy model"
            " with " + _MODEL + ", or give text that is already parsed, as CoNLL-U."
        )
    model = _find(name, progress)
    if language not in (None, model.language):
        fault = f"The store's language is {language!r}, and {model.name} parses {model.language!r}."
        advice = f" Give a model for {language!r} with " + _MODEL
    elif recorded and (model.name, model.version) != recorded:
        fault = f"{parsed_with}, not {model.name} {model.version}."
        advice = " Give that model with " + _MODEL
    else:
        return model
    advice += naming(", or start another store with {path}.")
    raise ModelError(fault + advice, parameter="model", value=given)


def _find(name: str, progress: Progress) -> Model:
    if not name.isidentifier() or (name not in _ON_CONDA_FORGE and Path(name).is_dir()):
        return _describe(Path(name).expanduser())
    if (installed := importlib.util.find_spec(name)) and installed.origin:
        return _describe(Path(installed.origin).parent)
    if name not in _ON_CONDA_FORGE:
        message = f"The spaCy model {name!r} is not installed. Run `python -m spacy download"
        message += f" {name}`, or give " + _MODEL + " its folder. These come by themselves: "
        message += f"{', '.join(_ON_CONDA_FORGE)}."
        raise ModelError(message, parameter="model", value=name, suggestions=_ON_CONDA_FORGE)
    versioned = f"{name}-{_VERSION}"

    def fetch(scratch: Path) -> Path:
        with progress.interlude(f"Fetching {name}", _ON_CONDA_FORGE[name].size):
            files = semdb.pretrained.fetch_package(_ON_CONDA_FORGE[name], scratch, progress)
        return files / "site-packages" / name / versioned

    try:
        return _describe(cached_folder(versioned, fetch))
    except DownloadError as error:
        raise DownloadError(
            f"Could not fetch {name} from conda-forge: {error}. Try again, or install it yourself"
            f" (`python -m spacy download {name}`)."
        ) from error


def _describe(folder: Path) -> Model:
    # A model's Python package keeps the pipeline one folder down.
    for config in (folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))):
        if config.exists() and (meta_file := config.with_name("meta.json")).exists():
            try:
                meta = json.loads(meta_file.read_bytes())
                name = f"{meta['lang']}_{meta['name']}"
                return Model(name, meta["version"], meta["lang"], config.parent.resolve())
            except (ValueError, KeyError, TypeError):
                raise ModelError(f"{meta_file} does not describe a spaCy model.") from None
    raise ModelError(f"{folder} is not a spaCy model: it has no config.cfg and meta.json.")
