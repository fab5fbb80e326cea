import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
eval "$(_SEMDB_COMPLETE=source_bash semdb)"
COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
_semdb_completion semdb
echo "${COMPREPLY[@]}"
"""


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("exa", "examples"),
        ("region cl", "classify"),
        ("query follow --meas", "--measure"),
        ("query --pos ad", "adj adv"),
        ("senses ru", "run rush rule"),
        ("query --word fol", "follow"),
        ("similarity river --space t", "topic"),
        ("query --db missing.db fol", ""),
    ],
)
def test_bash_completes_commands_options_and_the_stores_words(own_store, typed, offered):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", SCRIPT, "bash", "semdb", *typed.split()],
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
    )
    assert (sorted(done.stdout.split()), done.stderr) == (sorted(offered.split()), "")
    assert not Path("missing.db").exists()
