"""Start a Dask cluster on this machine, and run `semdb ingest` on it with the given arguments."""

import subprocess
import sys

from distributed import LocalCluster

if __name__ == "__main__":
    with LocalCluster(
        host="127.0.0.1", dashboard_address="127.0.0.1:0", threads_per_worker=1
    ) as cluster:
        arguments = ["ingest", *sys.argv[1:], "--scheduler", cluster.scheduler_address]
        print("semdb", *arguments, flush=True)
        status = subprocess.call([sys.executable, "-m", "semdb.cli", *arguments])
    sys.exit(status)
