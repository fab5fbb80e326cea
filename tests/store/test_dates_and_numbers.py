import json
import subprocess
import sys
from pathlib import Path

import pytest

import semdb
from semdb.corpus.values.conventions import Convention
from semdb.corpus.values.dates import Date
from semdb.errors import FilterError

FAULTS = Path(__file__).parents[1] / "faults"

COLUMNS = {
    "printed": ["1593]", "1667.", "April, 2015", "[1593?]", "c. 1600"],
    "british": ["25/12/2019", "1/2/2019", "2/1/2019", "3/3/2019", None],
    "unclear": ["1/2/2019", "2/1/2019", "5/6/2020", None, None],
    "dotted": ["1.2.2019", "02.01.2019", None, None, None],
    "price": ["1.500", "12,5", "2.000,75", "999", "n/a"],
    "size": ["1.500", "2.250", "750", None, None],
    "score": ["1.500", "2.250", "3", None, None],
    "code": ["007", "7", "012", None, None],
    "compact": [20190301, 20181231, None, None, None],
    "sent": ["2019-03-01T23:30:00-05:00", "Sat, 2 Mar 2019 01:00:00 GMT", "Mar 1 2019 1:15 PM"],
    "season": ["Spring 1921", "1922-05-01", "4. März 1920", None, None],
    "unix": [1551427200, 1451427200000, None, None, None],
    "created_utc": [1551427200, 1451427200, None, None, None],
    "sheet date": [43528, 43832, 1900, None, None],
    "timestamp": [1551427200.25, 1451427200.5, None, None, None],
    "words": [43528, 43832, None, None, None],
    "chapter": ["ch2", "ch10", None, None, None],
}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("columns")
    records = [
        {"id": name, "text": "The dog barked."}
        | {field: values[row] for field, values in COLUMNS.items() if row < len(values)}
        for row, name in enumerate("abcde")
    ]
    (folder / "rows.jsonl").write_text("\n".join(map(json.dumps, records)))
    with semdb.open(folder / "columns.db") as database:
        database.ingest(folder / "rows.jsonl", workers=1, build=False)
        yield database


def selected(database, where, word="dog"):
    return "".join(sorted(e.document for e in database.examples(word, where=where).examples))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("007", 7),
        ("1,921", 1921),
        ("1 234 567", 1234567),
        ("1'234.5", 1234.5),
        ("12,34,567", 1234567),
        ("3,5", 3.5),
        ("−$1,200.50", -1200.5),
        ("40 %", 40),
        ("1e3", 1000),
        (".5", 0.5),
        ("(2,000.50)", -2000.5),
        ("(1921)", 1921),
        ("ca. 1600?", 1600),
        ("March 4th, 1921", (1921, 3, 4)),
        ("[4 March 1921]", (1921, 3, 4)),
        ("4-Mar-21", (2021, 3, 4)),
        ("1/2/65", (1965, 1, 2)),
        ("03/1921", (1921, 3)),
        ("2019/03/01", (2019, 3, 1)),
        ("2019-3-1", (2019, 3, 1)),
        ("Wed Oct 10 20:19:24 +0000 2018", (2018, 10, 10, 20, 19, 24)),
        ("Sept. 4, 1921 at 12:05 a.m.", (1921, 9, 4, 0, 5)),
        ("2019-03-01 08:00:00 UTC", (2019, 3, 1, 8, 0, 0)),
        ("1914-18", (1914,)),
        ("1590s", (1590,)),
        *((text, None) for text in ("May", "Mar-21", "1.2.3", "A12", "n.d.", "1,2,3", "12:30")),
    ],
)
def test_a_value_is_read_as_it_was_meant(text, meant):
    found = Convention("point", "mdy").read(text)
    assert (found.parts if isinstance(found, Date) else found) == meant


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("printed<1800", "abde"),
        ("printed=1593", "ad"),
        ("printed>=1 March 2015", "c"),
        ("printed<1,600", "ad"),
        ("british>=2019-02-01", "abd"),
        ("british=1/2/2019", "b"),
        ("british=February 1, 2019", "b"),
        ("unclear>=2020", "c"),
        ("unclear>=2019-03", "c"),
        ("unclear:dmy=2019-02", "a"),
        ("unclear:mdy=2019-02", "b"),
        ("dotted=2019-02", "a"),
        ("price>1000", "ac"),
        ("price<=12,5", "b"),
        ("price<13.5", "b"),
        ("size:comma>1000", "ab"),
        ("score<2", "a"),
        ("code=007", "a"),
        ("code=7", "b"),
        ("code>10", "c"),
        ("compact>=2019", "a"),
        ("compact<20190101", "b"),
        ("sent=2019-03-01", "ac"),
        ("sent>2019-03-02T02:00Z", "a"),
        ("sent<1 March 2019 2:00 pm", "c"),
        ("season>=1921", "ab"),
        ("unix>=2019-01-01", "a"),
        ("created_utc>=2019", "a"),
        ("created_utc<1551427200", "b"),
        ("sheet date<2020", "ac"),
        ("sheet date=2019-03-04", "a"),
        ("words>2020", "ab"),
        ("chapter>ch9", "b"),
    ],
)
def test_a_filter_reads_its_column_as_a_whole(db, where, expected):
    assert selected(db, where) == expected


@pytest.mark.parametrize(
    ("where", "question"),
    [
        ("unclear<2019-02", "'1/2/2019' in unclear 2019-01-02 or 2019-02-01.*unclear:dmy"),
        ("size>1000", r"'1\.500' in size 1\.5 or 1500.*size:comma"),
        ("compact<2/4/2019", "'2/4/2019'.*compact:mdy"),
    ],
)
def test_an_answer_that_depends_on_an_unclear_column_is_a_question(db, where, question):
    with pytest.raises(FilterError, match=question):
        selected(db, where)


@pytest.mark.parametrize(
    ("where", "note"),
    [
        ("price>0", "leaves out 1 document that it can't judge: 1 with an unreadable price"),
        ("not price>1000", "includes 1 document"),
        ("dotted>2000", "leaves out 3 documents that it can't judge: 3 with no dotted"),
        ("dotted>2000 or printed>2000", "leaves out 2 documents"),
        ("dotted>2000 and printed<1600", "leaves out 1 document"),
        ("season>=1921-06", "2 with no season; 1 with an unreadable season, such as 'Spring 1921'"),
    ],
)
def test_a_filter_counts_what_it_cannot_judge(db, where, note):
    assert note in db.examples("dog", where=where).notes[0]


def test_every_answer_passes_that_on(cli, own_store):
    word, where = "company", ["--where", "year>=1900"]
    questions = [[name, word] for name in ("query", "examples", "senses", "trend", "compare")]
    questions += [["words"], ["compare"], ["compare", word, "firm"], ["build", "--space", "new"]]
    for question in questions:
        outcome = cli(*question, *where)
        assert "1 document that it can't judge: 1 with no year" in outcome.err, question
    assert "can't judge" not in cli("words", "--where", "file=*.jsonl").err


def test_trends(db):
    trend = db.trend("dog", over="price", step=1000)
    assert [(point.start, point.count) for point in trend.points] == [(0, 2), (1000, 1), (2000, 1)]
    assert "1 with an unreadable price, such as 'n/a'" in trend.notes[0]
    assert [point.start for point in db.trend("dog", over="unclear").points] == [2019, 2020]
    with pytest.raises(FilterError, match="size:point"):
        db.trend("dog", over="size")
    points = db.trend("dog", over="size:comma", step=0.125).points
    assert [selected(db, point.where) for point in points] == ["c", "a", "b"]


def test_info_gives_ranges_that_are_sure(db, cli):
    spans = {field.field: field.span() for field in db.info().fields}
    assert spans["british"] == "2019-01-02 to 2019-12-25"
    assert (spans["printed"], spans["unclear"]) == ("1593 to 2015-04", "2019-01-02 to 2020")
    assert (spans["size"], spans["chapter"]) == (None, None)
    shown = cli("info", "--db", db.path).out
    assert "12.5 to 2000.75, and 1 unreadable" in shown
    assert "007 (1)" in shown


def test_the_reported_tables(cli):
    assert cli("ingest", FAULTS / "years.csv", "--db", "years.db").status == 0
    with semdb.open("years.db") as years:
        for where in ("month>=2", "year>=1900", "date>=1900"):
            nouns = years.words(pos="noun", where=where)
            assert ([word.word for word in nouns.words], nouns.notes) == (["cow", "hen", "pig"], [])
    assert cli("ingest", FAULTS / "dates.csv", "--db", "dates.db").status == 0
    with semdb.open("dates.db") as dates:
        assert selected(dates, "us>=2/1/2019", "bag") == "23"
        assert [p.start for p in dates.trend("bag", over="twitter").points] == [2018, 2019, 2020]


def test_plain_numbers_and_iso_dates_need_no_library():
    script = (
        "import sys; from semdb.corpus.values.conventions import conventions;"
        "values = [1900, '007', '2019-03', '2019-03-01', '2019-03-01T08:00:00.5Z', 'A title'];"
        "[c.read(v) for c in conventions('date', values, 'en') for v in values];"
        "sys.exit('dateutil' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_info_takes_no_statement_for_each_field(cli):
    record = {"text": "The dog barked."} | {f"field{number}": number for number in range(2000)}
    Path("wide.jsonl").write_text(json.dumps(record))
    with semdb.open("semdb.db") as database:
        database.ingest("wide.jsonl", workers=1, build=False)
        statements = []
        database._store._db.set_trace_callback(statements.append)
        assert len(database.info().fields) == 2000
        assert len(statements) < 50
    assert "adds 1,900 rarer fields" in cli("info").out


def test_a_unix_time_may_have_a_fraction(db):
    assert selected(db, "timestamp=2019") == selected(db, "timestamp>2019-02-28") == "a"
    assert [point.count for point in db.trend("dog", over="timestamp", step=1).points] == [1, 1]
