from .likelihood import signed_log_likelihood as signed_log_likelihood
from .methods import StructuredSpace as StructuredSpace
from .plausibility import prefer_all as prefer_all
from .results import Preference as Preference
from .structured import Meaning as Meaning
from .table import Preferences as Preferences
