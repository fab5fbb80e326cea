"""Finding a word in a sentence, and its grammatical surroundings."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from semdb.corpus.cleaning import clean_paragraph, clean_word
from semdb.errors import PartOfSpeechError, TargetError
from semdb.messages import option
from semdb.parsing.parses import Parses
from semdb.parsing.triples import Triples
from semdb.parsing.words import POS_OF_UPOS, Form, Word

_UPOS_OF_POS: dict[str, str] = {pos: upos for upos, pos in POS_OF_UPOS.items()}
# Chosen by hand: a score out of 100, the tokens up to a particle, and the places in a message.
_NEAR_SPELLING, _PARTICLE_REACH, _NAMED = 60, 4, 8
_HYPHEN = "[-‐‑–]"
_VISIBLE = re.compile(r"[^\s_*]")


class Link(NamedTuple):
    """One of the target's triples."""

    relation: str
    direction: str  # what the other token is to the target
    token: int


@dataclass(frozen=True)
class Target:
    """One token of a parsed text, as the word that the user means."""

    parses: Parses
    token: int
    word: Word
    links: list[Link]

    @property
    def form(self) -> Form:
        return self.parses.form_at(self.token)

    def particle_token(self) -> int | None:
        """The "up" of "gave it up". The parser may have missed it, so it is found by spelling."""
        particle = self.word.lemma.partition(" ")[2] if self.word.pos == "verb" else ""
        following = range(self.token + 1, self.sentence_tokens().stop) if particle else ()
        return next((t for t in following if self.parses.form_at(t).text.lower() == particle), None)

    def sentence_tokens(self) -> range:
        sentence = self.parses.sentence_numbers()
        tokens = np.flatnonzero(sentence == sentence[self.token])
        return range(int(tokens[0]), int(tokens[-1]) + 1)


def links_of(triples: Triples, token: int) -> list[Link]:
    return [
        Link(triples.relations[triples.relation[i]], direction, int(other[i]))
        for direction, own, other in (
            ("dependents", triples.head, triples.dependent),
            ("heads", triples.dependent, triples.head),
        )
        for i in np.flatnonzero(own == token).tolist()
    ]


def with_target_apart(text: str, target: str, offset: int | None) -> str:
    """Spaces out "long-term" where the target can only be its "long". `find_token` ignores them."""
    word = re.escape(target.strip())
    places = [
        place
        for place in re.finditer(rf"((?<=\w){_HYPHEN})?\b({word})\b({_HYPHEN}(?=\w))?", text, re.I)
        if offset is None or offset in range(*place.span(2))
    ]
    if all(place[1] or place[3] for place in places):
        for place in reversed(places):
            pieces = text[: place.start()], *place.groups(""), text[place.end() :]
            text = " ".join(pieces)
    return text


def find_token(
    parses: Parses,
    text: str,
    target: str,
    *,
    offset: int | None,
    pos: str | None,
    lemmas_of: Callable[[str], set[str]],
) -> int:
    """The token that `target` names by form or lemma. `lemmas_of` second-guesses the parser."""
    wanted = clean_word(target).casefold()
    forms = [parses.form_at(token) for token in range(len(parses))]
    starts, spelled = _offsets(parses), "".join(parses.written())
    # A parse that came with the text has kept its entities and note marks.
    letters_before = partial(_letters_before, text, str if text == spelled else clean_paragraph)
    if offset is not None:
        if not 0 <= offset < len(text):
            raise TargetError(
                f"The offset {offset} is outside the sentence, of {len(text)} characters."
            )
        letters = letters_before(offset)
        token = bisect_right(starts, letters) - 1
        written_there = re.match(rf"{re.escape(target)}(?!\w)", text[offset:])
        # The "amp" of "&amp;" is written there, but is in no token.
        is_kept = _visible(spelled)[letters:].casefold().startswith(_visible(wanted))
        if (written_there and is_kept) or token in _matches(forms, wanted, lemmas_of):
            return token
        raise TargetError(f"{target!r} is not at offset {offset}: {forms[token].text!r} is there.")

    matches = _matches(forms, wanted, lambda _: set()) or _matches(forms, wanted, lemmas_of)
    matches = [i for i in matches if POS_OF_UPOS.get(forms[i].upos) == pos] or matches
    if len(matches) > 1:
        offsets = [
            _written_at(text, forms[i].text, starts[i], letters_before) for i in matches[:_NAMED]
        ]
        places = ", ".join(
            f"{forms[i].text!r} at {at}" for i, at in zip(matches, offsets, strict=False)
        )
        raise TargetError(
            f"{target!r} occurs {len(matches)} times in the sentence: {places}. Choose one with "
            + option("offset")
            + ".",
            parameter="offset",
            suggestions=offsets,
        )
    if not matches:
        from rapidfuzz import fuzz, process  # noqa: PLC0415 (only a mistyped word needs it)

        names = [name for form in forms for name in (form.text, form.lemma)]
        near = process.extractOne(
            wanted, names, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=_NEAR_SPELLING
        )
        hint = f"Did you mean {near[0]!r}?" if near else "Give one of its words, in any form."
        raise TargetError(f"{target!r} is not in the sentence. {hint}")
    return matches[0]


def _matches(forms: list[Form], wanted: str, lemmas_of: Callable[[str], set[str]]) -> list[int]:
    # Look for a particle among the next words: the parser often takes it for a preposition.
    verb, _, particle = wanted.partition(" ")
    texts = [form.text.casefold() for form in forms]
    found = []
    for token, form in enumerate(forms):
        own = form.text, form.lemma, (form.word() or form).lemma
        names = {name.casefold() for name in (*own, *lemmas_of(form.text))}
        if wanted in names or (
            verb in names
            and particle in (form.particle, *texts[token + 1 : token + 1 + _PARTICLE_REACH])
        ):
            found.append(token)
    return found


def word_of(form: Form, target: str, pos: str | None) -> Word:
    """The word at a token, with the user's part of speech and particle in place of the parser's."""
    particle = clean_word(target).lower().partition(" ")[2]
    if particle and " " not in form.text:
        form, pos = form._replace(particle=particle), pos or "verb"
    upos = _UPOS_OF_POS[pos] if pos else "VERB" if form.upos == "AUX" else form.upos
    word = form._replace(upos=upos, particle=form.particle if upos == "VERB" else "").word()
    if word is None:
        raise PartOfSpeechError(
            f"{form.text!r} is tagged {form.upos} here, and semdb knows only nouns, verbs,"
            " adjectives, adverbs, names and pronouns. If the tag is wrong, give "
            + option("pos")
            + ".",
            parameter="pos",
            value=pos,
        )
    return word


def retagged(parses: Parses, token: int, word: Word) -> Parses:
    """The parses with one token made into `word`."""
    lemma, _, particle = word.lemma.partition(" ") if word.pos == "verb" else (word.lemma, "", "")
    form = parses.form_at(token)._replace(
        lemma=lemma, upos=_UPOS_OF_POS[word.pos], particle=particle
    )
    index = parses.form.copy()
    index[token] = len(parses.forms)
    return replace(parses, forms=[*parses.forms, form], form=index)


def _offsets(parses: Parses) -> list[int]:
    """Where each token starts, counting only visible characters, which cleaning keeps in order."""
    widths = [len(_visible(text)) for text in parses.written()]
    return [0, *np.cumsum(widths[:-1], dtype=int).tolist()]


def _written_at(text: str, token: str, letters: int, before: Callable[[int], int]) -> int:
    """The offset of the token that follows so many visible characters."""
    visible = [match.start() for match in _VISIBLE.finditer(text)]
    # A note mark that is cut in two is not cleaned away, so the search may stop short, inside one.
    first = bisect_left(visible, letters, key=before)
    exact = (at for at in visible[first:] if text.startswith(token, at) and before(at) == letters)
    return next(exact, visible[min(first, len(visible) - 1)])


def _letters_before(text: str, clean: Callable[[str], str], offset: int) -> int:
    return len(_visible(clean(text[:offset])))


def _visible(text: str) -> str:
    """Marks of emphasis don't count, since cleaning drops them only in pairs."""
    return "".join(_VISIBLE.findall(text))
