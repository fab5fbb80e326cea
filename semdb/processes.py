"""Worker processes that leave Ctrl-C to their parent, and end when it does."""

import os
import signal
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

import loky
import psutil

_WATCH_SECONDS = 0.25


def worker_pool(
    workers: int,
    environment: Mapping[str, str],
    *,
    niceness: int = 0,
    idle_seconds: float | None = None,
) -> loky.ProcessPoolExecutor:
    return loky.ProcessPoolExecutor(
        workers,
        timeout=idle_seconds,
        initializer=_start_worker,
        initargs=(os.getpid(), niceness),
        env=environment,
    )


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A worker that starts in here does not hear Ctrl-C while it is still importing."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent: int, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        os.nice(niceness)
    threading.Thread(target=_exit_with, args=[parent], daemon=True).start()


def _exit_with(parent: int) -> None:
    # Not by os.getppid(): on Windows that stays the same, and may name a launcher.
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_WATCH_SECONDS)
    os._exit(1)
