"""The names of all the ranker's features, in groups.

What is computed and what is loaded are both checked against these. To add a feature, compute it,
name it here, and run benchmarks/fit_ranker.py or fit_combined.py.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from semdb.arrays import Floats
from semdb.substitution.results import ReasonKind

RELATIONS = ("synonym", "similar", "related", "hypernym", "hyponym", "antonym")  # of a lexicon
# For each feature, a value for the target and then one for each candidate.
Features = dict[str, Floats]


class FeatureGroup(NamedTuple):
    reason: ReasonKind  # under which an explanation shows their sum
    names: frozenset[str]
    may_be_absent: bool = False  # from a sentence that has no such words or contexts

    def among(self, features: Features) -> Features:
        return {name: values for name, values in features.items() if name in self.names}


def _names(prefixes: str, names: str) -> frozenset[str]:
    return frozenset(prefix + name for prefix in prefixes.split(" ") for name in names.split())


SIMILARITY = FeatureGroup(
    "likeness",
    _names("", "cosine cosine_squared cosine_root topical topical_squared crowding")
    | _names("", "frequency frequency_squared more_frequent thin shared_contexts same_relations")
    | _names("", "side_by_side one_apart phrasal prefixed same_start in_sentence"),
)
CONTRAST = FeatureGroup(
    "contrast", _names("contrast.", "opposed leans_away same_opposite coordinated either_or")
)
TOPIC = FeatureGroup("topic", _names("topic.", "mean near"), may_be_absent=True)
CONTEXT = FeatureGroup(
    "context",
    _names("", "link.slot next_function.pmi second_function.pmi")
    | _names(
        "argument. other_link. pronoun. next_word. second_word.",
        "pmi near_pmi near_types near_shared expected sense",
    ),
    may_be_absent=True,
)
LEXICON = FeatureGroup(
    "lexicon",
    _names("lexicon.", " ".join(f"{relation} {relation}_strength" for relation in RELATIONS))
    | _names("lexicon.", "sense_fit common_links common_share links"),
)

# The combined ranker's.
WORDNET_RELATIONS = (*RELATIONS, "sister", "cluster", "near_antonym", "base")
MEANING = FeatureGroup(
    "encoder",
    _names("beside. itself. cosine.", "whole squared parts phrase target_in_parts")
    | _names("is.", "parts phrase prefixed same_start in_sentence"),
)
PLACE = FeatureGroup(
    "encoder", _names("blank. common.", "whole squared parts phrase") | {"common.more", "is.light"}
)
WORDNET = FeatureGroup(
    "lexicon",
    _names(
        " ".join(f"{name}." for name in (*WORDNET_RELATIONS, "definition")), "here usually at_all"
    )
    | _names("entry.", "senses exists uses share_of_pos")
    | {"gloss", "antonym.leaning", "close.here", "close.at_all"},
)
OWN_LEXICON = FeatureGroup("lexicon", _names("own.", " ".join(RELATIONS)))
CORPUS = FeatureGroup(
    "score",
    _names("corpus.", "likeness contrast topic context cosine has special special_cosine"),
)
REENCODED = FeatureGroup("encoder", _names("again.", "first_score word around beside most"))
FIT = FeatureGroup(
    "score",
    _names("fit.", "constant share given_share link below_target in_expression")
    | _names(
        "fit.list_",
        "link beside below_target cosine",
    ),
)


def feature_groups(*, lexicon: bool) -> list[FeatureGroup]:
    """The counts ranker's."""
    return [SIMILARITY, CONTRAST, TOPIC, CONTEXT, *[LEXICON] * lexicon]


def combined_groups(*, wordnet: bool) -> list[FeatureGroup]:
    return [MEANING, PLACE, *[WORDNET] * wordnet, OWN_LEXICON, CORPUS]


def mismatch(names: Collection[str], groups: Sequence[FeatureGroup], *, of_sentence: bool) -> str:
    """How the names differ from the groups', in words. Empty if they don't."""
    unknown = set(names).difference(*(group.names for group in groups))
    required = (group.names for group in groups if not (of_sentence and group.may_be_absent))
    faults = {"unknown": unknown, "missing": frozenset().union(*required).difference(names)}
    return "; ".join(f"{fault}: {', '.join(sorted(n))}" for fault, n in faults.items() if n)
