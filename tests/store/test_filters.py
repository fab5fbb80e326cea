import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semdb
from semdb.errors import FilterError, SemdbError, UsageError
from semdb.escaping import quoted
from semdb.store.filters import Condition, parse_filter

RECORDS = {
    "a": {
        "mark": "Who?",
        "year": 1850,
        "genre": "Fiction",
        "title": "War and Peace",
        "date": "1850-06-30",
    },
    "b": {
        "year": 1900,
        "date": 1900,
        "genre": "news",
        "title": "Smith, John",
        "tags": ["red", "blue"],
    },
    "c": {"year": 1950, "genre": "fiction", "title": "O'Neill [draft]", "date": "1950-07-01"},
    "d": {"mark": "Whom", "year": "unknown", "print run": 5000, "title": 'x = "y"'},
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    lines = [json.dumps({"id": k, "text": "The dog barked.", **v}) for k, v in RECORDS.items()]
    (folder / "books.jsonl").write_text("\n".join(lines))
    with semdb.open(folder / "library.db") as database:
        database.ingest(folder / "books.jsonl", workers=1, build=False)
        yield database


def selected(database, where):
    return "".join(sorted(e.document for e in database.examples("dog", where=where).examples))


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("year>=1900", "bc"),
        (" Year  <  1900 ", "a"),
        ("year==1900.0", "b"),
        ("year=unknown", "d"),
        ("genre=FICTION", "ac"),
        ("genre!=fiction", "b"),
        ("not genre=fiction", "bd"),
        ("year>=1900 AND genre=fiction", "c"),
        ("year>=1900, genre=fiction", "c"),
        ("year=1850 or year=1900 and genre=news", "ab"),
        ("(year=1850 or year=1900) and genre=news", "b"),
        ("not (genre=news or genre=fiction)", "d"),
        ("genre=fiction and not year<1900", "c"),
        ("title=War and Peace", "a"),
        ("title=War and Peace or title=Smith, John", "ab"),
        ("title=O'Neill [draft]", "c"),
        ("title=O’Neill*", "c"),
        ("title=“War and Peace”", "a"),
        ('title="x = ""y"""', "d"),
        ("tags=blue", "b"),
        ("print run>100", "d"),
        ("date>=1900", "bc"),
        ("date<=1950-06", "ab"),
        ("date>=1900-01", "bc"),
        ("date<1900-01-01", "a"),
        ("mark=Who?", "a"),
        ("mark=Wh??", "ad"),
        ("date<=1850-06", "a"),
        ("id=a or document=b", "ab"),
        ("collection=books.jsonl and file=*.jsonl", "abcd"),
    ],
)
def test_a_filter_selects_what_it_says(library, where, expected):
    assert selected(library, where) == expected


@pytest.mark.parametrize(
    ("where", "error", "advice"),
    [
        ("year", UsageError, "Write it like"),
        ("", UsageError, "a field"),
        ("year>=", UsageError, "one value"),
        ("year=>1900", UsageError, "one value"),
        ("year>=1900 genre=news", UsageError, "one value"),
        ("(year>=1900", UsageError, "closing bracket"),
        ("(" * 500 + "year=1900" + ")" * 500, UsageError, "nested"),
        ("year=1900 or " * 500, UsageError, "limit"),
        ("yaer>=1900", FilterError, "year"),
        ("genre=fiction or genre=nwes", FilterError, "'news'"),
        ("genre!=fiction or news", FilterError, "'news'"),
        ("genre>3", FilterError, "compared"),
        ("year>2000", FilterError, "from 1850 to 1950"),
        ("year=1900-1950", FilterError, "a range is written"),
        ("genre='news''; DROP TABLE documents; --'", FilterError, "DROP"),
    ],
)
def test_a_faulty_filter_says_what_is_wrong(library, where, error, advice):
    with pytest.raises(error, match=advice):
        selected(library, where)
    assert library.info().documents == 4


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"()=<>!,'\" *\0\ud800", "year", "1900", "and ", "or ", "not "])))
def test_any_text_is_answered_or_refused(library, pieces):
    try:
        assert set(selected(library, "".join(pieces))) <= set(RECORDS)
    except SemdbError as error:
        assert str(error).endswith(".")


@settings(derandomize=True)
@given(
    st.text(st.sampled_from("ab (),=<\"'"), min_size=1).map(lambda t: " ".join(t.split()) or "a")
)
def test_quoted_text_is_read_back_whole(text):
    assert parse_filter(f"{quoted(text)}={quoted(text)}") == Condition(text, "=", text)


def test_documents_without_a_year_are_neither_before_nor_after(library):
    assert library.compare_subcorpora("year<1900").b.where == "year>=1900"
    assert selected(library, library.compare_subcorpora("year<1900 or id=b").b.where) == "c"
    assert selected(library, library.compare_subcorpora("genre=fiction").b.where) == "bd"


def test_info_lists_fields_and_values(library):
    fields = {field.field: field for field in library.info().fields}
    assert (fields["year"].low, fields["year"].high, fields["year"].documents) == (1850, 1950, 4)
    assert (fields["tags"].documents, fields["tags"].distinct) == (1, 2)


def test_where_given_twice_means_both(cli, own_store):
    def frequency(*filters):
        options = [part for text in filters for part in ("--where", text)]
        return cli("query", "follow", *options, "--format", "json").json()["frequency"]

    both = frequency("year>=1900", "genre=news or year=1850")
    assert both == frequency("year>=1900 and genre=news") < frequency("genre=news")
    assert "1850 to 1960" in cli("info").out
    assert Path(own_store).exists()
