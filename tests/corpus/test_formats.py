import bz2
import gzip
import importlib.util
import io
import json
import lzma
import zipfile

import pytest
import zstandard
from ingest_support import clause, json_lines, paragraphs, read, write

from semdb.corpus.documents import Problem
from semdb.corpus.metadata import plain_fields
from semdb.errors import InputError

FIRST, SECOND = "The dog chased the cat.", 'She said, "The café closed."'
BOTH = [FIRST, SECOND]
QUOTED = '"She said, ""The café closed."""'
RECORDS = [{"text": text} for text in BOTH]

TEXT_FORMATS = {
    "a.txt": f"{FIRST}\n\n{SECOND}\n",
    "a.md": f"The *dog* chased\nthe [cat](cat.md).\n\n```\nx = 1\n```\n\n> {SECOND}\n",
    "a.html": "<title>T</title><script>x()</script><nav>Home</nav><p>The <b>d</b>og\n<!-- no -->\n"
    "chased the<br>cat.<p>She said, &quot;The caf&eacute; closed.&quot;",
    "breaks.html": f"<body>{FIRST}<br>\n<br></body></html>{SECOND}",
    "a.xml": f"<book><para>The <x>dog</x> chased the cat.</para><para>{SECOND}</para></book>",
    "records.xml": f"<all><doc><text>{FIRST}</text></doc><doc><text>{SECOND}</text></doc></all>",
    "a.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"version": 1, "data": RECORDS}),
    "keyed.json": json.dumps(dict(zip("ab", RECORDS, strict=True))),
    "lines.json": json_lines(*RECORDS),
    "a.jsonl": json_lines(*RECORDS),
    "array.jsonl": json.dumps(RECORDS, indent=2),
    "fenced.json": f"```json\n{json.dumps(RECORDS)}\n```\n",
    "coloured.txt": f"\x1b[1;32m{FIRST}\x1b[0m\n\n{SECOND}",
    "a.csv": f"id,Text\n1,{FIRST}\n2,{QUOTED}\n",
    "excel.csv": f"sep=;\nMy corpus;;\n\nid; TEXT ;\n1;{FIRST};\n;;\n2;{QUOTED};\n",
    "single.csv": f"text\n{FIRST}\n{SECOND}\n",
    "a.tsv": f"id\tbody\n1\t{FIRST}\n2\t{QUOTED}\n",
}


@pytest.mark.parametrize("name", TEXT_FORMATS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_format_gives_the_same_paragraphs(name, encoding, newline):
    content = TEXT_FORMATS[name].replace("\n", newline).encode(encoding)
    assert paragraphs(write(name, content)) == BOTH


@pytest.mark.parametrize("name", ["a.txt", "a.xml", "a.json", "a.jsonl", "a.csv"])
def test_the_content_tells_the_format_where_the_name_does_not(name):
    declaration = '<?xml version="1.0"?>' if name == "a.xml" else ""
    assert paragraphs(write("nameless", declaration + TEXT_FORMATS[name])) == BOTH


def test_conllu_saved_as_txt_is_not_parsed_as_prose():
    assert read(write("a.conllu.txt", clause("dog", "chase", "cat")))[0].is_conllu


def zipped(content, name="a.jsonl"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
        archive.writestr("__MACOSX/._a.jsonl", b"\0\5")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("suffix", "pack"),
    [
        ("gz", gzip.compress),
        ("GZ", gzip.compress),
        ("bz2", bz2.compress),
        ("xz", lzma.compress),
        ("zst", zstandard.compress),
        ("zip", zipped),
        ("zip", lambda content: zipped(gzip.compress(content), "in/a.jsonl.gz")),
    ],
)
def test_compression(suffix, pack):
    assert paragraphs(write(f"a.jsonl.{suffix}", pack(json_lines(*RECORDS).encode()))) == BOTH


@pytest.mark.parametrize(
    ("suffix", "pack"), [("gz", gzip.compress), ("xz", lzma.compress), ("zst", zstandard.compress)]
)
def test_a_truncated_download_is_refused(suffix, pack):
    packed = pack(" ".join(map(str, range(50_000))).encode())
    with pytest.raises(InputError, match="can't be read"):
        read(write(f"a.txt.{suffix}", packed[: len(packed) // 2]))


def test_tei():
    path = write(
        "a.xml",
        """<!DOCTYPE TEI SYSTEM "tei.dtd"><TEI xmlns="http://www.tei-c.org/ns/1.0">
        <teiHeader><fileDesc><titleStmt><title>Dogs</title><author>A. Cat</author></titleStmt>
        <sourceDesc><bibl><date when="1850"/></bibl></sourceDesc></fileDesc></teiHeader>
        <text><body><p>The <choice><sic>dgo</sic><corr>dog</corr></choice><note>A note.</note>
        cha-
        <lb break="no"/>sed <fw>12</fw>the <del>rat</del>caf&eacute;.</p>
        <lg><l>The river</l>
        <l>runs on.</l></lg><p><s><w>Dogs</w><w>bark</w><pc>.</pc></s></p></body></text></TEI>""",
    )
    assert paragraphs(path) == [
        "The dog chased the café.",
        "The river runs on.",
        "Dogs bark.",
        "A note.",
    ]
    assert read(path)[0].metadata == {"title": "Dogs", "author": "A. Cat", "date": "1850"}


def test_a_tei_corpus_has_a_document_for_each_text():
    texts = "".join(f'<TEI xml:id="{n}"><text><p>{FIRST}</p></text></TEI>' for n in "ab")
    assert [d.id for d in read(write("a.xml", f"<teiCorpus>{texts}</teiCorpus>"))] == ["a", "b"]


def test_xml_loads_no_other_file():
    secret = write("secret.txt", "classified").resolve()
    path = write("a.xml", f'<!DOCTYPE a [<!ENTITY x SYSTEM "{secret.as_uri()}">]><a>&x;</a>')
    with pytest.raises(InputError, match="not well-formed"):
        read(path)


def test_markdown_front_matter_is_metadata():
    path = write("a.md", f"---\nyear: 1900\ntags: [a, b]\n---\n{FIRST}\n")
    assert paragraphs(path) == [FIRST]
    assert plain_fields(read(path)[0].metadata) == {("year", 1900), ("tags", "a"), ("tags", "b")}


def test_quotation_marks_in_unquoted_tsv_are_text():
    lines = ['"Stop," he said.', '"An open quote.', "The end."]
    assert paragraphs(write("a.tsv", "id\ttext\n" + "".join(f"1\t{x}\n" for x in lines))) == lines


def test_an_unknown_or_ambiguous_text_column_lists_the_columns():
    path = write("a.csv", f"body,content,speech\na,b,{FIRST}\n")
    with pytest.raises(InputError, match=r"`text_field`.*body, content, speech"):
        read(path)
    assert paragraphs(path, text_field="Speech") == [FIRST]


def test_a_nested_text_field():
    path = write("a.jsonl", json_lines({"post": {"words": FIRST, "year": 1}}))
    assert paragraphs(path, text_field="post.words") == [FIRST]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.jsonl", '{"text": "A."}\n{"text": \n{"text": "B."}\n', "line 2: not JSON"),
        ("a.jsonl", '{"text": "A."}\n{"text": 5}\n{"text": "B."}\n', "line 2: the field"),
        ("a.jsonl", '{"text": "A."}\n7\n{"text": "B."}\n', "line 2: the record"),
        ("a.csv", "id,text\n1,A.\n2,Oh, no.\n3,B.\n", "line 3: the row has 3 cells"),
        ("a.csv", 'id,text\n1,A.\n2,"Oh" no\n3,B.\n', "line 3: a quote"),
        ("a.csv", "id,text\n1,A.\n2\n3,B.\n", "line 3: the field"),
    ],
)
def test_a_bad_record_is_named_and_the_rest_are_read(name, content, reason):
    before, problem, after = read(write(name, content))
    assert (before.text, after.text) == ("A.", "B.")
    assert isinstance(problem, Problem)
    assert problem.reason.startswith(reason)


def test_pdf():
    from fpdf import FPDF

    pdf = FPDF()
    pdf.set_font("Helvetica", size=12)
    for number, lines in enumerate([["The dog cha-", "sed"], ["the cat.", "", "", SECOND]], 1):
        pdf.add_page()
        for line, text in enumerate(lines):
            pdf.text(20, 20 + 5 * line, text)
        pdf.text(100, 280, str(number))
    assert paragraphs(write("a.pdf", bytes(pdf.output()))) == BOTH

    scan = FPDF()
    scan.add_page()
    with pytest.raises(InputError, match="OCR"):
        read(write("scan.pdf", bytes(scan.output())))


def test_docx():
    import docx

    document = docx.Document()
    document.add_paragraph("The d").add_run("og\tchased the cat.").bold = True
    document.add_table(1, 1).cell(0, 0).text = SECOND
    document.save("a.docx")
    assert paragraphs("a.docx") == BOTH


def test_parquet():
    import pyarrow
    import pyarrow.parquet

    table = pyarrow.table({"id": [7.0, 8.0], "year": [1900, None], "text": BOTH})
    pyarrow.parquet.write_table(table, "a.parquet")
    assert paragraphs("a.parquet") == BOTH
    described = [(d.id, plain_fields(d.metadata)) for d in read("a.parquet")]
    assert described == [("7", {("year", 1900)}), ("8", set())]


@pytest.mark.parametrize(
    "extension", ["pdf", "docx", "odt", "epub", "xlsx", "parquet", "spacy", "xml", "json"]
)
def test_a_damaged_file_is_an_input_error(extension):
    with pytest.raises(InputError):
        read(write(f"a.{extension}", "This is not what its name says."))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="'documents' extra"):
        read(write("a.pdf", "%PDF-"))
