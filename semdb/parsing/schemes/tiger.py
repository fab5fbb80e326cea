"""The TIGER scheme of spaCy's German models, rewritten as Universal Dependencies."""

from dataclasses import replace

import numpy as np

from semdb.parsing.parses import NO_TOKEN, Parses
from semdb.parsing.schemes.coordination import flatten_coordination
from semdb.parsing.tree import Tree
from semdb.parsing.words import Form

SIGNATURE = {"sb", "oa", "nk"}
OWN_LABELS = {*SIGNATURE, "mo", "pd", "oc", "cj", "pnc"}

_UD_NAMES = {
    **dict.fromkeys(("ac", "avc"), "fixed"),
    **dict.fromkeys(("ag", "pg", "mnr"), "nmod"),
    **dict.fromkeys(("ams", "cvc", "op", "mo"), "obl"),
    **dict.fromkeys(("cp", "pm"), "mark"),
    **dict.fromkeys(("da", "og"), "obl:arg"),
    **dict.fromkeys(("ep", "ph"), "expl"),
    **dict.fromkeys(("adc", "nmc", "pnc", "uc"), "compound"),
    **dict.fromkeys(("par", "rs"), "parataxis"),
    **dict.fromkeys(("app", "nk"), "appos"),
    "ROOT": "root",
    "cm": "case",
    "dm": "discourse",
    "ju": "cc",
    "ng": "advmod",
    "oa": "obj",
    "oa2": "obj",
    "oc": "ccomp",
    "pd": "xcomp",
    "rc": "acl:relcl",
    "re": "ccomp",
    "sb": "nsubj",
    "sbp": "obl:agent",
    "svp": "compound:prt",
    "vo": "vocative",
}
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "X")
_CONTRACTIONS = {
    **{"am": "an", "ans": "an", "im": "in", "ins": "in", "zum": "zu", "zur": "zu", "vom": "von"},
    **{"beim": "bei", "aufs": "auf", "fürs": "für", "ums": "um", "durchs": "durch"},
    **{"übers": "über", "überm": "über", "unterm": "unter", "vorm": "vor", "hinterm": "hinter"},
}
_PREPOSITIONS = ("APPR", "APPRART", "APPO")


def to_universal(parses: Parses) -> Parses:
    tree = Tree(parses)
    tree.relabel(tree.labelled("cc"), "mo")  # in TIGER, a comparison
    _chain_conjuncts(tree)
    _demote_prepositions(tree)
    _demote_auxiliaries(tree)
    _demote_copulas(tree)
    _name_modifiers(tree)
    flatten_coordination(tree)
    tree.rename(_UD_NAMES)
    return _split_contractions(_retag(tree))


def _chain_conjuncts(tree: Tree) -> None:
    """TIGER attaches the last conjunct to the conjunction."""
    after_conjunction = tree.labelled("cj") & tree.labelled("cd")[tree.head]
    tree.head = np.where(after_conjunction, tree.head[tree.head], tree.head)
    tree.rename({"cj": "conj", "cd": "cc"})


def _demote_prepositions(tree: Tree) -> None:
    kernel = tree.labelled("nk")
    noun = tree.child(kernel & tree.upos(*_NOMINAL))
    complement = np.where(noun == NO_TOKEN, tree.child(kernel, last=True), noun)
    tree.promote(np.where(tree.xpos(*_PREPOSITIONS), complement, NO_TOKEN), "case")


def _demote_auxiliaries(tree: Tree) -> None:
    """In "ist gebaut worden", each auxiliary heads the next verb. UD has the last as the head."""
    participle = tree.xpos("VVPP")
    bare = tree.xpos("VVINF", "VAINF", "VMINF", "VAPP", "VMPP") & ~tree.has(tree.labelled("pm"))
    verb = tree.child(tree.labelled("oc") & (participle | bare))
    helping = tree.where("xpos", lambda tag: tag.startswith(("VA", "VM")))
    passive = helping & tree.lemma("werden") & participle[verb]
    stative = tree.child(tree.labelled("pd") & participle)
    passive |= tree.lemma("sein") & (stative != NO_TOKEN) & (verb == NO_TOKEN)
    verb = np.where(passive & (verb == NO_TOKEN), stative, verb)
    tree.promote(np.where(helping, verb, NO_TOKEN), "aux")
    tree.relabel(passive, "aux:pass")


def _demote_copulas(tree: Tree) -> None:
    be = tree.lemma("sein") & tree.upos("AUX", "VERB")
    tree.promote(np.where(be, tree.child(tree.labelled("pd")), NO_TOKEN), "cop")


def _name_modifiers(tree: Tree) -> None:
    """TIGER names a dependent by its function alone, and UD by what it is too."""
    clause = tree.upos("VERB", "AUX") | tree.has(tree.labelled("cop"))
    of_noun = (tree.upos(*_NOMINAL) & ~clause)[tree.head]
    phrase = tree.has(tree.labelled("case", "cm")) | tree.upos(*_NOMINAL)
    kernel, modifier = tree.labelled("nk"), tree.labelled("mo", "mnr", "op")
    open_clause = ~tree.has(tree.labelled("sb", "ep", "cp"))

    tree.relabel(kernel & tree.upos("DET", "PRON"), "det")
    tree.relabel(kernel & tree.upos("NUM"), "nummod")
    tree.relabel(kernel & tree.upos("ADJ", "ADV", "VERB"), "amod")
    after_title = tree.upos("NOUN")[tree.head] & (tree.index > tree.head)  # "Herr Walther"
    tree.relabel(kernel & tree.upos("PROPN") & after_title, "flat")
    tree.relabel(modifier & phrase & of_noun, "nmod")
    tree.relabel(modifier & ~phrase, "advmod")
    tree.relabel(modifier & clause, "advcl")
    tree.relabel(tree.labelled("sb") & clause, "csubj")
    tree.relabel(tree.labelled("oc", "re") & of_noun, "acl")
    tree.relabel(tree.labelled("oc") & open_clause, "xcomp")
    tree.relabel(tree.labelled("pnc") & ~tree.upos("PROPN"), "flat")


def _retag(tree: Tree) -> Parses:
    """Tag as UD does: "haben" alone is a verb, and "schnell" an adjective wherever it stands."""
    main_verb = tree.upos("AUX") & ~tree.labelled("aux:*", "cop") & ~tree.lemma("sein")
    tokens = np.flatnonzero(main_verb | tree.xpos("ADJD", "PTKNEG"))
    return tree.parses().with_forms_changed(tokens, np.zeros_like(tokens), _retagged)


def _retagged(form: Form, _: int) -> Form:
    if form.xpos == "PTKNEG":
        return form._replace(upos="PART", feats="Polarity=Neg")
    return form._replace(upos="ADJ" if form.xpos == "ADJD" else "VERB")


def _split_contractions(parses: Parses) -> Parses:
    """Treebanks read "im" as "in dem", so its relation is obl:in."""
    forms = [
        form._replace(text=_CONTRACTIONS[form.text.lower()], surface=form.text)
        if form.xpos == "APPRART" and form.text.lower() in _CONTRACTIONS
        else form
        for form in parses.forms
    ]
    return replace(parses, forms=forms)
