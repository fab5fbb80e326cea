"""Headers, spreadsheets, and the tables that users give to commands."""

import datetime
from pathlib import Path

import openpyxl
import pytest
from ingest_support import paragraphs, read, write

from semdb.corpus.corrections import read_corrections
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.file_metadata import MetadataTable
from semdb.corpus.metadata import plain_fields
from semdb.corpus.readers.tables import read_spreadsheet
from semdb.corpus.sources import Source
from semdb.errors import InputError

SAVED = Path(__file__).with_name("saved")
CHAT = Path(__file__).parents[1] / "faults" / "chat.csv"


def workbook(name, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(name)
    return Path(name)


def test_a_record_is_not_taken_for_the_header():
    with pytest.raises(InputError, match=r"`text_field`.*id, type, message"):
        read(CHAT)
    assert len(read(CHAT, text_field="message")) == 3


@pytest.mark.parametrize(
    "content",
    [
        "who,type,message\nann,image,hello\nbo,text,hi\n",
        "Chat\n\n,type,message\n0,text,hi\n1,text,ho\n",
        "who;type;message\n\nann;text;hi\n\nbo;text;ho\n",
        'who,message\nann,"Dear Bo\nContents\nfollow"\nbo,hi\n',
    ],
)
def test_nor_is_any_other_cell_that_says_text(content):
    with pytest.raises(InputError, match=r"`text_field`.*message$"):
        read(write("a.csv", content))


@pytest.mark.parametrize(
    "top", ["Letters, diaries, and notes\n", "Source:,Archive\nExported,2024-01-01\n", "# a,b\n"]
)
def test_a_title_and_notes_may_stand_above_the_header(top):
    assert paragraphs(write("a.csv", f'{top}"Year\nsent",text\n1850,Hi.\n')) == ["Hi."]


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_workbook_that_libreoffice_saved(kind):
    first, second, third, fourth, _ = read(SAVED / f"libreoffice.{kind}")
    assert (first.id, first.text.split()) == ("1", ["The", "farmer", "sold", "a", "cow."])
    assert plain_fields(first.metadata) == {
        *[("author", "Ann"), ("sent", "1950-03-02"), ("score", 0.3), ("sheet", "Letters")]
    }
    assert second.metadata["sent"] == "2019-02-01 13:05:00"
    assert third.metadata["sent"] == "1850-03-02"
    assert (fourth.text, fourth.place) == ("The cat chased a mouse.", "sheet 'Diaries', row 3")


def test_xls():
    assert paragraphs(SAVED / "recent.xls") == ["The farmer sold a cow."]
    with pytest.raises(InputError, match="row 6: a date before 1900"):
        read(SAVED / "libreoffice.xls")


def test_a_merged_cell_describes_each_row_but_is_text_once():
    book = openpyxl.Workbook()
    for row in (["author", "page", "text"], ["Ann", 1, "One."], [None, 2], [None, 3, "Two."]):
        book.active.append(row)
    book.active.merge_cells("A2:A4")
    book.active.merge_cells("C2:C3")
    book.save("a.xlsx")
    assert [(d.metadata["author"], d.text) for d in read("a.xlsx") if d.text] == [
        ("Ann", "One."),
        ("Ann", "Two."),
    ]


def test_a_hidden_sheet_is_named_and_not_counted():
    document, problem = read(workbook("a.xlsx", a=[["text"], ["Hi."]], hidden=[["text"], ["Hi."]]))
    assert isinstance(document, Document)
    assert "'hidden' is hidden" in problem.reason


def test_sheets_without_text_are_named():
    path = workbook(
        "a.xlsx", notes=[["Ours"]], b=[["id", "reply"]], c=[["text", "n"], ["A", 1.234]]
    )
    source = Source("", path.name, path)
    problem, document = read_spreadsheet(source, ReadOptions())
    assert "'notes' is taken to be notes" in source.warnings[0]
    assert "sheet 'b' has no field 'text'" in problem.reason
    assert plain_fields(document.metadata) == {("n", 1.234)}


def test_a_stray_cell_far_away_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "x"
    book.save("a.xlsx")
    with pytest.raises(InputError, match="XFD1048576"):
        read("a.xlsx")


def test_metadata_and_corrections_from_workbooks():
    rows = [["Our files"], [], ["File", "sent"], [17, datetime.date(1950, 3, 2)]]
    table = MetadataTable(workbook("m.xlsx", notes=[["Typed by Ann"]], files=rows))
    assert table.fields_of(Source("c", "17.txt", Path("c/17.txt"))) == {("sent", "1950-03-02")}
    fixes = workbook("f.xlsx", a=[["From", "To"], ["colour", "color"]])
    assert read_corrections(fixes, ["noun"]) == {("colour", ""): "color"}
    with pytest.raises(InputError, match=r"'from' and 'to'.*File, sent"):
        read_corrections(Path("m.xlsx"), ["noun"])
