"""What `rank` does when the model has to be fetched, and when it can't be."""

import hashlib
import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import sample_corpus
import tiny_model

import semdb
from semdb.errors import DownloadError, ModelError
from semdb.pretrained import hub as models
from semdb.pretrained.cache import Checksum
from semdb.substitution.ranking import AT_ONCE

USE = "The woman ran the company.", "run"
WEIGHTS = "model.safetensors"


@pytest.fixture
def tiny(hub, monkeypatch):
    """The hub has a tiny model, which is pinned in the default one's place."""
    hub.offer(tiny_model.write(Path("tiny")))
    checksum = Checksum(len(hub.files[WEIGHTS]), hashlib.sha256(hub.files[WEIGHTS]).hexdigest())
    pin = models._PINS[models.DEFAULT_MODEL]._replace(weights=checksum)
    monkeypatch.setitem(models._PINS, models.DEFAULT_MODEL, pin)
    return pin


def rank(path, **options):
    with semdb.open(path, read_only=True, **options) as db:
        return db.rank(*USE)


def test_the_model_is_fetched_once_at_its_pinned_revision(sample_path, hub, tiny):
    first = rank(sample_path)
    assert first.method == "default"
    assert hub.asked[:3] == [
        f"/FacebookAI/roberta-base/resolve/{tiny.revision}/{file}"
        for file in ("config.json", "tokenizer.json", WEIGHTS)
    ]
    hub.asked.clear()
    assert rank(sample_path) == first
    assert not [path for path in hub.asked if "roberta" in path]


def test_without_wordnet_the_model_still_answers(sample_path, hub, tiny):
    ranking = rank(sample_path)
    assert ranking.substitutes[0].fit is not None
    assert "Could not fetch WordNet" in ranking.notes[0]
    assert ranking.notes[0].endswith("This answer is without WordNet.")


@pytest.mark.parametrize("fault", ["wrong checksum", "bytes came"])
def test_damaged_weights_are_not_kept_and_the_next_run_tries_again(sample_path, hub, tiny, fault):
    whole = hub.files[WEIGHTS]
    if fault == "wrong checksum":
        hub.files[WEIGHTS] = whole[:-4] + bytes(4)
    else:
        hub.cut_off = WEIGHTS
    ranking = rank(sample_path)
    assert ranking.method == "counts"
    assert fault in ranking.notes[0]
    assert hub.kept() == []
    hub.files[WEIGHTS], hub.cut_off = whole, None
    assert rank(sample_path).method == "default"


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", WEIGHTS])
def test_a_cut_off_file_without_a_checksum_is_not_kept(sample_path, hub, tiny, file):
    hub.cut_off = file
    with pytest.raises(ModelError, match="someone/tiny"):
        rank(sample_path, encoder="someone/tiny")
    assert hub.kept() == []


def test_a_cut_off_tokenizer_leaves_the_default_to_the_counts(sample_path, hub, tiny):
    hub.cut_off = "tokenizer.json"
    assert rank(sample_path).method == "counts"


def test_without_a_network_the_counts_answer_and_say_so(sample, sample_path, hub, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        ranking = rank(sample_path)
        with pytest.raises(DownloadError, match="Could not fetch someone/tiny"):
            rank(sample_path, encoder="someone/tiny")
        monkeypatch.setenv("SEMDB_ENCODER", models.DEFAULT_MODEL)
        with pytest.raises(DownloadError, match="Could not fetch FacebookAI"):
            rank(sample_path)
    assert ranking.method == "counts"
    assert ranking.substitutes == sample.rank(*USE, method="counts").substitutes
    (note,) = ranking.notes
    assert note.startswith("Could not fetch FacebookAI/roberta-base from Hugging Face")
    assert note.endswith("This answer is without the language model.")


def test_a_batch_tries_only_once(cli, own_store, hub):
    line = json.dumps({"sentence": USE[0], "target": USE[1]}) + "\n"
    Path("batch.jsonl").write_text(line * (AT_ONCE + 1))
    answers = cli("rank", "--batch", "batch.jsonl", "--top", 1).json_lines()
    assert [answer["method"] for answer in answers] == ["counts"] * (AT_ONCE + 1)
    assert "without the language model" in answers[-1]["notes"][0]
    assert len(hub.asked) == 1


def test_refit_without_the_model_changes_nothing(cli, own_store, hub):
    label = {"sentence": USE[0], "target": USE[1], "substitutes": ["walk"]}
    Path("labels.jsonl").write_text(json.dumps(label))
    before = rank(own_store)
    outcome = cli("refit", "labels.jsonl")
    assert outcome.status == 1
    assert "Could not fetch" in outcome.err
    assert rank(own_store) == before


def test_a_named_model_has_its_revision_and_a_note_on_the_weights(sample_path, hub, tiny):
    notes = rank(sample_path, encoder="someone/tiny@v2").notes
    assert hub.asked[0] == "/someone/tiny/resolve/v2/config.json"
    assert any("weights were fitted with FacebookAI/roberta-base" in note for note in notes)


def test_another_kind_of_model_is_refused_before_its_weights_are_fetched(sample_path, hub):
    hub.offer(tiny_model.write(Path("tiny"), model_type="gpt2"))
    with pytest.raises(ModelError, match="of the kind 'gpt2'"):
        rank(sample_path, encoder="someone/gpt")
    assert hub.asked == ["/someone/gpt/resolve/main/config.json"]


def test_a_missing_folder_is_not_looked_for_on_the_hub(sample_path, hub):
    with pytest.raises(ModelError, match="There is no folder"):
        rank(sample_path, encoder="./my models/bert")
    assert hub.asked == []


def test_ingest_query_and_counts_never_load_the_model(hub):
    Path("a.txt").write_text(sample_corpus.documents(1)[0]["text"])
    program = f"""
import sys, semdb
with semdb.open("new.db") as db:
    db.ingest("a.txt", workers=1)
    db.query("run")
    db.rank(*{USE}, method="counts")
print(*sys.modules)
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "semdb.substitution.ranking" in loaded
    assert not loaded & {"ctranslate2", "tokenizers"}
    assert hub.asked == hub.kept() == []
