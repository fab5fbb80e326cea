"""Answering many clients from a `Database`, which serves one thread at a time.

Quick questions are answered in this process. Every other lane has a process of its own: as a
thread, a slow question would hold Python's lock, which SQLite gives up and waits for at every row.
"""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

from loky.process_executor import ShutdownExecutorError

from semdb.errors import SemdbError
from semdb.processes import interrupts_held, worker_pool
from semdb.questions.result import Result
from semdb.summary.results import Info
from semdb.web.following import FollowedStore
from semdb.web.views import VIEWS, Ask, Given, Lane
from semdb.words.results import ListedWord

MAX_WAITING = 48  # slow questions, over all lanes
_IDLE_SECONDS = 1800  # then a worker gives its memory back
_WORKER_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "1.5e9"}


class BusyError(SemdbError):
    """The question is fine, but can't be answered now."""


class Overview(NamedTuple):
    changed: tuple[int, int]
    info: Info
    common_nouns: list[ListedWord]


class Lanes:
    def __init__(self, path: Path, model: str | None = None) -> None:
        self._store = FollowedStore(path)
        self.path, self._model = self._store.path, model
        self._turns = {lane: threading.Lock() for lane in get_args(Lane)}
        self._workers: dict[Lane, Any] = {}
        self._room = threading.Semaphore(MAX_WAITING)
        self._overview: Overview | None = None
        self._first_to_load, self._has_loaded = threading.Lock(), threading.Event()
        self._is_stopping = False

    def overview(self) -> Overview:
        """Every page needs this, so it is kept until the file changes."""
        changed = self._store.version()
        if self._overview is None or self._overview.changed != changed:
            with self._turns["quick"]:
                database = self._store.database()
                nouns = database.words(pos="noun", top=10).words
                self._overview = Overview(changed, database.info(), nouns)
        return self._overview

    def ask(self, name: str, given: Given, has_left: Callable[[], bool] = bool) -> Result:
        view = VIEWS[name]
        lane = view.lane_for(given)
        if lane == "quick":
            with self._turns[lane]:
                return view.ask(self._store.database(), given)
        if not self._room.acquire(blocking=False):
            raise BusyError("Too many slow questions are waiting. Try again in a minute.")
        try:
            with self._turns[lane]:
                # Someone who clicks through words leaves a trail of questions behind.
                if has_left() or self._is_stopping:
                    raise BusyError("The browser has stopped waiting, or the server is stopping.")
                return self._in_worker(lane, view.ask, given)
        finally:
            self._room.release()

    def _in_worker(self, lane: Lane, ask: Ask, given: Given) -> Result:
        if lane not in self._workers:
            self._workers[lane] = worker_pool(1, _WORKER_ENVIRONMENT, idle_seconds=_IDLE_SECONDS)
        try:
            with interrupts_held():
                job = self._workers[lane].submit(_answer, self.path, self._model, ask, given)
            result: Result = job.result()
        except ShutdownExecutorError:
            raise BusyError("The server is stopping.") from None
        except BrokenExecutor:
            self._workers.pop(lane, None)
            raise BusyError(
                "The process that was answering died, perhaps for lack of memory. Try again."
            ) from None
        return result

    def load_sentence_models(self, seconds: float = 0) -> bool:
        """Whether they are ready within that time. Fetching them can take minutes, and goes on."""

        def load() -> None:
            try:
                with suppress(SemdbError):  # the real question will report it
                    self.ask("sentence", {"sentence": "word", "target": "word", "pos": "noun"})
            finally:
                self._has_loaded.set()

        if self._first_to_load.acquire(blocking=False):
            threading.Thread(target=load, daemon=True).start()
        return self._has_loaded.wait(seconds)

    def stop_workers(self) -> None:
        self._is_stopping = True
        while self._workers:
            self._workers.popitem()[1].shutdown(kill_workers=True)

    def close(self) -> None:
        self.stop_workers()
        # A question that is waiting for a locked file must not hold up the exit.
        if self._turns["quick"].acquire(timeout=1):
            self._store.close()
            self._turns["quick"].release()


_opened = cache(FollowedStore)  # once in each worker


def _answer(path: Path, model: str | None, ask: Ask, given: Given) -> Result:
    return ask(_opened(path, model).database(), given)
