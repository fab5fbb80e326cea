"""Opening a folder of WordNet's database files, with NLTK."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from semdb.errors import InputError, missing_extra

WORDNET_POS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# NLTK insists on these files, which some editions lack. No relation depends on them.
_STAND_INS = {
    "lexnames": "".join(f"{number} unnamed 0\n" for number in range(100)),
    **{f"{pos}.exc": "" for pos in WORDNET_POS.values()},
}


def open_wordnet(folder: Path) -> Any:
    try:
        import nltk.data  # noqa: PLC0415 (an optional extra)
        from nltk.corpus.reader import wordnet  # noqa: PLC0415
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
    with damage_reported(folder):
        return Reader(str(folder.resolve()), None)


@contextmanager
def damage_reported(folder: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # NLTK meets damaged files with errors of every class
        raise InputError(f"The WordNet files in {folder} can't be read: {error}") from None
