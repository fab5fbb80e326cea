from .describing import find_senses as find_senses
from .results import Senses as Senses
