"""Record what semdb answers, so that two versions of the code can be compared with `diff -r`.

    python benchmarks/record_answers.py STORE.db OUTPUT_DIR [--gold DIR] [--only PATTERN]

The cases are in record_answers.txt, and are written for a store of the State of the Union
addresses. Each group of them runs in a temporary folder, on a fresh copy of the store, and each
case becomes one file. The code that answers is the `semdb` that Python imports, so PYTHONPATH
chooses the version.
"""

import argparse
import dataclasses
import hashlib
import http.client
import io
import itertools
import json
import os
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Mapping
from contextlib import ExitStack, chdir, closing, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock
from urllib.parse import quote, urlsplit

import semdb
from semdb.cli.main import main as run_semdb

LONGEST_SHOWN = 100_000  # bytes; a longer output is given by its start and its hash
ALTERNATIVES = re.compile(r"\{([^{}]*\|[^{}]*)\}")
VARYING_HEADERS = {"Content-Length", "Date", "ETag", "Last-Modified"}
# Timings, lines of progress that come by the clock, and the size of the store's file.
MASKS = {
    r"(?m)^.*: \d+%, .* left\n": "",
    r"(?<=tokens in )[\d,.]+(?= s\.)": "…",
    r'("(?:seconds|bytes)": ?)[\d.e-]+': r"\1…",
    r"(?m)^bytes +[\d,]+": "bytes …",
    r"(,tokens,seconds\b.*\n(?:\d+,){6})[\d.e-]+": r"\1…",
    r"(,model,bytes\b.*\n(?:[^,]*,){7})\d+": r"\1…",
}


def read_groups(path: Path) -> dict[str, list[str]]:
    """Each group's steps, with their alternatives written out."""
    groups: dict[str, list[str]] = {}
    for step in re.findall(r"(?m)^[^#\s].*(?:\n    .*)*", path.read_text(encoding="utf-8")):
        if step.startswith("["):
            steps = groups[step.strip("[]")] = []
        else:
            parts = ALTERNATIVES.split(step)
            choices = [part.split("|") if i % 2 else [part] for i, part in enumerate(parts)]
            steps += ["".join(choice).rstrip(" ") for choice in itertools.product(*choices)]
    return groups


def record_group(steps: list[str], output: Path) -> None:
    """Carry out the steps in the working directory, which has the store as semdb.db."""
    with ExitStack() as stack:
        port = None
        for number, step in enumerate(steps, 1):
            kind, _, rest = step.partition(" ")
            if kind == "write":
                write_file(*rest.split("\n    "))
                continue
            before = files_here()
            if kind == "get":
                port = port or start_explorer(stack)
                answer = ask_explorer(port, rest)
            else:
                answer = {"semdb": ask_command, "python": ask_python}[kind](rest)
            for path, _ in sorted(files_here() - before):
                answer[f"file {path}"] = file_content(path)
            text = "".join(f"--- {name}\n{shown(content)}\n" for name, content in answer.items())
            text = text.replace(str(Path.cwd()), "FOLDER")  # whose name is random
            for pattern, replacement in MASKS.items():
                text = re.sub(pattern, replacement, text)
            name = re.sub(r"\W+", "-", rest, flags=re.ASCII).strip("-")[:70]
            (output / f"{number:03}-{name}.txt").write_bytes(f"{step}\n{text}".encode())


def write_file(name: str, *lines: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def ask_command(line: str) -> dict[str, bytes]:
    line, _, piped = line.partition(" < ")
    stdin = io.TextIOWrapper(io.BytesIO(Path(piped).read_bytes() if piped else b""))
    stdout, stderr = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    status: object = 0
    with mock.patch("sys.stdin", stdin), redirect_stdout(stdout), redirect_stderr(stderr):
        try:
            run_semdb(shlex.split(line))
        except SystemExit as stop:
            status = stop.code or 0
        except Exception as error:
            status = f"CRASH {error!r}"
    return {
        "exit status": str(status).encode(),
        "stdout": stdout.buffer.getvalue(),
        "stderr": stderr.buffer.getvalue(),
    }


def ask_python(expression: str) -> dict[str, bytes]:
    modules = {"semdb": semdb, "os": os, "shutil": shutil, "sqlite3": sqlite3, "Path": Path}
    with semdb.open("semdb.db") as db:
        try:
            value = eval(expression, {"db": db, **modules})
            return {"value": json.dumps(value, default=plain, indent=1).encode()}
        except Exception as error:
            kind = "error" if isinstance(error, semdb.SemdbError) else "CRASH"
            return {kind: str(plain(error)).encode()}


def plain(value: object) -> object:
    """What JSON can hold of a result, without the names of its classes."""
    if isinstance(value, Exception):
        return f"{type(value).__name__}: {value}"
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else str(value)


def start_explorer(stack: ExitStack) -> int:
    command = [sys.executable, "-m", "semdb.cli", "serve", "--port", "0", "--no-browser"]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(server.terminate)
    return urlsplit(server.stdout.readline().strip()).port or sys.exit(
        "The explorer did not start."
    )


def ask_explorer(port: int, path: str) -> dict[str, bytes]:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        connection.request("GET", quote(path, safe="/?&=,"))
        response = connection.getresponse()
        headers = [f"{k}: {v}" for k, v in response.getheaders() if k not in VARYING_HEADERS]
        return {
            "status": str(response.status).encode(),
            "headers": "\n".join(sorted(headers)).encode(),
            "body": response.read(),
        }


def files_here() -> set[tuple[Path, int]]:
    """The files other than stores, each with the time that it was written."""
    paths = Path().rglob("*")
    return {(p, p.stat().st_mtime_ns) for p in paths if p.is_file() and p.suffix != ".db"}


def file_content(path: Path) -> bytes:
    if path.suffix != ".npz":
        return path.read_bytes()
    with zipfile.ZipFile(path) as archive:  # whose own bytes have the time of writing
        return "\n".join(f"{n}: {digest(archive.read(n))}" for n in archive.namelist()).encode()


def shown(content: bytes) -> str:
    try:
        text = content.decode()
    except UnicodeDecodeError:
        return digest(content)
    return text if len(content) <= LONGEST_SHOWN else f"{text[:2000]}\n… {digest(content)}"


def digest(content: bytes) -> str:
    return f"{len(content):,} bytes, SHA-256 {hashlib.sha256(content).hexdigest()}"


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    arguments.add_argument("store", type=Path)
    arguments.add_argument("output", type=Path, help="gets a folder for each group")
    arguments.add_argument("--gold", type=Path, help="the public benchmarks, for the group `gold`")
    arguments.add_argument("--only", default="", help="a regular expression for groups' names")
    options = arguments.parse_args()
    groups = read_groups(Path(__file__).with_suffix(".txt"))
    chosen = [n for n in groups if re.search(options.only, n) and (options.gold or n != "gold")]
    if not chosen:
        arguments.error(f"The groups are {', '.join(groups)}. The last needs --gold.")

    code = Path(semdb.__file__).resolve().parent
    print(f"Recording {code}")
    os.environ.pop("SEMDB_DB", None)
    os.environ.update(COLUMNS="100", PYTHONPATH=str(code.parent), SOURCE_DATE_EPOCH="0")
    for name in chosen:
        started, output = time.perf_counter(), options.output.resolve() / name
        shutil.rmtree(output, ignore_errors=True)
        output.mkdir(parents=True)
        with tempfile.TemporaryDirectory() as folder:
            shutil.copyfile(options.store, Path(folder, "semdb.db"))
            Path(folder, "matplotlibrc").write_text("svg.hashsalt: fixed\n")  # else ids are random
            if name == "gold":
                Path(folder, "gold").symlink_to(options.gold.resolve())
            with chdir(folder):
                record_group(groups[name], output)
        print(f"{name}: {len(list(output.iterdir()))} cases, {time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main()
