"""Whether any grammatical sentence can be made with an English substitute."""

from semdb.substitution.rewriting.dictionary import paradigms, word_list
from semdb.substitution.rewriting.forms import ends_in_preposition
from semdb.substitution.rewriting.frame import FINITE, REFLEXIVE, Frame
from semdb.substitution.rewriting.morphology import Number, as_verb, split_at_head


def fits(frame: Frame, lemma: str, number: Number) -> bool:
    token, words = frame.token, lemma.lower().split()
    if lemma == frame.target.word.lemma:
        return True
    if frame.needs.pos == "pron":
        is_relative = frame.target.form.xpos.startswith("W")
        return (frame.needs.case == REFLEXIVE) == words[0].endswith(("self", "selves")) and not (
            is_relative and words[0] in paradigms("pronouns")
        )
    if frame.needs.pos == "verb":
        return _verb_fits(frame, lemma, words)
    # A phrase with a preposition can't stand before a noun, or after "very".
    is_phrase = len(words) > 1 and not word_list("prepositions").isdisjoint((words[0], words[-1]))
    if frame.has_label(token, "amod", "compound") and frame.heads[token] > token:
        return not is_phrase and words[0] != "not"
    if frame.needs.pos == "noun":
        return _number_fits(frame, number)
    return not (is_phrase and frame.text(token - 1) in ("as", "so", "too", "very", "how"))


def _verb_fits(frame: Frame, lemma: str, words: list[str]) -> bool:
    if frame.has_label(frame.token, "aux"):
        return False
    if words[0] in word_list("modals") and len(words) > 1:
        return frame.needs.tag in FINITE
    is_transitive = frame.children(frame.token, "obj", "aux:pass")
    if words[0] == "be" and len(words) > 1 and is_transitive:
        return ends_in_preposition(lemma) and not frame.children(frame.token, "aux:pass")
    is_template = "one's" in words or "oneself" in words
    return not is_template and as_verb(split_at_head(lemma, "verb")[1]) is not None


def _number_fits(frame: Frame, number: Number) -> bool:
    if number == (Number.PLURAL if frame.needs.tag else Number.SINGULAR):
        return True
    is_counted = frame.children(frame.token, "nummod") or frame.whole_of() in word_list("counting")
    rows = [paradigms("determiners")[frame.text(token)] for token in frame.determiners]
    return not is_counted and all(row[number] != "*" for row in rows)
