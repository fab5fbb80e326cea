"""DOCX, ODT, EPUB and PDF. Pandoc and LibreOffice made those in saved/ from mill.md."""

import zipfile
from pathlib import Path

import pytest
from ingest_support import paragraphs, read

from semdb.corpus import limits
from semdb.corpus.metadata import plain_fields
from semdb.errors import InputError

SAVED = Path(__file__).with_name("saved")
MILL = ["mill.md", "libreoffice.pdf"] + [
    f"{program}.{kind}" for program in ("pandoc", "libreoffice") for kind in ("docx", "odt", "epub")
]


@pytest.mark.parametrize("name", MILL)
def test_one_text_from_every_program(name):
    text = paragraphs(SAVED / name)
    assert text.count("The river") == 1
    start = text.index("The river") + 1
    assert text[start : start + 2] == [
        "The mill stands by the river. Barges use the river in summer."
        " A bridge crosses the river at the weir.",
        "On the 1st of May, Mr Gray poured H2O on 10⁶ m2 of the café's floor.",
    ]
    assert text.count("The pilot flew a plane.") == 1
    if not name.endswith("pdf"):
        fields = plain_fields(read(SAVED / name)[0].metadata)
        assert fields >= {("title", "The Mill"), ("author", "Ann Miller")}


def test_a_stamped_pdf_keeps_its_page():
    assert paragraphs(Path(__file__).parents[1] / "faults" / "stamped.pdf") == [
        "Downloaded from the library on Monday.",
        "The farmer ploughs the field. Oxen pull the plough.",
    ]


def container(name, parts):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, content in parts.items():
            if content is not None:
                archive.writestr(part, content)
    return name


BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
    "book/a.opf": """<package xmlns="http://www.idpf.org/2007/opf"
        xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:opf="http://www.idpf.org/2007/opf">
        <metadata><dc:creator>Ann</dc:creator><dc:creator opf:role="ill">Bo</dc:creator>
        <dc:date opf:event="publication">2015</dc:date>
        <dc:date opf:event="original-publication">1850</dc:date></metadata>
        <manifest><item id="a" href="../a.xhtml"/><item id="z" href="z%20z.xhtml"/>
        <item id="unused" href="unused.xhtml"/></manifest>
        <spine><itemref idref="z"/><itemref idref="a"/><itemref idref="z"/></spine></package>""",
    "a.xhtml": '<html><head><title/><script src="a.js"/></head><p>Second.</p></html>',
    "book/unused.xhtml": "<p>Unused.</p>",
    "book/z z.xhtml": "<p>First café.</p>".encode("utf-16"),
}


def test_an_epub_is_read_in_the_order_of_its_spine():
    assert paragraphs(container("a.epub", BOOK)) == ["First café.", "Second."]
    assert plain_fields(read("a.epub")[0].metadata) == {("author", "Ann"), ("date", 1850)}


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"a.xhtml": None}, "a.xhtml is missing"),
        ({"META-INF/encryption.xml": '<e><CipherReference URI="a.xhtml"/></e>'}, "DRM"),
    ],
)
def test_an_epub_that_lacks_a_chapter_is_refused(parts, message):
    with pytest.raises(InputError, match=message):
        read(container("a.epub", BOOK | parts))


def test_gutenbergs_licence_is_left_out_of_an_epub():
    marker = "<div><span>*** {} OF THE PROJECT GUTENBERG EBOOK THE MILL ***</span></div>"
    parts = {
        "book/z z.xhtml": f"<p>The Project Gutenberg eBook</p>{marker.format('START')}<p>The mill",
        "a.xhtml": f'<p>It<span class="sidenote">A note.</span> ran.</p>{marker.format("END")}Law',
    }
    assert paragraphs(container("a.epub", BOOK | parts)) == ["The mill", "It ran.", "A note."]


def test_odt_without_comments_and_deleted_text():
    body = """<tracked-changes><deletion><p>Deleted.</p></deletion></tracked-changes>
        <p>The<s/>dog<annotation><p>Check.</p></annotation><tab/>chased<frame><text-box><p>A
        box.</p></text-box></frame> the c<soft-page-break/>at.</p><p>The end.</p>"""
    path = container("a.odt", {"content.xml": f"<d><body><text>{body}</text></body></d>"})
    assert paragraphs(path) == ["The dog chased the cat.", "A box.", "The end."]


@pytest.mark.parametrize("extension", ["docx", "odt", "epub", "xlsx", "ods"])
def test_the_limit_on_expansion(extension, monkeypatch):
    monkeypatch.setattr(limits, "EXPANDED_BYTES", 100_000)
    with pytest.raises(InputError, match="past the limit"):
        read(container(f"a.{extension}", {"content.xml": " " * 2_000_000}))
