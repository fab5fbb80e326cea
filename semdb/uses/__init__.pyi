from .mentions import MentionFinder as MentionFinder
from .reading import UseReader as UseReader
from .results import Tokens as Tokens
from .tokens import read_tokens as read_tokens
