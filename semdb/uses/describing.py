"""Putting a use's contexts, and the doubts about it, into words."""

from semdb.messages import times
from semdb.parsing.targets import Target
from semdb.parsing.words import PRONOUN
from semdb.preferences.table import Context, Preferences
from semdb.spaces.columns import ADJACENT
from semdb.spaces.space import Space
from semdb.store.slots import DEPENDENTS
from semdb.uses.use import Use

_FEW_USES = 30  # chosen by hand


def describe(
    preferences: Preferences, context: Context, word: str, filler: str | None = None
) -> str:
    """A context as a triple, such as obj(run, company), or as the words in a row."""
    relation, direction = preferences.columns.slots[context.slot_index]
    filler = filler or context.text
    if direction != ADJACENT:
        head, dependent = (word, filler) if direction == DEPENDENTS else (filler, word)
        return f"{relation}({head}, {dependent})"
    offset = int(relation)
    row = [word, *"_" * (abs(offset) - 1), filler or ("[end]" if offset > 0 else "[start]")]
    return f'"{" ".join(row if offset > 0 else row[::-1])}"'


def caveats(space: Space, use: Use) -> list[str]:
    """What a reader should know before trusting an answer about this use."""
    notes = [*use.notes, *space.lag_notes]
    if use.word.frequency < _FEW_USES:
        notes.append(
            f"The corpus has {use.word.lemma!r} only {times(use.word.frequency)},"
            " which is too little to be sure of."
        )
    if not any(space.vocabulary.pos[link.filler] != PRONOUN for link in use.links):
        notes.append(
            f"The sentence says little about {use.target.form.text!r}: it ties it to no content"
            " word that the corpus knows. The answer reflects the word's usual meaning."
        )
    return notes


def written_links(target: Target) -> list[str]:
    """The target's triples with the words as they are written, such as obj(ran, company)."""
    pairs = (
        (link, (target.form.text, target.parses.form_at(link.token).text)) for link in target.links
    )
    return [
        f"{link.relation}({', '.join(words if link.direction == DEPENDENTS else words[::-1])})"
        for link, words in pairs
    ]
