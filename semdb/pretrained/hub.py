"""Finding a masked language model: in a folder, in the user's cache, or on Hugging Face."""

import hashlib
import os
import re
from pathlib import Path
from typing import NamedTuple

import semdb.pretrained
from semdb.errors import DownloadError, ModelError
from semdb.pretrained.cache import Checksum, cached_folder
from semdb.progress import Progress

DEFAULT_MODEL = "FacebookAI/roberta-base"

_FILES = _CONFIG, _TOKENIZER, _WEIGHTS = "config.json", "tokenizer.json", "model.safetensors"
_LAYOUT = 1  # of a converted model's folder; a new one makes models be converted again


class _Pin(NamedTuple):
    revision: str
    weights: Checksum


_PINS = {
    DEFAULT_MODEL: _Pin(
        "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        Checksum(498_818_054, "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81"),
    ),
    "FacebookAI/xlm-roberta-base": _Pin(
        "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        Checksum(1_115_567_652, "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb"),
    ),
}


class ModelFiles(NamedTuple):
    name: str  # with the revision, for a model from the hub
    folder: Path  # converted


def find_model(name: str, progress: Progress) -> ModelFiles:
    """`name` is a folder, or OWNER/MODEL with an optional @REVISION."""
    if Path(name).is_dir():
        return _from_folder(Path(name), progress)
    if not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?(@\w[\w.-]*)?", name, re.ASCII):
        message = (
            f"There is no folder {name!r}, and it is no name of a model, as {DEFAULT_MODEL} is."
        )
        raise ModelError(message, parameter="encoder", value=name)
    repository, _, asked = name.partition("@")
    pin = None if asked else _PINS.get(repository)
    revision = pin.revision if pin else asked or "main"
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")

    def fetch(scratch: Path) -> Path:
        with progress.interlude(f"Fetching {repository}", pin and pin.weights.size):
            for file in _FILES:
                url = f"{hub}/{repository}/resolve/{revision}/{file}"
                checksum = pin.weights if pin and file == _WEIGHTS else None
                semdb.pretrained.fetch_file(url, scratch / file, checksum, progress)
                if file == _CONFIG:
                    semdb.pretrained.read_config(name, scratch / file)
        return _converted(name, scratch, scratch, progress)

    try:
        folder = cached_folder(f"{repository.replace('/', '--')}-{revision}-{_LAYOUT}", fetch)
    except DownloadError as error:
        raise DownloadError(f"Could not fetch {repository} from Hugging Face: {error}.") from error
    return ModelFiles(f"{repository}@{revision}", folder)


def _from_folder(source: Path, progress: Progress) -> ModelFiles:
    if missing := [file for file in _FILES if not (source / file).is_file()]:
        raise ModelError(
            f"The folder {source} lacks {', '.join(missing)}, which a masked language model has.",
            parameter="encoder",
            value=str(source),
        )
    # Its files are too large to hash at every start.
    stamps = [(s.st_size, s.st_mtime_ns) for file in _FILES for s in [(source / file).stat()]]
    key = hashlib.sha256(repr([source.resolve(), stamps]).encode()).hexdigest()[:16]
    name = source.resolve().name
    made = cached_folder(f"folder-{key}-{_LAYOUT}", lambda s: _converted(name, source, s, progress))
    return ModelFiles(name, made)


def _converted(name: str, source: Path, scratch: Path, progress: Progress) -> Path:
    with progress.interlude(f"Preparing {name}"):
        semdb.pretrained.convert(name, source, scratch / "converted")
    return scratch / "converted"
