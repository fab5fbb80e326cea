"""Telling when text is plainly not in the language that it should be in."""

import importlib
import re

import chardet

# Chosen by hand. The shares are of words: in another script, and among a language's stop words.
SAMPLE_CHARACTERS, _MIN_DISTINCT_WORDS = 3000, 25
_SCRIPT_SHARE, _STOP_WORD_SHARE = 0.8, 0.2
_WORD = re.compile(r"[^\W\d_]+")


def plain_language(sample: str, expected: str | None) -> str | None:
    """The sample's language, or None if it is too short or too odd to be sure of.

    A guess from letters alone calls any list of names Finnish or Welsh. So a guess other than the
    expected one must be borne out by that language's function words, or by another script.
    """
    sample = sample[:SAMPLE_CHARACTERS]
    words = _WORD.findall(sample.lower())
    if len(set(words)) < _MIN_DISTINCT_WORDS:
        return None
    guess = chardet.detect(sample.encode())["language"]
    expected = expected or "en"
    if guess is None or guess == expected:
        return guess
    for_guess, for_expected = (_stop_word_share(words, code) for code in (guess, expected))
    not_latin = sum(word[0] > "\u0250" for word in words)
    other_script = expected == "en" and not_latin > _SCRIPT_SHARE * len(words)
    return guess if other_script or for_guess > max(_STOP_WORD_SHARE, 2 * for_expected) else None


def _stop_word_share(words: list[str], language: str) -> float:
    # The code may come from someone else's store, so it must not name any other module.
    if not is_language_code(language):
        return 0
    try:
        stop_words = importlib.import_module(f"spacy.lang.{language}.stop_words").STOP_WORDS
    except ImportError:
        return 0
    return sum(word in stop_words for word in words) / len(words)


def is_language_code(text: str) -> bool:
    return bool(re.fullmatch("[a-z]{2,3}", text))
