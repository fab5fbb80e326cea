"""Numbering typed contexts: a slot, and what fills it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from semdb.store.slots import DEPENDENTS, HEADS, Slot

# How far to each side the stored preferences look.
ADJACENT_TOKENS = 2
ADJACENT = "adjacent"
SENTENCE_EDGE = ""
# Words that "X or Y" sets against each other. They tend to be opposites, not substitutes.
CONTRAST = Slot("or", "either side")
CONTRAST_WORDS = frozenset(["or", "nor", "versus", "vs.", "oder", "noch", "ou", "eller", "или"])


def adjacent_slot(offset: int) -> Slot:
    """The place `offset` tokens from a word, as a slot beside the grammatical ones."""
    return Slot(f"{offset:+}", ADJACENT)


def spelling_of(text: str) -> str:
    """How a token that is no word, such as "the", "," or "1984", counts as a context."""
    return "0" if text[:1].isdigit() else text.lower()


@dataclass(frozen=True)
class Columns:
    """Each context's column in the matrix of counts.

    The slots are the adjacent places, then CONTRAST, then the dependencies. The fillers are the
    vocabulary's rows, and then the `spellings` of tokens that are no words.
    """

    slots: list[Slot]
    word_count: int
    spellings: list[str]

    @property
    def width(self) -> int:
        return self.word_count + len(self.spellings)

    @property
    def size(self) -> int:
        return len(self.slots) * self.width

    @property
    def adjacent_slots(self) -> slice:
        return slice(0, self.slot_index[CONTRAST])

    @property
    def dependency_slots(self) -> slice:
        return slice(self.slot_index[CONTRAST] + 1, len(self.slots))

    def is_word(self, filler: Any) -> Any:
        """For a number or an array of them."""
        return filler < self.word_count

    def column(self, slot_index: Any, filler: Any) -> Any:
        """For numbers or arrays of them."""
        return slot_index * self.width + filler

    def split(self, columns: Any) -> tuple[Any, Any]:
        """The slot's index and the filler, of one column or of an array of them."""
        return columns // self.width, columns % self.width

    @cached_property
    def slot_index(self) -> dict[Slot, int]:
        return {slot: index for index, slot in enumerate(self.slots)}

    @cached_property
    def spelling_index(self) -> dict[str, int]:
        return {text: index for index, text in enumerate(self.spellings, self.word_count)}

    def inverse(self, slot_index: int) -> int:
        """The same slot, seen from its filler."""
        relation, direction = self.slots[slot_index]
        if direction == ADJACENT:
            return self.slot_index[adjacent_slot(-int(relation))]
        return self.slot_index[Slot(relation, HEADS if direction == DEPENDENTS else DEPENDENTS)]
