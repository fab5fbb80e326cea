"""spaCy models that were trained on Universal Dependencies treebanks."""

from semdb.parsing.parses import Parses
from semdb.parsing.tree import Tree

SIGNATURE = {"nsubj", "obj", "case"}


def to_universal(parses: Parses) -> Parses:
    tree = Tree(parses)
    tree.rename({"ROOT": "root"})
    return tree.parses()
