"""Token forms, and the words (a lemma and a part of speech) that they count as."""

from typing import NamedTuple

POS_OF_UPOS = {
    "NOUN": "noun",
    "VERB": "verb",
    "ADJ": "adj",
    "ADV": "adv",
    "PROPN": "propn",
    "PRON": "pron",
}
PARTS_OF_SPEECH = tuple(POS_OF_UPOS.values())
PRONOUN = PARTS_OF_SPEECH.index("pron")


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
        lemma = self.lemma if pos == "propn" else self.lemma.lower()
        return Word(f"{lemma} {self.particle}" if self.particle else lemma, pos)
