"""The changes that an English substitute makes to the words around it."""

from semdb.parsing.parses import NO_TOKEN
from semdb.substitution.rewriting.dictionary import paradigms, word_list
from semdb.substitution.rewriting.draft import Draft
from semdb.substitution.rewriting.forms import Inflected, ends_in_preposition, is_separable
from semdb.substitution.rewriting.frame import FINITE, Frame
from semdb.substitution.rewriting.morphology import (
    Number,
    can_be_bare,
    finite,
    fixed_number,
    indefinite_article,
    needs_determiner,
    person_of,
    split_at_head,
)

_CONTRACTED = {"am": "'m", "is": "'s", "are": "'re", "has": "'s", "have": "'ve", "not": "n't"}
_UNCONTRACTED = {short: word for word, short in _CONTRACTED.items()}
_UNCONTRACTED |= {"ca": "can", "wo": "will", "sha": "shall"}
_ARTICLES = ("a", "an", "the")


class Repairs:
    """Puts a substitute into a draft. `place` is the token that holds it afterwards."""

    def __init__(self, frame: Frame, draft: Draft, lemma: str, form: Inflected) -> None:
        self._frame, self._draft, self._lemma, self._form = frame, draft, lemma, form
        self.place = frame.token
        draft.words[frame.token] = form.text
        if frame.needs.pos == "verb":
            self._place_particle()
            self._support_with_do()
        elif frame.needs.pos == "noun":
            self._agree_with_noun()
        elif frame.needs.pos == "pron":
            self._agree_verbs(person_of(lemma, plural=False))
        elif frame.degree_word != NO_TOKEN and form.has_suffix:
            self._drop_degree_word()
        self._drop_repeats()
        self._mend_contractions()
        self._mend_articles()

    def _place_particle(self) -> None:
        frame, draft, verb = self._frame, self._draft, self._frame.token
        head, _, rest = self._form.text.partition(" ")
        particle, objects = frame.target.particle_token(), frame.children(verb, "obj")
        if particle is not None:
            draft.words[particle] = ""
        follower = verb + 1 + (particle == verb + 1)
        is_pronoun = frame.text(follower) in paradigms("pronouns") and follower in objects
        if is_separable(self._lemma):
            if particle is not None and particle > verb + 1:
                draft.words |= {verb: head, particle: rest}
            elif is_pronoun:
                last = follower + (frame.text(follower + 1) in ("all", "both"))
                draft.words[verb], draft.after[last] = head, f" {rest}"

    def _support_with_do(self) -> None:
        frame, draft, needs = self._frame, self._draft, self._frame.needs
        head, _, rest = draft.words[frame.token].partition(" ")
        is_be = self._lemma.split()[0] == "be"
        if is_be and needs.be_for_do:
            self.place = frame.supporting_do()
            draft.words |= {self.place: head, frame.token: rest}
        elif needs.needs_do and not is_be:
            self.place = frame.after_do()
            draft.after[self.place] = f" {draft.words[frame.token]}"
            draft.words[frame.token] = finite("do", needs.tag, needs.person)

    def _agree_with_noun(self) -> None:
        frame, draft, noun, number = self._frame, self._draft, self._frame.token, self._form.number
        if frame.has_label(noun, "compound"):
            return
        was_plural = bool(frame.needs.tag)
        for token in frame.determiners:
            new = paradigms("determiners")[frame.text(token)][number]
            # The "a" of "a knowledge of" and of "a little money" does not mark a count noun.
            stays = number == Number.MASS and fixed_number(frame.target.word.lemma) == number
            stays |= token + 1 in frame.determiners and frame.text(token + 1) == "little"
            if new != "*" and not stays and (number != Number.SINGULAR or was_plural):
                draft.words[token] = new.strip("-")
        if was_plural != (number == Number.PLURAL):
            self._agree_verbs("it" if was_plural else "they")
        head = split_at_head(self._lemma, "noun")[1]
        if number == Number.SINGULAR and needs_determiner(head) and self._is_bare_mass_noun():
            modifiers = frame.children(noun, "amod", "compound")
            first = min([noun, *(frame.phrase(t)[0] for t in modifiers)])
            draft.before[first] = indefinite_article(self._now(first)) + " "

    def _is_bare_mass_noun(self) -> bool:
        frame, noun = self._frame, self._frame.token
        partner = frame.heads[noun] if frame.has_label(noun, "conj") else noun
        own = frame.target.word.lemma
        is_mass = can_be_bare(own) or (frame.has_label(noun, "obj") and own != self._lemma)
        return is_mass and not (
            any(frame.children(t, "det", "nmod:poss", "nummod") for t in (noun, partner))
            or frame.whole_of() in word_list("kinds")
            or self._lemma.split()[0] in _ARTICLES
            or (frame.has_label(noun, "root") and not frame.children(noun, "cop"))
        )

    def _agree_verbs(self, person: str) -> None:
        frame = self._frame
        if frame.is_coordinated(frame.token):
            return
        for verb in frame.tokens:
            if frame.forms[verb].upos in ("VERB", "AUX") and frame.subject(verb) == frame.token:
                tag, lemma = frame.verb_tag(verb), frame.lemma(verb)
                can_change = tag in FINITE and (tag != "VBD" or lemma == "be")
                if can_change and frame.person(verb) != person:
                    self._draft.words[verb] = finite(lemma, tag, person)

    def _drop_degree_word(self) -> None:
        frame = self._frame
        self._draft.words[frame.degree_word] = ""
        for other in frame.children(frame.token, "conj"):
            if frame.forms[other].xpos in ("JJ", "RB") and not frame.children(
                other, "advmod", "cop"
            ):
                self._draft.before[other] = frame.text(frame.degree_word) + " "

    def _drop_repeats(self) -> None:
        """Avoid "a a lot", "police police officer" and "relied on on"."""
        frame, draft, token = self._frame, self._draft, self._frame.token
        first, *rest = draft.words[token].lower().split() or [""]
        before, after = frame.text(token - 1), frame.text(token + 1)
        if rest and (first == before or (first in _ARTICLES and before in _ARTICLES)):
            draft.words[token - 1] = ""
        # "Talked about it" becomes "referred to it", but in a passive the object has gone before.
        has_object = frame.children(token, "obj", "aux:pass") or frame.has_label(token, "acl")
        is_replaced = ends_in_preposition(self._lemma) and frame.has_label(token + 1, "case")
        if rest and (rest[-1] == after or (is_replaced and not has_object)):
            draft.words[token + 1] = ""

    def _mend_contractions(self) -> None:
        frame, draft = self._frame, self._draft
        for token in sorted({t + step for t in draft.words for step in (0, 1)}):
            old = frame.text(token)
            if not (old.startswith(("'", "n't")) and draft.is_joined(token)):
                continue
            host, new = self._now(token - 1).lower(), self._now(token).lower()
            apostrophe = "’" if "’" in draft.typed(token) else "'"
            if frame.has_label(token, "case"):
                was_plural = frame.is_plural(token - 1)
                is_bare = host.endswith("s") and self._form.number == Number.PLURAL
                if is_bare != (old == "'") and (is_bare or was_plural or not host.endswith("s")):
                    draft.words[token] = apostrophe + "s" * (not is_bare)
            elif token in draft.words:
                is_same = old == _CONTRACTED.get(new) and token - 1 not in draft.words
                can_contract = is_same or host in paradigms("pronouns")
                short = _CONTRACTED.get(new) if can_contract else None
                draft.words[token] = short.replace("'", apostrophe) if short else draft.words[token]
                if not short:
                    draft.before[token] = " "
                    if host in _UNCONTRACTED:
                        draft.words[token - 1] = _UNCONTRACTED[host]
            elif host == "am" or (old in ("'re", "'ve") and host not in paradigms("pronouns")):
                draft.words[token], draft.before[token] = _UNCONTRACTED.get(old, old), " "

    def _mend_articles(self) -> None:
        frame, draft = self._frame, self._draft
        words = [t for t in frame.tokens if frame.forms[t].upos != "PUNCT"]
        for place, token in enumerate(words):
            if self._now(token).lower() in ("a", "an") and frame.forms[token].upos == "DET":
                following = next((t for t in words[place + 1 :] if self._now(t)), None)
                if following is not None and words[place + 1] in draft.words:
                    draft.words[token] = indefinite_article(self._now(following))

    def _now(self, token: int) -> str:
        return self._draft.words.get(token, self._frame.forms[token].text)
