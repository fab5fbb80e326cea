from .converting import convert as convert
from .converting import read_config as read_config
from .downloading import fetch_file as fetch_file
from .downloading import fetch_package as fetch_package
from .english_wordnet import english_wordnet as english_wordnet
from .hub import find_model as find_model
from .language_model import LanguageModel as LanguageModel
from .wordnet import WordNet as WordNet
