"""A substitute in the form that the sentence needs."""

from semdb.parsing.words import Form
from semdb.store import words
from semdb.store.connection import Store
from semdb.store.words import Entry

# The Penn tags of inflected forms, each with the ending that suggests it. The first match counts.
_ENGLISH_ENDINGS = {
    "noun": {"NNS": ""},
    "verb": {"VBZ": "s", "VBG": "ing", "VBD": "", "VBN": ""},
    "adj": {"JJR": "er", "JJS": "est"},
    "adv": {"RBR": "er", "RBS": "est"},
}
# Fewer occurrences of a form under a tag may all be the tagger's errors. Chosen by hand.
_MIN_COUNT = 5


def inflect(store: Store, word: Entry | str, pos: str, like: Form, *, english: bool) -> str:
    """A word of the store, or any lemma, with the inflection and capitals of `like`."""
    lemma, entry = (word, None) if isinstance(word, str) else (word.lemma, word)
    if not lemma.partition(" ")[0].strip():
        return lemma
    base, space, particle = lemma.partition(" ") if pos == "verb" else (lemma, "", "")
    tag = _english_tag(like, pos)
    seen = words.inflections(store, entry.id) if entry and (tag or not english) else []
    if english:
        attested = [text.lower() for text, xpos, _, n in seen if xpos == tag and n >= _MIN_COUNT]
        base = base if tag is None else attested[0] if attested else _from_dictionary(base, tag)
    else:
        # A parser and a treebank seldom give just the same features, so take the closest form.
        wanted = {like.xpos, *like.feats.split("|")} - {""}
        shared = [len(wanted & {xpos, *feats.split("|")}) for _, xpos, feats, _ in seen]
        base = seen[shared.index(max(shared))][0] if any(shared) else base
        base = base if pos == "propn" else base.lower()
    text = base + space + particle
    if len(like.text) > 1 and like.text.isupper():
        return text.upper()
    return text[:1].upper() + text[1:] if like.text[:1].isupper() else text


def _english_tag(like: Form, pos: str) -> str | None:
    """The Penn tag to inflect for, or None for the base form."""
    tags = _ENGLISH_ENDINGS.get(pos, {})
    if like.xpos in tags:
        return like.xpos
    if like.text.lower() == like.lemma.lower() or like.xpos == "VBP":
        return None
    # The tagger took the target for another part of speech, so go by its ending.
    return next((tag for tag, ending in tags.items() if like.text.lower().endswith(ending)), None)


def _from_dictionary(lemma: str, tag: str) -> str:
    import lemminflect  # noqa: PLC0415 (slow to load, and most forms are in the corpus)

    degree = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}.get(tag)
    if degree:
        # Only short words compare with a suffix, and the dictionary lists just those.
        forms = lemminflect.getAllInflections(lemma, "ADJ" if tag[0] == "J" else "ADV").get(tag)
        return str(forms[0]) if forms else f"{degree} {lemma}"
    return str(next(iter(lemminflect.getInflection(lemma, tag)), lemma))
