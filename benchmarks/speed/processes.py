"""Timing whole processes and warm calls."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

# A child's peak memory starts from its parent's, so a small process stands in between.
_LAUNCHER = """
import json, os, subprocess, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print("\\n" + json.dumps([time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak]))
sys.exit(status != 0)
"""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float  # of the process and the children that it waited for
    peak_bytes: int  # of the largest of them
    output: str


def run_python(*arguments: object, python: str = sys.executable) -> Run:
    """Run Python with these arguments, such as "-c" and a program. A failure is an error."""
    command = [python, *map(str, arguments)]
    # An installed package has its bytecode, so no run should have to compile it again.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    done = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, *command],
        env=environment,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stderr}")
    output, _, figures = done.stdout.rstrip("\n").rpartition("\n")
    return Run(*json.loads(figures), output.rstrip())


def run_semdb(*arguments: object) -> Run:
    return run_python("-m", "semdb.cli", *arguments)


def seconds_of(call: Callable[..., Any], *arguments: Any) -> float:
    started = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - started


def median_seconds(call: Callable[[Any], Any], inputs: Iterable[Any]) -> float:
    return statistics.median(seconds_of(call, one) for one in inputs)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.0f} s" if seconds >= 100 else f"{seconds:#.3g} s"
    return f"{seconds * 1000:.0f} ms" if seconds >= 0.01 else f"{seconds * 1000:#.2g} ms"


def memory(size: float) -> str:
    return f"{size / 2**30:.2f} GiB" if size >= 2**30 else f"{size / 2**20:.0f} MiB"
