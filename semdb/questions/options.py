"""What an option means, and its limits. Some names mean the same in every question."""

from typing import Any, Literal, NamedTuple

from semdb.parsing.words import FunctionClass, PartOfSpeech

AnyPos = Literal[PartOfSpeech, FunctionClass]
Direction = Literal["dependents", "heads"]


class About(NamedTuple):
    help: str
    default: Any
    limits: dict[str, Any]


def about(help: str, default: Any = None, **limits: float) -> Any:
    """Stands in the place of a field's default. The limits are msgspec's: `ge`, `gt`, `le`..."""
    return About(help, default, limits)


# For fields that have no `about` of their own, as required ones can't.
SHARED: dict[str, About] = {
    **dict.fromkeys(("word", "a", "b"), about("A word, in any case or form.")),
    "pos": about("The word's part of speech."),
    "sentence": about("A sentence, in quotes."),
    "target": about("One of its words, in any form."),
    "offset": about("The target's character position, from 0.", ge=0),
    "where": about("Only documents like this, as in 'year>=1900 and genre=fiction'."),
    "against": about("The second subcorpus. By default, the rest."),
    "space": about("The space whose vectors answer."),
    "threshold": about("θ of selpref-cut.", ge=0),
    "power": about("n of selpref-pow.", gt=0),
    "top": about("How many results to give.", ge=0),
    "examples": about("How many sentences to show for each.", ge=0),
    "words": about("One word, or a few."),
    "prefix": about("What has been typed so far."),
    "relation": about("A relation, such as obj or obl:with."),
    "task": about("A benchmark's format, or a paper's experiment."),
    "path": about("The benchmark's file or folder."),
    "output": about("A path or an open file."),
}
