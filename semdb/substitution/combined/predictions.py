"""What the language model expects in a target's place.

It reads the sentence twice. In "the color ran (or _) in the wash" it knows what the target means,
and in "the color _ in the wash" it says what fits there, whatever the target meant.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats
from semdb.parsing.targets import Target
from semdb.pretrained.language_model import LanguageModel, Pieces

# The places whose expectations are read: after "or", at the target itself, and in the blank.
PLACES = BESIDE, ITSELF, BLANK = range(3)

# On each side. Twice as many did no better on LS07's trial part and CoInCo.
_CONTEXT_PIECES = 14
_TARGET_PIECES = 12
_OR = {"en": "or", "de": "oder", "fr": "ou", "es": "o", "it": "o", "pt": "ou", "nl": "of"}


class Prediction(NamedTuple):
    model: LanguageModel
    expectations: Floats  # a row for each of PLACES
    # For the model's whole words: a row of log probabilities, and the cosine to the target.
    word_scores: Floats
    cosines: Floats
    log_total: Floats  # what makes a logit a log probability, for each place

    def scores(self, pieces: Sequence[int]) -> Floats:
        return self.model.piece_logits(pieces, self.expectations) - self.log_total


def predict(model: LanguageModel, targets: Sequence[Target], language: str) -> Iterator[Prediction]:
    # A slash says much the same in any language.
    opening = model.pieces(f" ({_OR[language]}" if language in _OR else " (/")
    texts, places = [], []
    for target in targets:
        before, own, after = _pieces_around(model, target, language)
        texts.append((*before, *own, *opening, model.mask, *model.pieces(")"), *after))
        texts.append((*before, model.mask, *after))
        places.append((len(before) + len(own) + len(opening), len(before)))
    encoded = model.encode(texts)
    for target, (beside, start), shown, blank in zip(
        targets, places, encoded, encoded, strict=True
    ):
        expectations = model.expectations(np.array([shown[beside], shown[start], blank[start]]))
        lemma = target.word.lemma
        logits, cosines = model.score_words(
            expectations, model.embedding(lemma), lower_case=is_lower_case(target, language)
        )
        highest = logits.max(axis=0)
        log_total = highest + np.log(np.exp(logits - highest).sum(axis=0))
        yield Prediction(model, expectations, logits - log_total, cosines, log_total)


def is_lower_case(target: Target, language: str) -> bool:
    """Whether the target's substitutes are in lower case, but for starting a sentence."""
    return target.word.pos != "propn" and (language, target.word.pos) != ("de", "noun")


def _pieces_around(
    model: LanguageModel, target: Target, language: str
) -> tuple[Pieces, Pieces, Pieces]:
    """In the target's sentence: those before it, its own with its particle's, and those after."""
    sentence = target.sentence_tokens()
    written, token, particle = target.parses.written(), target.token, target.particle_token()
    own = f"{target.form.text} {'' if particle is None else written[particle]}".strip()
    left = "".join(written[max(token - _CONTEXT_PIECES, sentence.start) : token]).rstrip()
    following = range(token + 1, min(token + 1 + _CONTEXT_PIECES, sentence.stop))
    space = " " * written[token if particle != token + 1 else token + 1].endswith(" ")
    right = space + "".join(written[index] for index in following if index != particle)
    if is_lower_case(target, language):
        # After an ellipsis even a first word is expected in lower case.
        own, left = own.lower(), left if any(map(str.isalnum, left)) else "..."
    return (
        (model.start, *model.pieces(left)[-_CONTEXT_PIECES:]),
        model.pieces(f" {own}")[:_TARGET_PIECES],
        (*model.pieces(right.rstrip())[:_CONTEXT_PIECES], model.end),
    )
