import asyncio
import hashlib
import io
import json
import shutil
import socket
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import spacy
from ingest_support import write

import semdb
from semdb.errors import ModelError
from semdb.parsing import models
from semdb.parsing.parser import Parser
from semdb.pretrained import downloading
from semdb.pretrained.cache import CondaPackage

NAME = "xx_tiny"


def packed(folder, name):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:bz2", compresslevel=1) as archive:
        archive.add(folder, f"site-packages/{name}/{name}-3.8.0")
    return file.getvalue()


class Channel(ThreadingHTTPServer):
    """Stands in for conda-forge. It answers each request with the next of its `replies`."""

    def __init__(self, monkeypatch):
        super().__init__(("127.0.0.1", 0), Reply)
        self.replies, self.asked, self.stopping = [], [], threading.Event()
        self.url, self._monkeypatch = f"http://127.0.0.1:{self.server_port}", monkeypatch
        monkeypatch.setattr(downloading, "_url", lambda _: f"{self.url}/package")

    def offer(self, name, content):
        package = CondaPackage("model.tar.bz2", len(content), hashlib.sha256(content).hexdigest())
        self._monkeypatch.setitem(models._ON_CONDA_FORGE, name, package)
        self.content = content


class Reply(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        kind, content = self.server.replies.pop(0), self.server.content
        if kind == "missing":
            return self.send_error(404)
        if kind != "silent":
            self.send_response(200)
            self.end_headers()
        bodies = {"whole": content, "tampered": content[::-1], "long": content * 2, "silent": b""}
        self.wfile.write(bodies.get(kind, content[:10]))
        return kind in ("silent", "stalled") and self.server.stopping.wait()


@pytest.fixture
def channel(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    write(folder / "config.cfg", "")
    write(folder / "meta.json", json.dumps({"lang": "xx", "name": "tiny", "version": "3.8.0"}))
    monkeypatch.setenv("SEMDB_CACHE", "cache")
    monkeypatch.setenv("no_proxy", "*")
    with Channel(monkeypatch) as server:
        server.offer(NAME, packed(folder, NAME))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.stopping.set()
        server.shutdown()


def test_a_model_is_fetched_once(channel):
    channel.replies.append("whole")
    assert models.choose_model(NAME).language == "xx"
    assert models.choose_model(None, (NAME, "3.8.0")).name == NAME
    assert [path.name for path in Path("cache").iterdir()] == [f"{NAME}-3.8.0"]


def test_a_model_is_fetched_inside_an_event_loop(channel):
    async def cell():
        return models.choose_model(NAME)

    channel.replies.append("whole")
    assert asyncio.run(cell()).name == NAME


def test_a_model_is_fetched_through_a_proxy(channel, monkeypatch):
    monkeypatch.setattr(downloading, "_url", lambda _: f"{channel.url}/far")
    monkeypatch.setenv("http_proxy", channel.url)
    monkeypatch.setenv("no_proxy", "")
    channel.replies.append("whole")
    assert models.choose_model(NAME).name == NAME
    assert channel.asked == [f"{channel.url}/far"]  # only a proxy is given the whole address


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("tampered", "checksum"),
        ("long", "checksum"),
        ("short", "only 10 of its"),
        ("missing", "404"),
        ("silent", "nothing came for"),
        ("stalled", "nothing came for"),
    ],
)
def test_a_failed_fetch_names_its_cause_and_leaves_nothing(channel, monkeypatch, reply, cause):
    if "nothing" in cause:
        monkeypatch.setattr(downloading, "_SILENCE_SECONDS", 0.2)
    channel.replies.append(reply)
    with pytest.raises(ModelError, match=f"Could not fetch {NAME}.*{cause}.*spacy download"):
        models.choose_model(NAME)
    assert not list(Path("cache").iterdir())


def test_a_server_that_refuses(channel, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(
            downloading, "_url", lambda _: f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        )
        with pytest.raises(ModelError, match="refused"):
            models.choose_model(NAME)


def test_a_cache_that_cannot_be_written(channel):
    write("cache", "a file in its place")
    with pytest.raises(ModelError, match=r"Set \$SEMDB_CACHE"):
        models.choose_model(NAME)


@pytest.fixture(scope="module")
def english():
    return models.choose_model("en_core_web_sm")


def test_parsing_has_its_own_label_after_a_fetch(english, channel, monkeypatch):
    class Listener(semdb.Progress):
        def stage(self, name, total=None):
            stages.append([name, total, 0])

        def advance(self, amount, tokens=0):
            stages[-1][2] += amount

    stages, text = [], write("a.txt", "The dog chased the cat.")
    monkeypatch.setitem(models._DEFAULT_MODELS, "en", NAME)
    channel.offer(NAME, packed(english.folder, NAME))
    channel.replies.append("whole")
    with semdb.open(progress=Listener()) as database:
        database.ingest(text, workers=1, build=False)
    fetching = stages.index([f"Fetching {NAME}", len(channel.content), len(channel.content)])
    assert stages[fetching + 1] == ["Parsing", text.stat().st_size, text.stat().st_size]


def test_a_model_folder_is_found_from_another_working_directory(english, sample_path, monkeypatch):
    shutil.copytree(english.folder, "mine")
    with semdb.open(sample_path, model="./mine") as database:
        monkeypatch.chdir(write("elsewhere/file", "").parent)
        assert database.rank("She ran the company.", "ran").substitutes


@pytest.mark.parametrize(
    ("name", "message"),
    [("xx_missing", "not installed"), ("./nowhere", "not a spaCy model"), ("bad", "not describe")],
)
def test_a_model_that_is_not_there(name, message):
    write("bad/config.cfg", "")
    write("bad/meta.json", "{")
    with pytest.raises(ModelError, match=message):
        models.choose_model(name)


def test_another_version_than_the_store_has():
    with pytest.raises(ModelError, match=r"parsed with en_core_web_sm 0\.1"):
        models.choose_model(None, ("en_core_web_sm", "0.1"))


def test_a_model_without_a_parser():
    spacy.blank("en").to_disk("blank")
    with pytest.raises(ModelError, match="no dependency parser"):
        Parser(models.choose_model("blank"), fast=True)
