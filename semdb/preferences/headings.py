"""Plain English for a slot."""

from semdb.store.slots import DEPENDENTS, Slot

# relation: (when the fillers depend on the word, when the word depends on them)
_HEADINGS = {
    "nsubj": ("subjects of {}", "{} as subject of"),
    "obj": ("objects of {}", "{} as object of"),
    "iobj": ("indirect objects of {}", "{} as indirect object of"),
    "amod": ("adjectives with {}", "nouns that {} modifies"),
    "advmod": ("adverbs with {}", "words that {} modifies"),
    "compound": ("nouns before {}", "nouns after {}"),
    "nmod:poss": ("possessors of {}", "{}'s ..."),
    "nmod": ("nouns with {}", "nouns that {} modifies"),
    "obl": ("{}: when, how much", "{} as time or amount of"),
    "conj": ("{} and/or ...", "... and/or {}"),
    "appos": ("{}, that is, ...", "..., that is, {}"),
    "xcomp": ("complements of {}", "{} as complement of"),
    "ccomp": ("clauses after {}", "{} in a clause after"),
    "csubj": ("subject clauses of {}", "{} in a subject clause of"),
    "advcl": ("adverbial clauses of {}", "{} as adverbial of"),
    "acl": ("clauses that modify {}", "nouns that {} describes"),
}
_LEADING_ADVERBS = frozenset(
    ["not", "never", "always", "also", "very", "so", "too", "as", "quite", "more", "most", "much"]
)


def heading(slot: Slot, word: str) -> str:
    side = 0 if slot.direction == DEPENDENTS else 1
    if slot.relation in _HEADINGS:
        return _HEADINGS[slot.relation][side].format(word)
    preposition = slot.relation.partition(":")[2].replace("_", " ") or slot.relation
    return (f"{word} {preposition} ...", f"... {preposition} {word}")[side]


def reads_as_phrase(slot: Slot) -> bool:
    """Two words that a clause boundary parts make no sense side by side."""
    return slot.relation not in ("advcl", "ccomp", "csubj", "appos")


def phrase(slot: Slot, word: str, filler: str) -> str:
    """A triple in English word order, such as "run to door"."""
    head, dependent = (word, filler) if slot.direction == DEPENDENTS else (filler, word)
    leading_adverb = slot.relation == "advmod" and (
        dependent in _LEADING_ADVERBS or dependent.endswith("ly")
    )
    if leading_adverb or slot.relation in ("nsubj", "amod", "compound", "nmod:poss"):
        return f"{dependent} {head}"
    if slot.relation == "conj":
        return f"{head} and {dependent}"
    return " ".join([head, *slot.relation.replace("_", " ").split(":")[1:], dependent])
