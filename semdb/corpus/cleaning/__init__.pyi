from .characters import clean_characters as clean_characters
from .characters import clean_word as clean_word
from .characters import without_fence as without_fence
from .paragraphs import clean_paragraph as clean_paragraph
from .paragraphs import clean_paragraphs as clean_paragraphs
