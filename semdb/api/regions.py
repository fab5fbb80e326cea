"""The part of the public object that is reached as `database.regions`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from semdb.api.session import PathLike, listed
from semdb.cache import ModelCache
from semdb.errors import SemdbError, StoreError, UsageError
from semdb.progress import Progress
from semdb.regions import classifying as regions
from semdb.regions import training as region_training
from semdb.regions.results import HoldingRegions, RegionList, RegionMap, RegionOutline, Verdict
from semdb.regions.settings import RegionSettings
from semdb.substitution.requests import Request


class Regions:
    """`settings` are always `kind`, `tokens` and `space`, as in `RegionSettings`."""

    def __init__(self, current: Callable[[], ModelCache], progress: Progress) -> None:
        self._current, self._progress = current, progress

    @contextmanager
    def _asking(self) -> Iterator[ModelCache]:
        """Regions trained on the way are stored afterwards, if the file can be written now."""
        store = self._current().store
        with store.transaction(write=False):
            loaded = self._current()
            yield loaded
        if loaded.regions.unsaved:
            with suppress(StoreError), store.sole_writer(), store.transaction():
                if loaded is self._current():
                    loaded.regions.save_all()
                    loaded.revision = store.revision()
            loaded.regions.unsaved.clear()

    def train(
        self,
        *words: str | Iterable[str],
        pos: str | None = None,
        min_count: int | None = None,
        include: Iterable[str] = (),
        hyponyms: bool = False,
        **settings: str,
    ) -> RegionList:
        """Learn and store the regions of these words, or of all with at least `min_count` uses."""
        with self._current().store.sole_writer():
            return region_training.train_regions(
                self._current(),
                [word for given in words for word in listed(given)],
                RegionSettings(**settings),
                self._progress,
                pos=pos,
                min_count=min_count,
                include=listed(include),
                hyponyms=hyponyms,
            )

    def stored(self) -> RegionList:
        return region_training.list_regions(self._current())

    def drop(
        self, words: Iterable[str] | None, *, pos: str | None = None, kind: str | None = None
    ) -> RegionList:
        """Drop the regions of these words, or with None of all. Returns those that went."""
        with self._current().store.sole_writer():
            return region_training.drop_regions(
                self._current(), None if words is None else listed(words), pos, kind
            )

    def classify(
        self,
        sentence: str,
        target: str,
        word: str,
        *,
        offset: int | None = None,
        pos: str | None = None,
        examples: int = 3,
        **settings: str,
    ) -> Verdict:
        """Whether this use of `target` lies in the region of `word`."""
        (answer,) = self.classify_many(
            [(Request(sentence, target, offset, pos), word)], examples=examples, **settings
        )
        if isinstance(answer, SemdbError):
            raise answer
        return answer

    def classify_many(
        self, questions: Iterable[tuple[Request, str]], *, examples: int = 0, **settings: str
    ) -> list[Verdict | SemdbError]:
        questions = list(questions)
        with self._asking() as loaded:
            return regions.classify_all(loaded, questions, RegionSettings(**settings), examples)

    def holding(
        self,
        sentence: str,
        target: str,
        *,
        offset: int | None = None,
        pos: str | None = None,
        top: int = 10,
        examples: int = 0,
        **settings: str,
    ) -> HoldingRegions:
        """The words whose regions hold this use of `target`."""
        with self._asking() as loaded:
            request = Request(sentence, target, offset, pos)
            return regions.holding_regions(
                loaded, request, RegionSettings(**settings), top, examples
            )

    def outline(
        self, word: str, *, pos: str | None = None, top: int = 10, **settings: str
    ) -> RegionOutline:
        """The contexts at a region's core, and on either side of its boundary."""
        with self._asking() as loaded:
            return regions.outline_region(loaded, word, pos, RegionSettings(**settings), top)

    def map(
        self,
        words: Iterable[str] = (),
        *,
        pos: str | None = None,
        sentence: str | None = None,
        target: str | None = None,
        offset: int | None = None,
        examples: int = 0,
    ) -> RegionMap:
        """The words' regions in a plane, with one use if it is given.

        For a use without `words`: its best substitutes, and neighbors that don't fit it.
        """
        from semdb.regions.region_map import map_regions

        if (sentence is None) != (target is None):
            raise UsageError("To mark a use, give both its sentence and its target word.")
        request = None if sentence is None else Request(sentence, target or "", offset, pos)
        with self._asking() as loaded:
            return map_regions(loaded, listed(words), pos, request, examples)

    def plot(self, words: Iterable[str], path: PathLike, **options: Any) -> None:
        """Write what `map` gives for these words and options as a PNG or SVG picture."""
        from semdb.exporting.destination import replacement
        from semdb.pictures import check_picture_path
        from semdb.regions.plot import draw_regions

        check_picture_path(Path(path))
        with replacement(Path(path).expanduser(), self._current().store) as draft:
            draw_regions(self.map(words, **options), options.get("sentence"), draft)
