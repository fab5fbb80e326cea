"""The workers of a Dask cluster, as a pool.

The scheduler keeps each task's text, and gives it to another worker if the first one dies.
"""

import logging
import os
import pickle
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from importlib.metadata import version
from typing import Any

from semdb.errors import ModelError, SemdbError, UsageError, missing_extra
from semdb.ingestion.pool import Pool
from semdb.ingestion.tasks import Parsed, Task, parse_task
from semdb.messages import option
from semdb.parsing.models import Model, choose_model
from semdb.progress import Progress

_CONNECT_SECONDS, _POLL_SECONDS = 10, 5  # chosen by hand
_GO_ON = "Finished work is kept: run the same command again."


@contextmanager
def cluster_pool(address: str | None, progress: Progress) -> Iterator[Pool | None]:
    if not address:
        yield None
        return
    try:
        import distributed  # noqa: PLC0415 (an optional extra)
    except ImportError:
        raise missing_extra(option("scheduler"), "cluster") from None
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False, name="semdb")
    except OSError:
        raise SemdbError(
            f"No Dask scheduler answers at {address}. Check that it runs, and that this is the"
            " address that it prints, not that of its dashboard."
        ) from None
    except (ValueError, TypeError) as error:
        fault = f" takes an address such as tcp://HOST:8786, not {address!r} ({error})."
        raise UsageError(option("scheduler") + fault, value=address) from None
    log = logging.getLogger("distributed.client")
    log.addFilter(_has_no_traceback)
    try:
        yield _Cluster(client, address, progress)
    finally:
        client.close()
        log.removeFilter(_has_no_traceback)


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """Dask logs one when it loses the scheduler, which we report in plain words."""
    return not record.exc_info


class _Cluster:
    def __init__(self, client: Any, address: str, progress: Progress) -> None:
        self._client, self._address, self._progress = client, address, progress
        self._version = version("semdb")
        self._warned: set[str] = set()

    def workers(self) -> int:
        with self._plain_errors():
            threads: dict[str, int] = self._client.nthreads()
        if max(threads.values(), default=1) > 1:
            self._warn_once(
                "A worker parses on one thread, however many it has. To use every core, start"
                " them with --nthreads 1 and --nworkers for the number of cores."
            )
        return len(threads)

    def submit(self, task: Task) -> Callable[[], Parsed]:
        # As bytes, so that another version of semdb is refused before it misreads the task.
        with self._plain_errors():
            future = self._client.submit(parse, self._version, pickle.dumps(task), pure=False)
        return partial(self._result, future)

    def _result(self, future: Any) -> Parsed:
        while True:
            with self._plain_errors(), suppress(TimeoutError):
                parsed: Parsed = future.result(timeout=_POLL_SECONDS)
                return parsed
            if not self.workers():
                self._warn_once(f"The cluster at {self._address} has no workers. Waiting for one.")

    def _warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._progress.warn(message)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        """Dask passes on errors of every class, from itself and from the workers."""
        from distributed import KilledWorker  # noqa: PLC0415 (an optional extra)

        try:
            yield
        except SemdbError:
            raise
        except KilledWorker:
            raise SemdbError(
                f"Several workers died on the same text, perhaps for lack of memory. {_GO_ON}"
            ) from None
        except Exception as error:
            cause = f"{type(error).__name__}: {' '.join(str(error).split())[:300]}"
            raise SemdbError(
                f"The cluster at {self._address} failed ({cause}). Check that the scheduler still"
                f" runs, and that it and every worker have semdb {self._version}. {_GO_ON}"
            ) from error


def parse(wanted_version: str, pickled_task: bytes) -> Parsed:
    """What runs on a worker. Every version of semdb must keep this name and signature."""
    if (own := version("semdb")) != wanted_version:
        raise SemdbError(
            f"A worker on {platform.node()} has semdb {own}, and this machine {wanted_version}."
            " Install the same version everywhere."
        )
    task: Task = pickle.loads(pickled_task)
    return parse_task(task._replace(model=task.model and _own_copy(task.model)))


@lru_cache
def _own_copy(model: Model) -> Model:
    """The same model as this worker has it, which may be on another disk than the writer's."""
    shared = str(model.folder) if os.access(model.folder, os.R_OK) else None
    try:
        found = choose_model(os.environ.get("SEMDB_MODEL") or shared or model.name)
    except (ModelError, OSError) as error:
        fault = error.message if isinstance(error, ModelError) else str(error)
    else:
        if (found.name, found.version) == (model.name, model.version):
            return found
        fault = f"It has {found.name} {found.version}, in {found.folder}."
    raise ModelError(
        f"A worker on {platform.node()} lacks {model.name} {model.version}. Install that there,"
        " or start the workers with $SEMDB_MODEL set to its folder. " + fault
    )
