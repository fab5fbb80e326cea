"""A substitute's form, and the sentence with it in the target's place."""

from functools import lru_cache
from typing import NamedTuple

from semdb.parsing.targets import Target
from semdb.parsing.words import Form
from semdb.store import state, words
from semdb.store.connection import Store
from semdb.store.words import Entry
from semdb.substitution.rewriting.capitals import Capitals, cased_like
from semdb.substitution.rewriting.draft import Draft, Span, locate_tokens
from semdb.substitution.rewriting.fit import fits
from semdb.substitution.rewriting.forms import Inflected, english_form
from semdb.substitution.rewriting.frame import Frame, Needs
from semdb.substitution.rewriting.repairs import Repairs

_CACHED_FORMS = 100_000
# A word with this share of its uses in one spelling with capitals always has them, as "French" has.
_OWN_CAPITALS_SHARE = 0.9


class Rewritten(NamedTuple):
    """`sentence[start:stop]` is the substitute, or only the verb of a split "gave it up"."""

    form: str
    sentence: str
    start: int
    stop: int


class Rewriter:
    """Keeps its analysis of the last target, so ask about one target's candidates together."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._is_english = state.recorded_language(store) == "en"
        self._english = lru_cache(_CACHED_FORMS)(self._english_form)
        self._closest = lru_cache(_CACHED_FORMS)(self._closest_form)
        self._analysed: tuple[Frame, Capitals] | None = None
        self._located: tuple[Target, str | None, tuple[str, list[Span]]] | None = None

    def form(self, target: Target, lemma: str, entry: Entry | None) -> str:
        """The substitute as it stands in the target's place. `entry` is the corpus's word."""
        if not lemma.strip():
            return lemma
        if not self._is_english:
            return self._closest(target.form, target.word.pos, lemma, entry)
        frame, capitals = self._analyse(target)
        return capitals.of_substitute(self._english(frame.needs, lemma, entry).text, lemma)

    def rewrite(
        self, target: Target, lemma: str, entry: Entry | None, typed: str | None = None
    ) -> Rewritten:
        """`typed` is the text that was parsed, as the user gave it."""
        if not self._located or self._located[0] is not target or self._located[1] != typed:
            self._located = target, typed, locate_tokens(target, typed)
        draft, place = Draft(*self._located[2]), target.token
        form = draft.words[place] = self.form(target, lemma, entry)
        if self._is_english and lemma.strip():
            frame, capitals = self._analyse(target)
            place = Repairs(frame, draft, lemma, self._english(frame.needs, lemma, entry)).place
            capitals.restore(draft, place, lemma)
        return Rewritten(form, *draft.written(place))

    def fits_frame(self, target: Target, lemma: str) -> bool:
        """False where no grammatical sentence can be made, as with "evidence" after "three"."""
        if not self._is_english or not lemma.strip():
            return bool(lemma.strip())
        frame = self._analyse(target)[0]
        return fits(frame, lemma, self._english(frame.needs, lemma, None).number)

    def _analyse(self, target: Target) -> tuple[Frame, Capitals]:
        if self._analysed is None or self._analysed[0].target is not target:
            frame = Frame(target)
            self._analysed = frame, Capitals(frame)
        return self._analysed

    def _english_form(self, needs: Needs, lemma: str, entry: Entry | None) -> Inflected:
        seen = words.inflections(self._store, entry.id) if entry else []
        form = english_form(needs, " ".join(lemma.split()), seen)
        same = [(text, count) for text, _, _, count in seen if text.lower() == form.text]
        own = sum(count for text, count in same if text == same[0][0])
        is_usual = own > 1 and own >= _OWN_CAPITALS_SHARE * sum(count for _, count in same)
        return form._replace(text=same[0][0]) if is_usual and needs.pos != "pron" else form

    def _closest_form(self, like: Form, pos: str, lemma: str, entry: Entry | None) -> str:
        """A parser and a treebank seldom give just the same features, so take the closest form."""
        base, space, particle = lemma.partition(" ") if pos == "verb" else (lemma, "", "")
        seen = words.inflections(self._store, entry.id) if entry else []
        wanted = {like.xpos, *like.feats.split("|")} - {""}
        shared = [len(wanted & {xpos, *feats.split("|")}) for _, xpos, feats, _ in seen]
        base = seen[shared.index(max(shared))][0] if any(shared) else base
        return cased_like((base if pos == "propn" else base.lower()) + space + particle, like.text)
