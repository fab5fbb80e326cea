"""Telling the target, spelled or inflected another way, from a substitute for it."""

import re
from functools import lru_cache

# British and other spellings, each with what stands for it.
_VARIANTS = [
    (re.compile(pattern), plain)
    for pattern, plain in {
        r"[\W_]": "",
        r"(?<=..)our": "or",
        r"(?<=..[bgt])re$": "er",
        r"(?<=...[iy])s(?=[aei])": "z",
        r"(?<=..en)ce$": "se",
        r"(?<=..)ogue$": "og",
        r"[ao]e(?=..)": "e",
        r"(?<=...)(.)\1e?": r"\1",
        r"dge(?=m)": "dg",
        r"grey": "gray",
        r"(?<=s)k": "c",
        r"ough$": "ow",
        r"^[ei]n(?=qu)": "in",
    }.items()
]


def is_respelling(candidate: str, target: str, target_forms: set[str]) -> bool:
    """Whether the candidate is the target again: "colour", "e-mail", "ran" or "run off"."""
    candidate, target = candidate.casefold(), target.casefold()
    if " " in candidate and " " in target:  # "set off" and "set out" are two verbs
        return candidate == target
    if candidate in target_forms or candidate.split()[0] == target.split()[0]:
        return True
    return _plain(candidate) == _plain(target)


@lru_cache(100_000)
def _plain(word: str) -> str:
    for pattern, plain in _VARIANTS:
        word = pattern.sub(plain, word)
    return word
