from pathlib import Path

import pytest
from ingest_support import ingest, paragraphs, read, words, write

from semdb.errors import InputError

STRAY_BYTE = Path(__file__).parents[1] / "faults" / "stray-byte.txt"
DECLARATIONS = {
    "a.xml": '<?xml version="1.0" encoding="{}"?><body>',
    "a.html": '<html><meta charset="{}"><body>',
    "b.html": '<meta http-equiv="Content-Type" content="text/html; charset={}"><body>',
}


@pytest.mark.parametrize("name", DECLARATIONS)
@pytest.mark.parametrize("filler", [0, 15_000, 80_000])
@pytest.mark.parametrize(("encoding", "word"), [("ISO-8859-2", "Łódź"), ("KOI8-R", "мир")])
def test_a_declared_encoding_holds_however_late_it_matters(name, filler, encoding, word):
    page = f"{DECLARATIONS[name].format(encoding)}{'<!-- plain -->' * filler}<p>{word}</p></body>"
    assert paragraphs(write(name, page.encode(encoding))) == [word]


@pytest.mark.parametrize("name", DECLARATIONS)
def test_a_file_saved_again_as_utf_8_keeps_its_old_declaration(name):
    page = f"{DECLARATIONS[name].format('ISO-8859-2')}<p>Łódź</p></body>"
    assert paragraphs(write(name, page)) == ["Łódź"]


@pytest.mark.parametrize("encoding", [None, "utf-8", "UTF8"])
def test_one_bad_byte_spoils_one_character(encoding):
    report = ingest(STRAY_BYTE, encoding=encoding)
    assert (report.added, report.skipped) == (1, 0)
    assert words()["café"] == STRAY_BYTE.read_bytes().count("café".encode())
    assert any("1 bad character on line 1" in note for note in report.notes + report.warnings)


def test_a_bad_byte_far_from_the_first_accent():
    content = "Café.\n\n".encode() + b"Dogs bark. " * 100_000 + b"\n\nIt cost \xa35."
    text = read(write("a.txt", content))[0].text
    assert text.startswith("Café.")
    assert text.endswith("It cost \ufffd5.")


def test_another_encoding_is_not_taken_for_damaged_utf_8():
    path = write("a.txt", "Yes.\nThe café's crème is good.".encode("cp1252"))
    assert paragraphs(path) == ["Yes. The café's crème is good."]
    with pytest.raises(InputError, match="line 2 is not utf-8"):
        read(path, encoding="utf-8")
