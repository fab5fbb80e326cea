"""One declaration serves the Python API, the command line, batches and the explorer."""

import inspect
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import typer
from typer.testing import CliRunner

import semdb
from semdb.cli.parameters import parameters_of
from semdb.errors import NotBuiltError, OptionError, PartOfSpeechError, UnknownWordError
from semdb.questions.options import about
from semdb.questions.request import FilePath
from semdb.search.requests import ExamplesRequest
from semdb.web.parameters import read_parameters
from semdb.web.views import View

SENTENCE = "The woman ran the company."


class WiderRequest(ExamplesRequest):
    context: int = about("Sentences on each side.", 0, ge=0, le=5)
    save: FilePath | None = about("A file to write.")


def test_a_new_field_is_a_flag_with_its_help():
    app, seen = typer.Typer(), []

    @app.command()
    @parameters_of(WiderRequest, "word")
    def wider(given):
        seen.append(WiderRequest.read(given))

    assert "Sentences on each side." in CliRunner().invoke(app, ["--help"]).output
    CliRunner().invoke(app, ["run", "--context", "2", "--rel", "obj"])
    assert seen == [WiderRequest("run", relation="obj", context=2)]


def test_a_new_field_is_a_parameter_of_the_explorer_unless_it_is_a_path():
    view = View(print, WiderRequest, "quick")
    given = read_parameters(view, {"word": "run", "context": "2", "save": "notes.txt"}, {})
    assert given == {"word": "run", "context": 2}
    with pytest.raises(OptionError, match="from 0 to 5"):
        read_parameters(view, {"word": "run", "context": "6"}, {})


def test_a_method_shows_its_requests_fields(sample):
    parameters = inspect.signature(sample.examples).parameters
    assert list(parameters)[:3] == ["word", "pos", "relation"]
    assert parameters["top"].default == 20
    assert "occurrences of a word" in sample.examples.__doc__
    assert "step: How much" in sample.trend.__doc__
    assert "find_examples" in inspect.getsource(sample.examples)


def test_a_batch_takes_the_rows_of_a_table_and_keeps_each_ones_own_options(sample):
    table = pd.DataFrame({"word": ["eat", "follow"], "relation": "obj", "top": [1, 2], "note": ""})
    answers = sample.prefer_many(table.itertuples(), top=None)
    assert [(answer.word, len(answer.fillers)) for answer in answers] == [("eat", 1), ("follow", 2)]
    with pytest.raises(OptionError, match="its own `word`"):
        sample.prefer_many(table.itertuples(), word="river")


def test_a_misspelt_option_is_named_with_the_right_one(sample):
    with pytest.raises(OptionError, match="Did you mean 'top'") as caught:
        sample.rank(SENTENCE, "run", topk=3)
    assert (caught.value.parameter, caught.value.suggestions) == ("topk", ["top"])


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("top", -1, "a whole number from 0"),
        ("top", 2.5, "a whole number from 0"),
        ("method", "best", "one of default, neural"),
        ("power", 0, "a number above 0"),
        ("candidates", [1], "a list of words"),
        ("pos", "\ud800", "one of noun"),
    ],
)
def test_a_wrong_value_is_an_error_that_carries_it(sample, name, value, expected):
    with pytest.raises(OptionError, match=f"`{name}` must be {expected}") as caught:
        sample.rank(SENTENCE, "run", **{name: value})
    assert (caught.value.parameter, caught.value.value) == (name, value)


def test_values_from_numpy_and_pathlib_do(sample):
    plain = sample.rank(SENTENCE, "run", offset=10, top=2, candidates=["manage", "walk"])
    words = np.array(["manage", "walk"])
    assert plain == sample.rank(SENTENCE, "run", offset=np.int64(10), top=2.0, candidates=words)
    sample.trend("run", step=np.float64(50), plot=Path("run.svg"))
    assert Path("run.svg").stat().st_size


def test_an_unknown_word_says_which_argument_held_it(sample):
    with pytest.raises(UnknownWordError) as caught:
        sample.similarity("river", "folow")
    sent = pickle.loads(pickle.dumps(caught.value))  # as from one of the explorer's processes
    assert (sent.parameter, sent.value) == ("b", "folow")
    assert "follow" in sent.suggestions


def test_each_front_end_words_the_same_error_in_its_own_terms(sample, cli, own_store):
    with pytest.raises(PartOfSpeechError, match="Try `pos='noun'`") as caught:
        sample.query("river", pos="verb")
    assert (caught.value.parameter, caught.value.suggestions) == ("pos", ["noun"])
    assert "Try --pos noun." in cli("query", "river", "--pos", "verb").err
    Path("pairs").write_text('{"a": "river", "b": "lake", "pos": "verb"}')
    assert 'Try "pos": "noun".' in cli("similarity", "--batch", "pairs").json_lines()[0]["error"]


BATCHES = {
    "similarity": ({"a": "river", "b": "lake"}, "a"),
    "prefer": ({"word": "eat", "relation": "obj", "filler": "soup"}, "word"),
    "rank": ({"sentence": SENTENCE, "target": "run"}, "target"),
    "region classify": ({"sentence": SENTENCE, "target": "run", "as": "manage"}, "as"),
}


@pytest.mark.parametrize("command", BATCHES)
def test_in_every_batch_a_bad_line_fails_alone(cli, own_store, command):
    good, key = BATCHES[command]
    bad = [{key: "qqqq"}, {key: None}, {key: 7}, {"pos": "noum"}]
    lines = [good, *(good | change for change in bad), good | {"id": 1, "top": "ignored"}]
    Path("lines").write_text("\n".join(map(json.dumps, lines)))
    first, *failed, last = cli(*command.split(), "--batch", "lines").json_lines()
    assert first == last and "error" not in first
    assert "qqqq" in failed[0]["error"]
    assert all(f'"{k}"' in line["error"] for (k,), line in zip(bad[1:], failed[1:], strict=True))


@pytest.mark.parametrize("command", BATCHES)
def test_every_batch_stops_if_no_line_could_be_answered(cli, command):
    Path("a.txt").write_text(SENTENCE)
    cli("ingest", "a.txt", "--no-build", "--workers", 1)
    Path("lines").write_text(json.dumps(BATCHES[command][0]))
    by_counts = ["--method", "counts"] * (command == "rank")  # the default needs no vectors
    outcome = cli(*command.split(), *by_counts, "--batch", "lines")
    assert (outcome.status, outcome.out) == (1, "")
    assert "Run `semdb build`" in outcome.err


def test_a_wrong_option_for_a_whole_batch_is_raised_and_not_repeated(sample):
    requests = [semdb.Request(SENTENCE, "run")] * 2
    with pytest.raises(OptionError):
        sample.rank_many(requests, top=-1)
    with pytest.raises(NotBuiltError):
        sample.rank_many(requests, method="selpref", space="bow")
