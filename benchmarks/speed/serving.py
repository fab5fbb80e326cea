"""The explorer over HTTP on loopback. No word is asked for twice, so each visit is a first one."""

import json
import random
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from processes import duration
from rows import Bench, Row

import semdb

WORDS_EACH = 30
CLIENTS = 20
SENTENCES = {"We shall meet the challenge.": "meet", "The river runs into the sea.": "runs"}


class Visit(NamedTuple):
    seconds: float
    ok: bool


def measure(bench: Bench) -> Iterator[Row]:
    with semdb.open(bench.store, read_only=True) as database:
        listed = database.words(top=100_000).words
    words = [{"word": word.word, "pos": word.pos} for word in listed if word.frequency >= 5]
    frequent, rare = words[:WORDS_EACH], words[-WORDS_EACH:]
    common = words[WORDS_EACH:1000]
    random.Random(0).shuffle(common)

    with serving(bench) as address:
        for name, chosen in (("commonest words", frequent), ("rare words", rare)):
            yield Row(
                f"Explorer: page of the {name}, median (slowest)", word_pages(address, chosen)
            )
        if not bench.is_largest:
            return
        with senses_running(address, common[-WORDS_EACH:]):
            beside = word_pages(address, common[:WORDS_EACH])
        yield Row("Explorer: a word's page while senses are worked out", beside)
        yield Row(f"Explorer: {CLIENTS} clients at once", crowd(address, common[WORDS_EACH:]))


@contextmanager
def serving(bench: Bench) -> Iterator[str]:
    command = [sys.executable, "-m", "semdb.cli", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen([*command, "--db", bench.store], stdout=subprocess.PIPE) as server:
        try:
            yield urlsplit(server.stdout.readline().decode().strip()).netloc
        finally:
            server.terminate()


def visit(address: str, view: str, query: dict[str, str]) -> Visit:
    started = time.perf_counter()
    try:
        with closing(HTTPConnection(address, timeout=300)) as connection:
            connection.request("GET", f"/{view}?{urlencode(query)}")
            response = connection.getresponse()
            response.read()
    except OSError:
        return Visit(time.perf_counter() - started, ok=False)
    return Visit(time.perf_counter() - started, response.status == 200)


def word_pages(address: str, words: list[dict[str, str]]) -> str:
    visits = [visit(address, "word", word) for word in words]
    if not all(one.ok for one in visits):
        raise RuntimeError(f"A word's page failed, among those of {json.dumps(words)}.")
    seconds = [one.seconds for one in visits]
    return f"{duration(statistics.median(seconds))} ({duration(max(seconds))})"


@contextmanager
def senses_running(address: str, words: list[dict[str, str]]) -> Iterator[None]:
    done = threading.Event()

    def ask() -> None:
        for word in words:
            if not done.is_set():
                visit(address, "senses", word)

    with ThreadPoolExecutor(1) as client:
        client.submit(ask)
        try:
            yield
        finally:
            done.set()


def crowd(address: str, words: list[dict[str, str]]) -> str:
    """Each client reads four words and their sentences, then one word's senses or a sentence."""

    def browse(client: int) -> list[tuple[str, Visit]]:
        own = words[4 * client : 4 * client + 4]
        steps = [(view, word) for word in own for view in ("word", "examples")]
        sentence, target = list(SENTENCES.items())[client // 2 % len(SENTENCES)]
        use = {"sentence": sentence, "target": target}
        steps += [("senses", own[0])] if client % 2 else [("sentence", use), ("regions", use)]
        return [(view, visit(address, view, query)) for view, query in steps]

    with ThreadPoolExecutor(CLIENTS) as clients:
        visits = [one for own in clients.map(browse, range(CLIENTS)) for one in own]
    median = statistics.median(one.seconds for view, one in visits if view == "word")
    errors = sum(not one.ok for _, one in visits)
    return f"{errors} errors in {len(visits)} requests; a word's page {duration(median)}"
