"""German contractions as treebanks have them: "zum" is the two words "zu" and "dem"."""

import numpy as np

from semdb.parsing.parses import NO_TOKEN, SPACE_AFTER, Parses
from semdb.parsing.words import Form

# By the contraction's last letter.
_ARTICLES = {"m": "dem", "r": "der", "s": "das"}


def with_articles(parses: Parses) -> Parses:
    """The parser keeps only the preposition. CoNLL-U can't spell one word in two ways."""
    forms, article_of = list(parses.forms), np.zeros(len(parses.forms), dtype=np.int64)
    for index, form in enumerate(parses.forms):
        if form.xpos == "APPRART" and form.surface and form.surface[-1].lower() in _ARTICLES:
            article_of[index] = len(forms)
            text = _ARTICLES[form.surface[-1].lower()]
            forms.append(Form(text, "der", "DET", "ART", form.feats, surface=""))
    continues = np.array([form.surface == "" for form in parses.forms])[parses.form]
    lacks_article = (article_of[parses.form] > 0) & ~np.append(continues[1:], False)
    if not lacks_article.any():
        return parses

    old = np.repeat(np.arange(len(parses)), 1 + lacks_article)
    new = old.searchsorted(np.arange(len(parses)))
    head = np.where(parses.head == NO_TOKEN, NO_TOKEN, new[parses.head])[old]
    form_of, label, flags = parses.form[old], parses.label[old], parses.flags[old]
    labels = [*parses.labels, "det"]
    preposition = new[lacks_article]
    article = preposition + 1
    form_of[article], label[article] = article_of[form_of[preposition]], len(labels) - 1
    head[article] = np.where(head[preposition] == NO_TOKEN, preposition, head[preposition])
    flags[article] &= SPACE_AFTER
    flags[preposition] -= flags[article]
    return Parses(forms, labels, form_of, label, head, flags)
