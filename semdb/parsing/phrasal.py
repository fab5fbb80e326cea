"""Phrasal verbs, which count as words of their own."""

import numpy as np

from semdb.parsing.parses import NO_TOKEN, Parses
from semdb.parsing.tree import Tree


def attach_particles(parses: Parses) -> Parses:
    """Record each verb's particle in its form, so that "gave it up" counts as "give up"."""
    tree = Tree(parses)
    particle = tree.child(tree.labelled("compound:prt") & tree.where("text", str.isalpha))
    verbs = np.flatnonzero((particle != NO_TOKEN) & tree.upos("VERB"))
    return parses.with_forms_changed(
        verbs,
        parses.form[particle[verbs]],
        lambda verb, index: verb._replace(particle=parses.forms[index].text.lower()),
    )
