"""Methods that set words and subcorpora against each other."""

from collections.abc import Iterable
from pathlib import Path

from semdb.api.session import PathLike, Session, listed
from semdb.comparison.results import Comparison, SubcorpusComparison, Trend
from semdb.errors import UsageError


class Comparisons(Session):
    def compare(
        self,
        a: str,
        b: str | None = None,
        *,
        pos: str | None = None,
        where: str | None = None,
        against: str | None = None,
        top: int = 10,
    ) -> Comparison:
        """Two words; or one word in `where` and in `against`, which by default is the rest."""
        from semdb.comparison.fillers import compare_across, compare_words, two_subcorpora

        with self._reading(top) as loaded:
            if b is not None and against is None:
                return compare_words(loaded, loaded.scope(where), a, b, pos, top)
            if b is None and where is not None:
                return compare_across(loaded, *two_subcorpora(loaded, where, against), a, pos, top)
        raise UsageError(
            "Compare two words, or one word in two subcorpora, as in `semdb compare follow pursue`"
            " or `semdb compare liberty --where 'year<1900' --against 'year>=1900'`."
        )

    def compare_subcorpora(
        self, where: str, against: str | None = None, *, pos: str | None = None, top: int = 10
    ) -> SubcorpusComparison:
        """The words that are key to each subcorpus, and those whose use differs most."""
        from semdb.comparison.fillers import two_subcorpora
        from semdb.comparison.subcorpora import compare_subcorpora

        with self._reading(top) as loaded:
            return compare_subcorpora(loaded, *two_subcorpora(loaded, where, against), pos, top)

    def trend(
        self,
        *words: str | Iterable[str],
        over: str = "year",
        step: float | None = None,
        pos: str | None = None,
        where: str | None = None,
        plot: PathLike | None = None,
    ) -> Trend:
        """The words' frequencies along a numeric field. `plot` names a PNG or SVG file to draw."""
        from semdb.comparison.trend import trend

        each = [word for given in words for word in listed(given)]
        with self._reading() as loaded:
            result = trend(loaded, loaded.subcorpus(where), each, pos, over, step)
        if plot is not None:
            from semdb.comparison.trend_picture import draw_trend
            from semdb.exporting.destination import replacement
            from semdb.pictures import check_picture_path

            check_picture_path(Path(plot))
            with replacement(Path(plot).expanduser(), self._store) as draft:
                draw_trend(result, draft)
        return result
