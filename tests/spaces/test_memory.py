import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import semdb
from semdb.errors import NotBuiltError, RareWordError, UsageError
from semdb.spaces.sizes import size_in_bytes

# A child's peak memory starts from its parent's, so a small process stands in between.
PEAK_OF_CHILD = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    " print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def write_corpus(path, sentences, seed):
    """Made-up sentences of a subject, a verb and an object, with thousands of recurring words."""
    random = np.random.default_rng(seed)
    numbers = (3000 * random.random((sentences, 3)) ** 2).astype(int)
    spelled = [f"{n:04}".translate(str.maketrans("0123456789", "badegikomu")) for n in range(3000)]
    roles = ("NOUN", 2, "nsubj"), ("VERB", 0, "root"), ("NOUN", 2, "obj")
    with Path(path).open("w") as file:
        for sentence in numbers:
            for place, (n, (pos, head, label)) in enumerate(zip(sentence, roles, strict=True), 1):
                word = spelled[n]
                file.write(f"{place}\t{word}\t{word}\t{pos}\t_\t_\t{head}\t{label}\t_\t_\n")
            file.write("\n")
    return path


@pytest.fixture(scope="module")
def unbuilt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("memory")
    with semdb.open(folder / "semdb.db") as db:
        db.ingest(write_corpus(folder / "made.conllu", 12_000, 0), workers=1, build=False)
    return folder / "semdb.db"


@pytest.fixture
def db(unbuilt):
    Path("semdb.db").write_bytes(unbuilt.read_bytes())
    with semdb.open() as database:
        yield database


def least_memory(db):
    with pytest.raises(NotBuiltError, match="1MB of memory is too little") as refusal:
        db.build(memory="1MB")
    return re.search(r"at least `memory='(\w+)'", str(refusal.value))[1]


@pytest.mark.parametrize(
    ("text", "size"),
    [("2GB", 2 * 10**9), ("1.5GiB", 3 * 2**29), (" 800 mb", 8 * 10**8), ("4G", 4 * 10**9), (7, 7)],
)
def test_sizes(text, size):
    assert size_in_bytes(text) == size


@pytest.mark.parametrize("text", ["", "2", "-1GB", "1e3MB", "2GBs", "infGB", "9" * 5000 + "GB"])
def test_what_is_no_size(text):
    with pytest.raises(UsageError, match="like 2GB"):
        size_in_bytes(text)


def test_a_refused_budget_leaves_the_spaces(own_store, cli):
    before = Path(own_store).read_bytes()
    outcome = cli("build", "--memory", "100MB")
    assert (outcome.status, Path(own_store).read_bytes()) == (1, before)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak in Linux's unit")
def test_the_least_budget_holds(db):
    budget = least_memory(db)
    command = [sys.executable, "-m", "semdb.cli", "build", "--memory", budget]
    done = subprocess.run(
        [sys.executable, "-c", PEAK_OF_CHILD, *command], capture_output=True, text=True, check=True
    )
    assert 1024 * int(done.stdout.split()[-1]) < size_in_bytes(budget)


def test_a_cut_is_stated_explained_kept_and_undone(db, cli):
    budget = least_memory(db)
    note = " ".join(cli("build", "--space", "default", "--memory", budget).err.split())
    (cut,) = db.info().spaces
    assert f"keeps only words that occur {cut.min_count} times (not 2) and at most" in note
    frequencies = {(w.word, w.pos): w.frequency for w in db.words(top=10_000).words}
    assert cut.words == sum(frequency >= cut.min_count for frequency in frequencies.values())
    word, pos = next(word for word, n in frequencies.items() if n == cut.min_count - 1)
    with pytest.raises(RareWordError, match=f"within {budget} of memory.*larger `memory`"):
        db.vector(word, pos=pos)

    db.ingest(write_corpus("more.conllu", 200, 1), workers=1)
    assert {space.settings["memory"] for space in db.info().spaces} == {size_in_bytes(budget)}

    enough = re.search(r"--memory (\w+)` keeps all", cli("build", "--space", "default").err)[1]
    assert "To fit" not in cli("build", "--space", "default", "--memory", enough).err
    barely = db.vector(word, pos=pos)
    db.build("default", memory="8GB")
    assert np.array_equal(db.vector(word, pos=pos), barely)
