from .docbin import read_docbin as read_docbin
from .fast.pipeline import FastPipeline as FastPipeline
from .languages import is_language_code as is_language_code
from .models import choose_model as choose_model
from .parser import Parser as Parser
from .tokens import question_about as question_about
