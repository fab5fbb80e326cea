"""Phrasal and separable verbs, which count as words of their own."""

import numpy as np

from semdb.parsing.parses import NO_TOKEN, Parses
from semdb.parsing.tree import Tree
from semdb.parsing.words import Form

_WRITE_PARTICLE_FIRST = ("de", "nl", "af")


def attach_particles(parses: Parses, language: str | None) -> Parses:
    """Make "gave it up" count as "give up", and "fängt an" as "anfangen"."""
    tree = Tree(parses)
    particle = tree.child(tree.labelled("compound:prt") & tree.where("text", str.isalpha))
    verbs = np.flatnonzero((particle != NO_TOKEN) & tree.upos("VERB"))
    attach = _prefixed if language in _WRITE_PARTICLE_FIRST else _followed
    return parses.with_forms_changed(
        verbs,
        parses.form[particle[verbs]],
        lambda verb, index: attach(verb, parses.forms[index].text.lower()),
    )


def _followed(verb: Form, particle: str) -> Form:
    return verb._replace(particle=particle)


def _prefixed(verb: Form, particle: str) -> Form:
    lemma = verb.lemma.lower().replace("_", "")  # Dutch treebanks write "op_bellen"
    if lemma.startswith(particle) and not verb.text.lower().startswith(particle):
        return verb._replace(lemma=lemma)
    return verb._replace(lemma=particle + lemma)
