from .progress_bar import ProgressBar as ProgressBar
from .quotations import draw_keyword_lines as draw_keyword_lines
from .quotations import draw_sentences as draw_sentences
from .tables import draw_table as draw_table
