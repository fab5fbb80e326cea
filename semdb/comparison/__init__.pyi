from .fillers import compare_across as compare_across
from .fillers import compare_words as compare_words
from .results import Comparison as Comparison
from .results import SubcorpusComparison as SubcorpusComparison
from .results import Trend as Trend
from .subcorpora import compare_subcorpora as compare_subcorpora
from .trend import count_trend as count_trend
from .trend_picture import draw_trend as draw_trend
