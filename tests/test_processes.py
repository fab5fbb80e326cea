import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import psutil


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_no_worker_outlives_a_killed_server(sample_path):
    command = [sys.executable, "-m", "semdb.cli", "serve", "--port=0", "--no-browser"]
    with subprocess.Popen([*command, "--db", sample_path], stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().strip()
            build_opener(ProxyHandler({})).open(f"{url}words").close()
            children = psutil.Process(server.pid).children(recursive=True)
        finally:
            server.kill()
        assert children
        deadline = time.monotonic() + 60
        while any(map(is_alive, children)) and time.monotonic() < deadline:
            time.sleep(0.05)
    survivors = list(filter(is_alive, children))
    for process in survivors:
        process.kill()
    assert not survivors
