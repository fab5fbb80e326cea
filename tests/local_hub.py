"""A server on this machine in place of Hugging Face and conda-forge, and an empty cache."""

import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from semdb.parsing.models import choose_model
from semdb.pretrained import downloading


class Hub(ThreadingHTTPServer):
    """Gives the `files` for any repository, and notes what was `asked`."""

    def __init__(self, cache):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.cache, self.files, self.asked = cache, {}, []
        self.cut_off = None  # the file of which only half comes
        self.may_answer = threading.Event()
        self.may_answer.set()

    def offer(self, folder):
        self.files = {file.name: file.read_bytes() for file in folder.iterdir()}

    def kept(self):
        """All that the cache has but for the parser."""
        return [each.name for each in self.cache.iterdir() if "core_web" not in each.name]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        hub.asked.append(self.path)
        hub.may_answer.wait()
        if (body := hub.files.get(name)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if name == hub.cut_off else body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(cache, monkeypatch):
    parser = choose_model(None).folder
    shutil.copytree(parser, cache / parser.name)
    with Hub(cache) as hub:
        url = f"http://127.0.0.1:{hub.server_port}"
        for name, value in {"SEMDB_CACHE": cache, "HF_ENDPOINT": url, "no_proxy": "*"}.items():
            monkeypatch.setenv(name, str(value))
        monkeypatch.setattr(downloading, "_url", lambda package: f"{url}/{package.file_name}")
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield hub
        finally:
            hub.may_answer.set()
            hub.shutdown()
