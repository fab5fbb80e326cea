"""Triples that follow meaning, from Universal Dependencies trees.

The tree's own arcs come first. Then arguments that the grammar leaves unsaid are filled in,
passives are turned round, and conjuncts get a copy of what they share.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints, Mask, distinct_rows, encode, join
from semdb.parsing.arguments import implied_objects, resolve_relatives, subjects
from semdb.parsing.parses import NO_TOKEN, Parses
from semdb.parsing.tree import Tree

_KEPT = (
    *("obj:*", "iobj:*", "obl:*", "nmod:*", "amod:*", "advmod:*", "compound", "appos:*"),
    *("conj:*", "xcomp:*", "ccomp:*", "advcl:*", "acl:*", "csubj:*"),
)
# Lists longer than this are tables or parser errors, and sharing across them is quadratic.
_MAX_CONJUNCTS = 12  # chosen by hand


@dataclass(frozen=True)
class Triples:
    """Triple occurrences, between tokens that both count as words."""

    relations: list[str]
    head: Ints
    relation: Ints  # index into `relations`
    dependent: Ints

    def part(self, start: int, stop: int) -> "Triples":
        """The triples of `Parses.part(start, stop)`."""
        inside = (self.head >= start) & (self.head < stop)
        return Triples(
            self.relations,
            self.head[inside] - start,
            self.relation[inside],
            self.dependent[inside] - start,
        )


class _Arcs(NamedTuple):
    head: Ints
    label: Ints
    dependent: Ints
    marker: Ints  # the token of the preposition, or NO_TOKEN

    def only(self, which: Mask | Ints) -> "_Arcs":
        return _Arcs(*(column[which] for column in self))

    def plus(self, *others: "_Arcs") -> "_Arcs":
        return _Arcs(*map(np.concatenate, zip(self, *others, strict=True)))


def extract_triples(parses: Parses) -> Triples:
    tree = Tree(parses)
    _head_names_by_last_part(tree)
    # Schemes differ on "told her to go"; here only a second object is indirect.
    tree.relabel(
        tree.labelled("iobj") & ~tree.has(tree.labelled("obj", "nsubj:pass"))[tree.head], "obj"
    )
    marker = tree.child(tree.labelled("case") & ~tree.upos("PART"))
    referent, stand_in = resolve_relatives(tree)
    arcs = _own_arcs(tree, marker).plus(
        _subject_arcs(tree, marker), _object_arcs(tree, stand_in != NO_TOKEN)
    )
    arcs = _share_with_conjuncts(tree, arcs, marker)
    arcs = arcs._replace(head=referent[arcs.head], dependent=referent[arcs.dependent])

    is_word = np.array([form.word() is not None for form in parses.forms], dtype=bool)
    counts = np.append(is_word[parses.form], False)
    arcs = arcs.only(counts[arcs.head] & counts[arcs.dependent] & (arcs.head != arcs.dependent))
    relations, relation = _name_relations(tree, arcs)
    once, _ = distinct_rows(arcs.head, arcs.dependent, relation)
    return Triples(relations, arcs.head[once], relation[once], arcs.dependent[once])


def _head_names_by_last_part(tree: Tree) -> None:
    """Treebanks head "Jane Austen" by "Jane" and parsers by "Austen". We take the surname."""
    part = tree.labelled("flat:*") & tree.upos("PROPN")
    tree.promote(tree.child(part, last=True), "compound")
    tree.relabel(tree.labelled("flat:*", "nmod:desc") & tree.upos("PROPN"), "compound")


def _own_arcs(tree: Tree, marker: Ints) -> _Arcs:
    by_agent = tree.labelled("obl") & tree.lemma("by")[marker]
    agent = tree.labelled("obl:agent") | (by_agent & tree.has(tree.labelled("aux:pass"))[tree.head])
    tokens = np.flatnonzero(tree.labelled(*_KEPT))
    label = np.where(agent, tree.code("nsubj"), tree.label)
    return _Arcs(tree.head[tokens], label[tokens], tokens, marker[tokens])


def _subject_arcs(tree: Tree, marker: Ints) -> _Arcs:
    subject, passive = subjects(tree)
    tokens = np.flatnonzero(subject != NO_TOKEN)
    # The subject of "she was given a book" is the recipient.
    passive_role = np.where(tree.has(tree.labelled("obj")), tree.code("iobj"), tree.code("obj"))
    label = np.where(passive, passive_role, tree.code("nsubj"))
    arcs = _Arcs(tokens, label[tokens], subject[tokens], marker[tokens])
    # "The cat is in the box" says what "the cat in the box" does.
    placed = (arcs.marker != NO_TOKEN) & tree.has(tree.labelled("cop"))[tokens]
    places = arcs.only(placed)
    nmod = np.full(len(places.head), tree.code("nmod"))
    return arcs.only(~placed).plus(_Arcs(places.dependent, nmod, places.head, places.marker))


def _object_arcs(tree: Tree, has_relative_word: Mask) -> _Arcs:
    implied, stranded = implied_objects(tree, has_relative_word)
    tokens = np.flatnonzero(implied != NO_TOKEN)
    label = np.where(stranded[tokens] == NO_TOKEN, tree.code("obj"), tree.code("obl"))
    return _Arcs(tokens, label, implied[tokens], stranded[tokens])


def _share_with_conjuncts(tree: Tree, arcs: _Arcs, marker: Ints) -> _Arcs:
    """Repeat an arc for each conjunct of its dependent: "buys cats and dogs"."""
    clause = tree.has(tree.labelled("nsubj:*", "cop")) | tree.upos("VERB")
    conjunct = tree.labelled("conj:*") & (clause == clause[tree.head])
    conjunct &= np.bincount(tree.head[conjunct], minlength=len(clause))[tree.head] < _MAX_CONJUNCTS
    conjuncts = np.flatnonzero(conjunct)
    shareable = arcs.only(
        ~tree.labelled("conj:*")[arcs.dependent] | (arcs.head != tree.head[arcs.dependent])
    )
    arc, other = join(shareable.dependent, tree.head[conjuncts])
    shared, dependent = shareable.only(arc), conjuncts[other]
    own_marker = np.where(marker[dependent] == NO_TOKEN, shared.marker, marker[dependent])
    return arcs.plus(shared._replace(dependent=dependent, marker=own_marker))


def _name_relations(tree: Tree, arcs: _Arcs) -> tuple[list[str], Ints]:
    """Drop treebank subtypes and fold prepositions in, as in obl:with and nmod:because_of."""
    texts, text = tree.field("text")
    continues = tree.labelled("fixed") | (
        tree.labelled("case") & (tree.head == np.roll(tree.head, 1))
    )
    second = np.where(
        (arcs.marker != NO_TOKEN) & continues[arcs.marker + 1], arcs.marker + 1, NO_TOKEN
    )
    examples, kind = distinct_rows(arcs.label, text[arcs.marker], text[second])
    relations, relation = encode(
        _relation(tree.labels[arcs.label[i]], texts[text[arcs.marker[i]]], texts[text[second[i]]])
        for i in examples.tolist()
    )
    return relations, relation[kind]


def _relation(label: str, *preposition: str) -> str:
    base = label.partition(":")[0]
    if label == "nmod:poss":
        return label
    marker = "_".join(part.lower() for part in preposition if part.isalpha())
    return f"{base}:{marker}" if marker and base in ("obl", "nmod") else base
