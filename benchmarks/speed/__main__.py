"""Measure semdb's speed and memory at three sizes, and print the table that the docs hold.

    python benchmarks/speed CORPUS
    python benchmarks/speed CORPUS --keep stores --sizes 5M --parts asking

CORPUS is a folder of JSON Lines. Rows go to standard error as they are measured.
"""

import argparse
import multiprocessing
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from corpora import draw
from reporting import markdown_table, report_part
from rows import Bench, Row

SIZES = {"0.2M": 200_000, "5M": 5_000_000, "all": None}
PARTS = ("ingesting", "building", "asking", "evidence", "serving")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python benchmarks/speed",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder for the stores, as SIZE.db")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    if not options.corpus.is_dir():
        parser.error(f"{options.corpus} is not a folder")
    for size in options.sizes:
        is_kept = options.keep and (options.keep / f"{size}.db").exists()
        if is_kept and "ingesting" in options.parts:
            parser.error(f"{options.keep} has {size}.db; delete it, or leave out `ingesting`")
        if not is_kept and "ingesting" not in options.parts:
            parser.error(f"without `ingesting`, --keep must name a folder that has {size}.db")
    return options


def prepare(size: str, corpus: Path, folder: Path, scratch: Path) -> Bench:
    if words := SIZES[size]:
        if not (folder / size).exists():
            draw(corpus, words, folder / size)
        corpus = folder / size
    return Bench(size, corpus.resolve(), folder / f"{size}.db", scratch, is_largest=not words)


def main() -> None:
    options = read_options()
    rows: dict[str, dict[str, list[Row]]] = {part: {} for part in PARTS if part in options.parts}
    failed = []
    with nullcontext(options.keep) if options.keep else TemporaryDirectory() as name:
        folder = Path(name).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for size in (size for size in SIZES if size in options.sizes):
            for part in rows:
                # A process for each part, so that none finds memory taken or caches warm.
                with (
                    TemporaryDirectory(dir=folder) as scratch,
                    ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
                ):
                    bench = prepare(size, options.corpus, folder, Path(scratch))
                    try:
                        rows[part][size] = pool.submit(report_part, part, bench).result()
                    except Exception:
                        traceback.print_exc()
                        failed.append(f"{part} at {size}")
    print(markdown_table(list(rows.values())))
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
