"""Capitals for the words that change."""

from semdb.substitution.rewriting.dictionary import is_listed
from semdb.substitution.rewriting.draft import Draft
from semdb.substitution.rewriting.frame import Frame


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def cased_like(text: str, model: str) -> str:
    if len(model) > 1 and model.isupper():
        return text.upper()
    return capitalized(text) if model[:1].isupper() else text


class Capitals:
    """Tells the capitals of a place in an English sentence from those of the word that is there."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        texts = {t: f.text for t, f in frame.forms.items() if any(map(str.isalnum, f.text))}
        self._first = next(iter(texts), frame.token)
        self._is_all_capitals = len(texts) > 1 and " ".join(texts.values()).isupper()
        text, word = frame.target.form.text, frame.target.word
        opens = frame.token == self._first or frame.text(frame.token - 1) in ('"', "“")
        self._plain_model = "XX" if self._is_all_capitals else "X" * (opens and text[0].isupper())
        self._model = self._plain_model if text == "I" or self._is_all_capitals else text
        # "TV" and "French" have capitals anywhere, which "television" must not copy.
        self._has_own = not text.islower() and (
            (text.isupper() and word.pos == "propn" and not is_listed(text.lower()))
            or (word.pos in ("noun", "adj") and not is_listed(frame.lemma(frame.token), word.pos))
        )

    def of_substitute(self, text: str, lemma: str) -> str:
        if self._frame.needs.needs_do and not self._is_all_capitals and lemma.split()[0] != "be":
            return text  # "do" takes the target's place, and its capital
        is_plain = self._has_own and (not lemma.islower() or is_listed(lemma.split()[-1]))
        return cased_like(text, self._plain_model if is_plain else self._model)

    def restore(self, draft: Draft, place: int, lemma: str) -> None:
        """Give capitals to the draft's changes. `place` holds the substitute."""
        frame, first = self._frame, self._first
        for token, text in draft.words.items():
            model = "XX" if self._is_all_capitals else frame.forms[token].text
            is_substitute = token == frame.token == place
            draft.words[token] = (
                self.of_substitute(text, lemma) if is_substitute else cased_like(text, model)
            )
        if self._is_all_capitals:
            for added in (draft.before, draft.after):
                added |= {token: text.upper() for token, text in added.items()}
        elif frame.forms[first].text[0].isupper() and first in draft.before:
            draft.before[first] = capitalized(draft.before[first])
            text = draft.words.get(first, draft.typed(first))
            if is_listed(text.split(" ")[0].lower()):
                draft.words[first] = text[0].lower() + text[1:]
        elif frame.forms[first].text[0].isupper() and draft.words.get(first) == "":
            kept = next(t for t in frame.tokens if t > first and draft.words.get(t) != "")
            draft.words[kept] = capitalized(draft.words.get(kept, draft.typed(kept)))
