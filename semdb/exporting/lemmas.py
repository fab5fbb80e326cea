"""Lemmas for CoNLL-U that count as the same words when they are read again."""

from dataclasses import replace

import numpy as np

from semdb.corpus.documents import Corrections
from semdb.parsing.parses import Parses
from semdb.parsing.phrasal import attach_particles
from semdb.parsing.tree import Tree
from semdb.parsing.words import Form
from semdb.store.corrections import corrected_word


def with_exported_lemmas(parses: Parses, corrections: Corrections, language: str | None) -> Parses:
    """Lemmas are corrected, and lose their particle as in a treebank: "give", "fangen"."""
    forms = [_counted_as(form, corrections) for form in parses.forms]
    parses = replace(parses, forms=forms)
    tree = Tree(parses)
    particle = tree.labelled("compound:prt") & tree.where("text", str.isalpha)
    first = tree.child(particle)
    verbs = np.flatnonzero(tree.has(particle) & tree.upos("VERB"))

    def without_particle(verb: Form, index: int) -> Form:
        text = forms[index].text.lower()
        joined = verb.lemma.removesuffix(f" {text}")
        return verb._replace(lemma=joined if verb.particle else joined.removeprefix(text) or text)

    bare = parses.with_forms_changed(verbs, parses.form[first[verbs]], without_particle)
    # A correction such as "give up" to "surrender" leaves no word for the particle to join.
    again = attach_particles(bare, language)
    whole = [v for v in verbs.tolist() if again.form_at(v).word() != _word(parses.form_at(v))]
    bare.form[whole] = parses.form[whole]
    tree.relabel(particle & np.isin(tree.head, whole), "dep")
    return replace(tree.parses(), forms=bare.forms, form=bare.form)


def _counted_as(form: Form, corrections: Corrections) -> Form:
    if not (corrections or form.particle):
        return form
    word = corrected_word(form, corrections)
    return form._replace(lemma=word.lemma) if word and word != _word(form) else form


def _word(form: Form) -> object:
    """The word of a form whose lemma already holds any particle."""
    return form._replace(particle="").word()
