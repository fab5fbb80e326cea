"""The ClearNLP scheme of spaCy's English models, rewritten as Universal Dependencies."""

import numpy as np

from semdb.parsing.parses import NO_TOKEN, Parses
from semdb.parsing.schemes.coordination import flatten_coordination
from semdb.parsing.tree import Tree

SIGNATURE = {"dobj", "pobj", "prep"}
OWN_LABELS = {*SIGNATURE, "acomp", "attr", "auxpass", "neg", "npadvmod", "poss", "prt", "relcl"}

_UD_NAMES = {
    "ROOT": "root",
    "acomp": "xcomp",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "ccomp",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
_REPORTING = (
    *("say", "tell", "ask", "reply", "answer", "add", "write", "state", "report", "explain"),
    *("argue", "note", "claim", "think", "know", "believe", "suppose", "guess", "hope"),
)


def to_universal(parses: Parses) -> Parses:
    tree = Tree(parses)
    tree.relabel(tree.labelled("nmod"), "compound")
    _raise_objects(tree)
    _separate_run_on_clauses(tree)
    _demote_prepositions(tree)
    _demote_copulas(tree)
    _name_modifiers(tree)
    flatten_coordination(tree)
    tree.relabel(tree.labelled("aux") & tree.xpos("TO"), "mark")
    tree.rename(_UD_NAMES)
    return _retag_auxiliaries(tree)


def _raise_objects(tree: Tree) -> None:
    """In "wants him to go" and "made her happy", UD has an object and an open complement."""
    finite = tree.xpos("VBD", "VBZ", "VBP", "MD")
    tensed = finite | tree.has(finite & tree.labelled("aux", "auxpass"))
    infinitive = tree.has(tree.xpos("TO") & tree.labelled("aux"))
    subject = tree.child(tree.labelled("nsubj", "nsubjpass"))
    small_clause = (
        tree.labelled("ccomp")
        & ~tensed
        & ~tree.has(tree.labelled("mark"))
        & (subject > tree.head)
        & (subject < tree.index)
        & tree.upos("VERB")[tree.head]
        & (infinitive | ~tree.lemma(*_REPORTING)[tree.head])
    )
    tree.head[subject[small_clause]] = tree.head[small_clause]
    tree.relabel(subject[small_clause], "dobj")
    tree.relabel(small_clause, "xcomp")
    tree.relabel(tree.labelled("ccomp") & tree.upos("ADJ") & (subject == NO_TOKEN), "xcomp")


def _separate_run_on_clauses(tree: Tree) -> None:
    """In "it rained; we left", ClearNLP makes the first clause a complement of the second."""
    quoting = tree.upos("VERB") & tree.has(tree.xpos("''") & (tree.index < tree.head))
    earlier = tree.labelled("ccomp") & (tree.index < tree.head)
    tree.relabel(earlier & ~(quoting | tree.lemma(*_REPORTING))[tree.head], "parataxis")


def _demote_prepositions(tree: Tree) -> None:
    """Make the noun the head of a prepositional phrase."""
    # The "of" in "because of the rain" is parsed as a second complement, before the noun.
    second_word = tree.labelled("pcomp") & tree.upos("ADP") & (tree.head == tree.index - 1)
    tree.relabel(second_word & tree.has(tree.labelled("pobj"))[tree.head], "case")
    complement = tree.child(tree.labelled("pobj", "pcomp"))
    tree.relabel(tree.labelled("dative") & (complement != NO_TOKEN), "prep")
    # "out of", "according to" and "instead of" are parsed as one preposition on another.
    inner = tree.child(tree.labelled("prep") & (tree.head == tree.index - 1))
    stacked = tree.labelled("prep") & (complement == NO_TOKEN)
    successor = np.where(stacked, inner, complement)
    agent = tree.labelled("agent")
    successor[tree.upos("VERB", "NOUN", "PROPN") & ~tree.labelled("prep") & ~agent] = NO_TOKEN
    clause = tree.labelled("pcomp") & tree.upos("VERB", "AUX")
    tree.promote(successor, "case")
    tree.relabel(tree.labelled("case") & clause[tree.head], "mark")


def _demote_copulas(tree: Tree) -> None:
    """Make the predicate the head of a clause with "be"."""
    be = tree.lemma("be") & ~tree.labelled("aux", "auxpass")
    existential = be & tree.has(tree.labelled("expl"))
    tree.relabel(tree.labelled("attr") & existential[tree.head], "nsubj")

    after = tree.index > tree.head
    places = tree.lemma("here", "there", "back", "away", "out", "over", "up", "down", "home")
    predicate = np.full(len(tree.head), NO_TOKEN)
    for kind in (
        tree.labelled("acomp"),
        tree.labelled("attr") & after,
        tree.labelled("attr"),
        tree.labelled("advmod") & places & after,
        tree.labelled("prep") & after & tree.has(tree.labelled("case")),
    ):
        predicate = np.where(predicate == NO_TOKEN, tree.child(kind), predicate)
    predicate[~be | existential] = NO_TOKEN

    # These modify the clause, so they must not pass for modifiers of a predicate noun.
    of_clause = (predicate != NO_TOKEN)[tree.head] & tree.labelled("prep", "npadvmod")
    tree.relabel(of_clause & tree.upos("VERB", "AUX"), "advcl")
    tree.relabel(of_clause & ~tree.upos("VERB", "AUX"), "obl")
    tree.promote(predicate, "cop")

    # "It is hard to say": the clause is the subject, and "it" stands in for it.
    clause = tree.labelled("xcomp", "ccomp") & (tree.index > tree.head)
    dummy = tree.labelled("nsubj") & tree.lemma("it")
    extraposed = tree.has(tree.labelled("cop")) & tree.has(clause) & tree.has(dummy)
    tree.relabel(dummy & extraposed[tree.head], "expl")
    tree.relabel(clause & extraposed[tree.head], "csubj")


def _name_modifiers(tree: Tree) -> None:
    """UD names a modifier after what it is and what it modifies."""
    of_noun = tree.upos(*_NOMINAL, "DET")[tree.head]
    phrase = tree.labelled("prep", "agent")
    clause = phrase & (tree.has(tree.labelled("mark", "cop")) | tree.upos("VERB", "AUX"))
    bare = tree.labelled("npadvmod")
    hyphenated = bare & np.roll(tree.xpos("HYPH"), -1) & (tree.head == tree.index + 2)
    tree.relabel(tree.labelled("agent") & ~clause, "obl:agent")
    tree.relabel(tree.labelled("prep") & of_noun, "nmod")
    tree.relabel(tree.labelled("prep"), "obl")
    tree.relabel(clause & of_noun, "acl")
    tree.relabel(clause & ~of_noun, "advcl")
    tree.relabel(bare & of_noun, "nmod:unmarked")
    tree.relabel(bare & ~of_noun, "obl:unmarked")
    tree.relabel(hyphenated, "compound")


def _retag_auxiliaries(tree: Tree) -> Parses:
    """spaCy tags "have" and "do" as AUX in some places where they are the main verb."""
    helping = tree.labelled("aux:*", "cop")
    main = tree.lemma("have", "do") | (tree.lemma("be") & tree.has(tree.labelled("expl")))
    tokens = np.flatnonzero((tree.upos("AUX") & main & ~helping) | (tree.upos("VERB") & helping))
    return tree.parses().with_forms_changed(
        tokens,
        helping[tokens].astype(int),
        lambda form, helps: form._replace(upos="AUX" if helps else "VERB"),
    )
