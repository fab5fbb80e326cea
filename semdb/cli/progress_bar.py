"""Progress on standard error: a bar in a terminal, and a line now and then in a log."""

import time
from datetime import timedelta
from types import TracebackType

from rich import progress as bars

from semdb.cli.tables import console
from semdb.cli.terminal import complain
from semdb.escaping import printable
from semdb.progress import Progress

_LOG_EVERY_SECONDS = 15


class ProgressBar(Progress):
    def __init__(self) -> None:
        self._bar = bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(bar_width=20),
            bars.TextColumn("{task.fields[status]}", markup=False),
            console=console(stderr=True),
            transient=True,
            disable=not console(stderr=True).is_terminal,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._task: bars.TaskID | None = None
        self._name, self._total = "", 0.0
        self._done = self._tokens = self._started = self._logged = 0.0

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def stage(self, name: str, total: float | None = None) -> None:
        self._bar.start()
        if self._task is not None:
            self._bar.remove_task(self._task)
        self._task = self._bar.add_task(printable(name), total=total, status="")
        self._name, self._total = name, total or 0.0
        self._done = self._tokens = 0.0
        self._started = time.monotonic()
        if self._bar.disable:
            self._log("")

    def advance(self, amount: float, tokens: int = 0) -> None:
        self._done += amount
        self._tokens += tokens
        if self._task is not None:
            status = self._status()
            self._bar.update(self._task, completed=self._done, status=status)
            if self._bar.disable and time.monotonic() - self._logged > _LOG_EVERY_SECONDS:
                self._log(status)

    def warn(self, message: str) -> None:
        complain(message)

    def _status(self) -> str:
        if not (self._total and self._done > 0):
            return ""
        share = min(self._done / self._total, 1)
        elapsed = max(time.monotonic() - self._started, 1e-3)
        rate = f"{self._tokens / elapsed:,.0f} tokens/s, " if self._tokens else ""
        return f"{share:.0%}, {rate}{timedelta(seconds=round(elapsed / share - elapsed))} left"

    def _log(self, status: str) -> None:
        self._logged = time.monotonic()
        complain(f"{self._name}: {status}" if status else f"{self._name}...")
