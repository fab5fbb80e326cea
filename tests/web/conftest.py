import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import semdb

MARKUP = {
    "id": "=<i id=injected>name</i>",
    "genre": '"><i id=injected>letters',
    "text": "<i id=injected>Then</i> the walrus cooked the soup.",
}


class Server(NamedTuple):
    url: str
    store: Path


@pytest.fixture(scope="session")
def server(sample_path, tmp_path_factory):
    """The real command, on the sample store and one document that is full of markup."""
    folder = tmp_path_factory.mktemp("served")
    store = Path(shutil.copy(sample_path, folder / "served.db"))
    (folder / "markup.jsonl").write_text(json.dumps(MARKUP))
    with semdb.open(store) as database:
        database.ingest(folder / "markup.jsonl", workers=1)
    before = store.read_bytes()

    command = [sys.executable, "-m", "semdb.cli", "serve", "--db", store, "--port", "0"]
    options = ["--no-browser", "--allow-host", "corpus.example"]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen([*command, *options], stdout=subprocess.PIPE, stderr=log) as process,
    ):
        try:
            url = process.stdout.readline().decode().strip()
            assert url.startswith("http://127.0.0.1:"), (folder / "log").read_text()
            yield Server(url.rstrip("/"), store)
        finally:
            process.terminate()
    assert process.returncode == 0
    assert "Traceback" not in (folder / "log").read_text()
    assert store.read_bytes() == before
