"""The state of the one process that writes: form ids, and the tokens that wait to be counted."""

from semdb.ingestion.language import RunLanguage
from semdb.store import counting, state
from semdb.store.connection import Store
from semdb.store.forms import FormNumbers

# About how many tokens are counted in the time that one task is parsed.
_COUNTED_PER_TASK = 250_000


class Writer:
    def __init__(self, store: Store, language: RunLanguage) -> None:
        self.store, self.language = store, language
        self.numbers = FormNumbers(store)
        self.tokens = 0
        self._uncounted = 0

    def record_language(self) -> None:
        """Belongs in the transaction that stores text."""
        if self.language.code:
            state.set_setting(self.store, "language", self.language.code)
        if self.language.model_used:
            state.record_model(self.store, *self.language.model_used)

    def stored(self, tokens: int, tasks_left: int = 0) -> None:
        """Take note of a commit, and count what waits once there is enough of it."""
        self.tokens += tokens
        self._uncounted += tokens
        # No worker overlaps the last count, so most of it is done while they finish their tasks.
        is_near_the_end = 0 < tasks_left * _COUNTED_PER_TASK <= self._uncounted
        if is_near_the_end or self._uncounted >= counting.tokens_worth_counting(self.store):
            with self.store.large_cache():
                counting.count_waiting_documents(self.store)
            self._uncounted = 0
