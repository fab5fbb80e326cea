"""Coordination, which most schemes build as a chain."""

import numpy as np

from semdb.parsing.tree import Tree


def flatten_coordination(tree: Tree) -> None:
    """Hang every conjunct from the first, and each conjunction from the conjunct after it."""
    conjunct = tree.labelled("conj")
    following = tree.child(conjunct, last=True)[tree.head]
    conjunction = tree.labelled("cc") & (following > tree.index)
    first = tree.inherited(tree.index, conjunct)
    tree.head = np.where(conjunct, first, np.where(conjunction, following, tree.head))
