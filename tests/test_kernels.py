import os
import subprocess
import sys

import pytest
from ingest_support import write

PROGRAM = """
from semdb.kernels import kernel

@kernel(nogil=True)
def double(number):
    return 2 * number

print(double(21), len(double.signatures))
"""


@pytest.mark.parametrize("writable", [True, False])
def test_a_kernel_is_compiled_with_or_without_a_folder_for_its_cache(tmp_path, writable):
    # Permissions do not bind root, so a file stands where each folder would be made.
    nowhere = str(write(tmp_path / ("home" if writable else "__pycache__"), ""))
    names = "HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"
    environment = {**os.environ, **dict.fromkeys(names, nowhere)}
    command = [sys.executable, write("program.py", PROGRAM)]
    assert subprocess.check_output(command, env=environment).split() == [b"42", b"1"]
    assert bool(list(tmp_path.rglob("*.nbc"))) == writable
