"""Arguments that a sentence means but its tree does not attach.

Each function returns arrays with an element for every token of a `Tree`.
"""

import numpy as np

from semdb.arrays import Ints, Mask, follow
from semdb.parsing.parses import NO_TOKEN
from semdb.parsing.tree import Tree

_RELATIVE_WORDS = ("who", "whom", "whose", "which", "that")
_RELATIVE_ADVERBS = ("where", "when", "why", "how", "whereby", "wherein")
# "The day she left" does not make "day" the object of "leave".
_NEAR_TOKENS = 4  # between two verbs that share an object, chosen by hand
_ADVERBIAL_ANTECEDENTS = (
    "time",
    "day",
    "night",
    "year",
    "moment",
    "minute",
    "way",
    "reason",
    "place",
)
_SUBJECT_CONTROL = ("promise", "vow", "owe", "strike", "take")


def resolve_relatives(tree: Tree) -> tuple[Ints, Ints]:
    """What each token refers to, and each relative clause's relative word.

    A relative pronoun refers to the noun that its clause modifies; other tokens to themselves.
    """
    relative_clause = tree.labelled("acl:relcl") | (
        tree.labelled("acl") & tree.has(tree.feature("PronType=Rel"))
    )
    clause = tree.inherited(tree.index, ~relative_clause & (tree.head != NO_TOKEN))
    inside = relative_clause[clause] & (tree.index > tree.head[clause])
    pronoun = (
        tree.upos("PRON", "DET")
        & (tree.lemma(*_RELATIVE_WORDS) | tree.feature("Rel"))
        & ~tree.labelled("det")
    )
    verb = tree.inherited(
        tree.index, ~tree.upos("VERB") & ~relative_clause & (tree.head != NO_TOKEN)
    )
    opens = inside & (pronoun | tree.lemma(*_RELATIVE_ADVERBS)) & (tree.index < clause)
    # In "who came and who stayed", the second pronoun opens a conjunct of the clause.
    opens |= (
        inside & pronoun & ~tree.lemma("that") & tree.labelled("conj")[verb] & (tree.index < verb)
    )

    relative_word = np.full(len(clause), NO_TOKEN)
    relative_word[clause[opens]] = tree.index[opens]
    return np.where(opens & pronoun, tree.head[clause], tree.index), relative_word


def subjects(tree: Tree) -> tuple[Ints, Mask]:
    """Each predicate's grammatical subject, stated or not, and whether the predicate is passive."""
    subject = tree.child(tree.labelled("nsubj:*") & ~tree.labelled("nsubj:outer"), last=True)
    unsaid = (subject == NO_TOKEN) & ~tree.has(tree.labelled("csubj:*", "expl:*"))
    verb, copular = tree.upos("VERB"), tree.has(tree.labelled("cop"))
    has_auxiliary = tree.has(tree.labelled("aux:*"))
    past = _past_participles(tree)

    # "The man running" and "the man killed" have their noun as the subject.
    gerund = tree.xpos("VBG") | (tree.feature("VerbForm=Part") & ~past)
    reduced = (
        unsaid & verb & tree.labelled("acl") & (gerund | past) & ~tree.has(tree.labelled("mark"))
    )
    subject = np.where(reduced, tree.head, subject)

    # "Asked her to go" is controlled by the object, "wanted to go" by the subject.
    controlled = unsaid & tree.labelled("xcomp:*")
    controller = tree.child(tree.labelled("obj", "iobj"))[tree.head]
    by_object = controlled & (controller != NO_TOKEN) & ~tree.lemma(*_SUBJECT_CONTROL)[tree.head]
    subject = np.where(by_object, controller, subject)

    predicate = verb | copular | tree.upos("ADJ")
    coordinated = unsaid & tree.labelled("conj:*") & (predicate | copular[tree.head])
    adverbial = unsaid & verb & tree.labelled("advcl") & gerund & ~tree.has(tree.labelled("mark"))
    subject = tree.inherited(subject, (controlled & ~by_object) | coordinated | adverbial)

    bare_past = verb & past & ~has_auxiliary
    passive = tree.has(tree.labelled("aux:pass", "nsubj:pass", "obl:agent"))
    passive |= bare_past & (reduced | controlled)
    shares_voice = coordinated & bare_past & ~tree.has(tree.labelled("obj"))
    return subject, verb & (passive | (shares_voice & passive[tree.head]))


def implied_objects(tree: Tree, has_relative_word: Mask) -> tuple[Ints, Ints]:
    """Each verb's unattached object, and the stranded preposition that it belongs to, if any."""
    verb = tree.upos("VERB")
    own_object = tree.child(tree.labelled("obj"))
    free = verb & (own_object == NO_TOKEN) & ~tree.has(tree.labelled("aux:pass", "ccomp"))
    stranded = tree.child(tree.labelled("obl") & tree.upos("ADP") & (tree.index > tree.head))

    # "The book she wanted to read": the gap is in the last of a chain of open complements.
    complement = tree.child(tree.labelled("xcomp") & verb)
    last = follow(np.where(complement == NO_TOKEN, tree.index, complement))
    contact_clause = (
        tree.labelled("acl:relcl")
        & ~has_relative_word
        & tree.has(tree.labelled("nsubj"))
        & (free | (verb & (stranded != NO_TOKEN)))[last]
        & (~tree.lemma(*_ADVERBIAL_ANTECEDENTS)[tree.head] | (stranded != NO_TOKEN)[last])
    )
    implied = np.full(len(verb), NO_TOKEN)
    implied[last[contact_clause]] = tree.head[contact_clause]
    preposition = np.where(implied == NO_TOKEN, NO_TOKEN, stranded)

    # "Buys and sells stocks": the object is attached to either verb, and follows both.
    second = (
        tree.labelled("conj") & verb & verb[tree.head] & (tree.index - tree.head <= _NEAR_TOKENS)
    )
    second &= ~tree.has(tree.labelled("nsubj:*", "aux:*"))
    forward = second & free & (own_object[tree.head] > tree.index)
    implied[forward] = own_object[tree.head[forward]]
    only_listed = ~tree.has(
        (tree.index > tree.head) & tree.labelled("obl:*", "advmod", "xcomp", "compound:prt")
    )
    backward = second & (own_object > tree.index) & (free & only_listed)[tree.head]
    backward &= ~tree.lemma(
        "go", "come", "try", "turn", "stop", "stand", "sit", "rise", "smile", "laugh", "nod"
    )[tree.head]
    implied[tree.head[backward]] = own_object[backward]
    return implied, preposition


def _past_participles(tree: Tree) -> Mask:
    return tree.xpos("VBN") | (tree.feature("VerbForm=Part") & ~tree.feature("Tense=Pres"))
