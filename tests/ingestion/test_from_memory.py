"""Strings, records and data frames as the input of an ingest."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from ingest_support import ingest, names, sql, words, write

from semdb.errors import InputError, SemdbError

TEXTS = ["The dog barked.", "The fox ran to http://example.org/den and/or slept."]
RECORDS = [{"id": 1, "text": TEXTS[0], "year": 1900}, {"id": 2, "text": TEXTS[1], "year": 1950}]


def metadata():
    sql_text = "SELECT name, field, value FROM metadata JOIN documents ON id = document_id"
    return sorted(sql(sql_text))


@pytest.mark.parametrize(
    "make",
    [
        lambda: TEXTS,
        lambda: (text for text in TEXTS),
        lambda: pd.Series(TEXTS),
        lambda: np.array(TEXTS),
        lambda: RECORDS,
        lambda: iter(RECORDS),
        lambda: pd.DataFrame(RECORDS),
        lambda: pa.Table.from_pylist(RECORDS),
    ],
)
def test_texts_count_once_however_often_they_are_given(make):
    assert ingest(make()).added == 2
    assert ingest(make()).unchanged == 2
    assert (words()["dog"], words()["fox"]) == (1, 1)


def test_a_data_frames_index_dates_and_gaps():
    frame = pd.DataFrame(
        {
            "id": ["a", "b", "c"],
            "said": [*TEXTS, None],
            "day": pd.to_datetime(["2020-01-31", None, None]),
            "likes": pd.array([None, 7, 8], dtype="Int64"),
        }
    ).set_index("id")
    with pytest.raises(InputError, match="said"):
        ingest(frame)
    assert ingest(frame, text_field="said").skipped == 1
    assert metadata() == [("a", "day", "2020-01-31"), ("b", "likes", 7)]


def test_a_cell_that_is_changed_and_run_again():
    ingest([TEXTS[0], TEXTS[0]])
    assert ingest([*TEXTS, TEXTS[0], TEXTS[0]]).added == 2
    for texts in ([TEXTS[0], TEXTS[0]], [*TEXTS, TEXTS[0], TEXTS[0]], TEXTS[1:]):
        assert ingest(texts).added == 0
    assert (words()["dog"], words()["fox"]) == (3, 1)
    assert ingest(TEXTS, allow_duplicates=True).added == 2


def test_a_new_column_joins_the_stored_records():
    ingest(RECORDS)
    assert ingest(pd.DataFrame(RECORDS).assign(genre="news")).added == 0
    assert ("2", "genre", "news") in metadata()


def test_an_id_replaces_text_only_on_request():
    ingest([RECORDS[0]])
    assert ingest([{"id": 1, "text": "The owl sang."}]).added == 1
    assert ingest([{**RECORDS[0], "id": 3}]).added == 1
    assert ingest([{"id": 3, "text": "The rat slept."}], replace=True).replaced == 1
    assert (words()["dog"], words()["owl"], words()["rat"]) == (1, 1, 1)


@pytest.mark.parametrize(
    "given",
    [
        "corpsu",
        "annual reports",
        "Letters of John and Abigail Adams",
        "Who Killed Roger Rabbit?",
        "notes on the war.",
        "my texts/chapter one.txt",
        "C:\\My texts\\old letters.",
        ["a.txt", "b.txt"],
        ["b.txt\n", *TEXTS],
        ["a.txt", *TEXTS],
        [Path("a.txt"), *TEXTS],
        ["the dog barked", "x" * 5000, "a\0b"],
        [("a", TEXTS[0])],
        [],
        7,
    ],
)
def test_what_may_be_a_path_is_never_stored_as_text(given):
    write("a.txt", TEXTS[0])
    Path("notes on the wars").mkdir()
    with pytest.raises(SemdbError):
        ingest(given)
    assert names() == []


def test_many_sentences_are_text_with_whatever_is_among_them():
    posts = [*(f"The dog barked {n} times." for n in range(12)), "lol", "and/or", "example.org", ""]
    report = ingest(posts)
    assert (report.added, report.skipped) == (15, 1)


def test_any_string_is_text_on_request():
    write("a.txt", TEXTS[1])
    with pytest.raises(InputError, match="texts="):
        ingest(["dogs bark", "a.txt"])
    assert ingest(None, texts=["dogs bark", "a.txt"]).added == 2
    assert "fox" not in words()
