"""A message names options as Python does, and as the command line does there."""

import pickle
from pathlib import Path

import pytest

import semdb
from semdb.cli.wording import for_shell
from semdb.errors import FilterError, InputError, ModelError, NotBuiltError
from semdb.parsing.models import choose_model


def test_a_skipped_record_names_the_option_for_each_front_end(cli):
    Path("a.jsonl").write_text('{"text": "The dog barked."}\n{"speech": "Hello."}\n')
    problem = "a.jsonl: line 2: the record has no field 'text'; name the one that holds the text"
    problem += " with {}. The fields are: speech"
    with semdb.open("python.db") as database:
        report = database.ingest("a.jsonl", workers=1, build=False)
        assert report.problems == [problem.format("`text_field`")]
    flagged = problem.format("--text-field")
    assert f"Skipped {flagged}\n" in cli("ingest", "a.jsonl", "--no-build").err
    assert cli("ingest", "a.jsonl", "--strict").err.endswith(f"Error: {flagged}\n")


def test_a_file_to_merge_is_named_once_and_without_advice_on_the_store():
    Path("other.db").write_text("No database, but long enough to have a header. " * 9)
    with semdb.open("semdb.db") as database, pytest.raises(InputError) as refusal:
        database.ingest("other.db", strict=True)
    assert str(refusal.value) == "other.db: is not a semdb database"


def test_an_error_from_a_worker_keeps_its_parts():
    with pytest.raises(ModelError) as refusal:
        choose_model("xx_no_such_model")
    error = pickle.loads(pickle.dumps(refusal.value))
    assert "give `model` its folder" in str(error)
    assert "give --model its folder" in for_shell(error.message)
    assert (error.parameter, error.value) == ("model", "xx_no_such_model")


@pytest.mark.parametrize(
    ("where", "value", "suggestion"),
    [("gnre=fiction", "gnre", "genre"), ("genre=fictoin", "fictoin", "fiction")],
)
def test_a_wrong_filter_carries_its_value(sample, where, value, suggestion):
    with pytest.raises(FilterError) as refusal:
        sample.examples("river", where=where)
    assert refusal.value.value == value
    assert suggestion in refusal.value.suggestions


def test_an_unknown_space_suggests_those_there_are(sample):
    with pytest.raises(NotBuiltError) as refusal:
        sample.neighbors("river", space="topics")
    assert (refusal.value.value, refusal.value.suggestions) == ("topics", ["default", "topic"])
