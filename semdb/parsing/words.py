"""Token forms, and the words (a lemma and a part of speech) that they count as."""

from typing import Literal, NamedTuple

PartOfSpeech = Literal["noun", "verb", "adj", "adv", "propn", "pron"]

POS_OF_UPOS: dict[str, PartOfSpeech] = {
    "NOUN": "noun",
    "VERB": "verb",
    "ADJ": "adj",
    "ADV": "adv",
    "PROPN": "propn",
    "PRON": "pron",
}
PARTS_OF_SPEECH: tuple[str, ...] = tuple(POS_OF_UPOS.values())
PRONOUN = PARTS_OF_SPEECH.index("pron")
# What the other tokens are. They can be counted and quoted, but have no triples and no vectors.
FunctionClass = Literal["function", "number", "symbol"]

_DOTLESS_I_LANGUAGES = ("tr", "az", "crh", "gag", "tt")


def lowered(text: str, language: str | None = None) -> str:
    """`str.lower` leaves a stray dot on İ, and does not know that Turkish I is the capital of ı."""
    if language in _DOTLESS_I_LANGUAGES:
        text = text.replace("I", "ı")
    return text.replace("İ", "i").lower()


def other_cases(letter: str, language: str | None) -> set[str]:
    small = lowered(letter, language)
    if small == "i":
        return {"i", "İ"} if language in _DOTLESS_I_LANGUAGES else {"i", "İ", "I"}
    return {letter, small, small.upper(), *("σς" if small == "σ" else "")}


def function_class(lemma: str, upos: str) -> str:
    """For a token that counts as no word."""
    if upos == "NUM" or any(map(str.isdigit, lemma)):
        return "number"
    return "function" if any(map(str.isalpha, lemma)) else "symbol"


class Word(NamedTuple):
    lemma: str
    pos: str


class Form(NamedTuple):
    """Everything about a token but its place in the sentence."""

    text: str
    lemma: str
    upos: str
    xpos: str = ""
    feats: str = ""
    # The "up" of "gave it up", kept on the verb.
    particle: str = ""
    # How the token is written where that is not `text`: "zum" for the "zu" of "zu dem".
    surface: str | None = None

    @property
    def is_negation(self) -> bool:
        return self.upos == "PART" and (self.lemma == "not" or "Polarity=Neg" in self.feats)

    def word(self) -> Word | None:
        """The word that this form counts as. Function words, numbers and symbols have none."""
        pos = "adv" if self.is_negation else POS_OF_UPOS.get(self.upos)
        if pos is None or not any(map(str.isalpha, self.lemma)):
            return None
        lemma = self.lemma if pos == "propn" else lowered(self.lemma)
        return Word(f"{lemma} {self.particle}" if self.particle else lemma, pos)
