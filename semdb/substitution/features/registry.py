"""The names of all the ranker's features, in groups.

What is computed and what is loaded are both checked against these. To add a feature, compute it,
name it here, and run benchmarks/fit_ranker.py.
"""

from collections.abc import Collection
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
ENCODER = FeatureGroup(
    "encoder",
    _names("neural.", "word word_log sentence around beside most_moved pieces")
    | _names("neural.", "alone alone_to_use use_to_alone kept_meaning alone_to_sentence"),
)


def feature_groups(*, lexicon: bool, neural: bool) -> list[FeatureGroup]:
    return [SIMILARITY, CONTRAST, TOPIC, CONTEXT, *[LEXICON] * lexicon, *[ENCODER] * neural]


def mismatch(names: Collection[str], groups: list[FeatureGroup], *, of_sentence: bool) -> str:
    """How the names differ from the groups', in words. Empty if they don't."""
    unknown = set(names).difference(*(group.names for group in groups))
    required = (group.names for group in groups if not (of_sentence and group.may_be_absent))
    faults = {"unknown": unknown, "missing": frozenset().union(*required).difference(names)}
    return "; ".join(f"{fault}: {', '.join(sorted(n))}" for fault, n in faults.items() if n)
