from .examples import find_examples as find_examples
from .results import Examples as Examples
