from .results import Evaluation as Evaluation
from .substitute_files import read_labelled as read_labelled
from .tasks import evaluate as evaluate
