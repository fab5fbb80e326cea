"""Readers for sets of human ratings, each in its own file format."""

import re
from pathlib import Path
from typing import NamedTuple

from semdb.errors import InputError
from semdb.parsing.words import PartOfSpeech

_POS: dict[str, PartOfSpeech] = {"n": "noun", "v": "verb", "a": "adj", "j": "adj", "r": "adv"}
_TAGGED = re.compile(r"(.+)-([nvj])")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


class RatedPair(NamedTuple):
    first: str
    second: str
    first_pos: str | None
    second_pos: str | None
    rating: float


class Phrase(NamedTuple):
    """A verb with its arguments, and a verb to compare it with there."""

    verb: str
    subject: str
    object: str | None
    landmark: str


class RatedPhrase(NamedTuple):
    phrase: Phrase
    rating: float  # one person's
    high: bool  # whether the landmark was chosen to fit


def pos_of_letter(letter: str) -> PartOfSpeech | None:
    return _POS.get(letter.lower())


def read_lines(path: Path, encoding: str = "utf-8-sig") -> list[str]:
    """The lines that are not blank. Public sets have stray bytes, which become U+FFFD."""
    try:
        lines = path.read_text(encoding, errors="replace").split("\n")
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}.") from None
    return [line for line in lines if line.strip()]


def wrong_format(path: Path, expected: str) -> InputError:
    return InputError(f"{path} is not in the expected format: {expected}.")


def read_pairs(path: Path) -> list[RatedPair]:
    """SimLex-999, SimVerb, MEN, WordSim-353, SP-10K: two words, perhaps a tag, and a rating."""
    pairs = []
    for number, line in enumerate(read_lines(path)):
        separator = "\t" if "\t" in line else "," if "," in line else None
        first, second, *rest = [*(field.strip() for field in line.split(separator)), "", ""]
        pos = pos_of_letter(rest[0])
        rating = rest[1] if pos else rest[0]
        if not _NUMBER.fullmatch(rating):
            if number == 0:
                continue
            raise wrong_format(path, f"two words and a rating on each line, unlike {line!r}")
        tagged = [_TAGGED.fullmatch(word) for word in (first, second)]
        if tagged[0] and tagged[1]:
            tags = _POS[tagged[0][2]], _POS[tagged[1][2]]
            pairs.append(RatedPair(tagged[0][1], tagged[1][1], *tags, float(rating)))
        else:
            pairs.append(RatedPair(first, second, pos, pos, float(rating)))
    if not pairs:
        raise wrong_format(path, "two words and a rating on each line")
    return pairs


def read_phrases(path: Path) -> list[RatedPhrase]:
    """Mitchell and Lapata (2008), or Grefenstette and Sadrzadeh (2011), which adds an object."""
    rows = [line.split() for line in read_lines(path)[1:]]
    if not rows or any(len(row) not in (6, 7) or not _NUMBER.fullmatch(row[-2]) for row in rows):
        raise wrong_format(path, "participant, verb, subject, [object,] landmark, rating, class")
    return [
        RatedPhrase(
            Phrase(verb, subject, rest[0] if rest else None, landmark),
            float(rating),
            kind.lower() == "high",
        )
        for _, verb, subject, *rest, landmark, rating, kind in rows
    ]
