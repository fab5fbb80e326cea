import hashlib
import json
from pathlib import Path

import pytest
import spacy
from ingest_support import write
from rattler import package_streaming

from semdb.errors import ModelError
from semdb.parsing import models
from semdb.parsing.parser import Parser

NAME, PACKAGE = "xx_tiny", b"the package"


@pytest.fixture
def downloads(monkeypatch):
    """What each download will deliver, in place of the network."""
    deliveries = []

    async def download(client, url, writer):
        if isinstance(delivery := deliveries.pop(0), Exception):
            raise delivery
        writer.write(delivery)

    def extract(archive, destination):
        folder = destination / "site-packages" / NAME / f"{NAME}-1.0"
        write(folder / "config.cfg", "")
        write(folder / "meta.json", json.dumps({"lang": "xx", "name": "tiny", "version": "1.0"}))

    package = models._Package("1.0", len(PACKAGE), hashlib.sha256(PACKAGE).hexdigest())
    monkeypatch.setitem(models._ON_CONDA_FORGE, NAME, package)
    monkeypatch.setattr(package_streaming, "download_to_writer", download)
    monkeypatch.setattr(package_streaming, "extract", extract)
    monkeypatch.setenv("SEMDB_CACHE", "cache")
    return deliveries


def test_a_model_is_fetched_once(downloads):
    downloads.append(PACKAGE)
    assert models.choose_model(NAME).language == "xx"
    assert models.choose_model(None, (NAME, "1.0")).name == NAME


@pytest.mark.parametrize(
    ("delivery", "message"), [(b"tampered", "checksum"), (RuntimeError("down"), "Could not fetch")]
)
def test_a_failed_fetch_leaves_nothing_behind(downloads, delivery, message):
    downloads.append(delivery)
    with pytest.raises(ModelError, match=message):
        models.choose_model(NAME)
    assert not list(Path("cache").iterdir())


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
