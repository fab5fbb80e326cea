import io
import tarfile
import zipfile
from pathlib import Path

import pytest
import zstandard
from ingest_support import clause, ingest, names, triples, write

from semdb.corpus import limits, packed
from semdb.corpus.archives import members
from semdb.corpus.sources import Source, open_archive
from semdb.errors import InputError


@pytest.fixture(autouse=True)
def _no_open_archive():
    open_archive.cache_clear()


def tarred(files, compression=""):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, text in files:
            entry = tarfile.TarInfo(name)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
        link = tarfile.TarInfo("link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, files[0][0]
        archive.addfile(link)
    return buffer.getvalue()


def contents(path):
    return {s.name: s.whole_text(None) for s in members(Source("c", path.name, path), "")}


FILES = [("./z/é.txt", "Old."), ("../a.txt", "A."), ("z/._é.txt", "\0"), ("z/é.txt", "New.")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.tar", tarred(FILES)),
        ("c.tar.gz", tarred(FILES, "gz")),
        ("c.TGZ", tarred(FILES, "gz")),
        ("c.tar.bz2", tarred(FILES, "bz2")),
        ("c.txz", tarred(FILES, "xz")),
        ("c.tar.zst", zstandard.compress(tarred(FILES))),
        ("expanded.tar.gz", tarred(FILES)),
        ("renamed.tar", tarred(FILES, "gz")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_tar_archive_has_what_unpacking_leaves(name, content):
    assert contents(write(name, content)) == {"a.txt": "A.", "z/é.txt": "New."}


def test_a_compressed_tar_is_ingested_like_a_folder_and_expanded_once(monkeypatch):
    opened, xopen = [], packed.xopen
    monkeypatch.setattr(packed, "xopen", lambda *a, **k: opened.append(a) or xopen(*a, **k))
    files = [(f"news/{n}.conllu", clause("dog", "chase", f"cat{n}")) for n in range(50, 0, -1)]
    assert ingest(write("c.tar.gz", tarred(files, "gz"))).added == 50
    assert len(opened) <= 2
    assert names() == sorted(name for name, _ in files)
    assert triples()["nsubj(chase, dog)"] == 50
    assert ingest(Path("c.tar.gz")).unchanged == 50


def test_names_in_a_zip_from_a_mac():
    with zipfile.ZipFile("c.zip", "w") as archive:
        archive.writestr("caf??.txt", "A.")
    unmarked = Path("c.zip").read_bytes().replace(b"caf??", "café".encode())
    assert contents(write("c.zip", unmarked)) == {"café.txt": "A."}


WHOLE = tarred([("a.txt", "A."), ("b.txt", "B.")])


@pytest.mark.parametrize(
    "content",
    [WHOLE[:1024], WHOLE[:1540], WHOLE[:1024] + b"?" + WHOLE[1025:], WHOLE * 2, b"Not a tar."],
    ids=["between files", "in a file", "bad header", "joined", "text"],
)
def test_a_damaged_tar_is_refused_and_not_read_in_part(content):
    with pytest.raises(InputError, match="can't be read as an archive"):
        contents(write("c.tar", content))


def test_the_limit_on_expansion(monkeypatch):
    monkeypatch.setattr(limits, "EXPANDED_BYTES", 100_000)
    with pytest.raises(InputError, match="past the limit"):
        contents(write("c.tgz", tarred([("a.txt", "a " * 2_000_000)], "gz")))
