"""HTML, Markdown and XML: what is the author's text, and what is apparatus."""

from pathlib import Path

import pytest
from ingest_support import ingest, paragraphs, read, write

from semdb.corpus.documents import ReadOptions
from semdb.corpus.metadata import plain_fields
from semdb.corpus.readers.xml import read_xml
from semdb.corpus.sources import Source
from semdb.errors import InputError

FAULTS = Path(__file__).parents[1] / "faults"


def text_of(name, content):
    return " ".join(document.text for document in read(write(name, content))).split()


def test_a_page_with_citations():
    assert paragraphs(FAULTS / "citations.html") == [
        "History",
        "The mill stands by the river. Barges use the river in summer."
        " A bridge crosses the river at the weir.",
    ]


@pytest.mark.parametrize(
    "mark",
    [
        "<sup>3</sup>",
        "<sup>3, 5–7</sup>",
        "<sup>3</sup><sup>,</sup><sup>4</sup>",
        " <sup>12</sup>",
        "<sup>†</sup>",
        "<sup>[<i>citation needed</i>]</sup>",
        '<sup><a href="#n">a</a></sup>',
        '<sup><a href="#n">1</a>,<a href="#m">2</a></sup>',
        '<a href="notes.html#n"><sup>iv</sup></a>',
        '<a href="#n">3</a>',
        ' <a href="#n">[A]</a>',
        ' <a href="#back">↩︎</a>',
        '<a epub:type="noteref" href="notes.html">note</a>',
        '<span class="mw-cite-backlink">^ <a href="#a">Jump up</a></span>',
        '<span class="pagenum">[Pg 12]</span>',
        '<span role="doc-pagebreak">12</span>',
        '<span epub:type="pagebreak" title="12"/>',
        ' <a href="#back">↩<sup>2</sup></a>',
        '<span style="vertical-align: super">3</span>',
        '<span class="c4">3</span>',
        '<span style="display: none">hidden</span>',
    ],
)
def test_marks_are_left_out(mark):
    page = f"<style>p{{top:0}} .c4{{vertical-align:super}}</style><p>The river{mark} rose."
    assert text_of("a.html", page) == ["The", "river", "rose."]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("5 m<sup>2</sup>, 3km<sup>2</sup> and (a+b)<sup>2</sup>", "5 m2, 3km2 and (a+b)2"),
        ("the 1<sup>st</sup> of M<sup>r</sup> Gray", "the 1st of Mr Gray"),
        ("H<sub>2</sub>O and Ca<sup>2+</sup>", "H2O and Ca2+"),
        ("10<sup>6</sup> or 10<sup>-3</sup> in 1820<sup>4</sup>", "10⁶ or 10⁻³ in 1820"),
        ('<div style="display:none">Read more.</div>', "Read more."),
        ("dated by <sup>14</sup>C", "dated by 14C"),
        ("<sup>1</sup>In May it rose.<sup>2</sup>It fell.", "In May it rose. It fell."),
        ('see section <a href="#s">3</a> of <a href="#t">it</a>', "see section 3 of it"),
        ('The<span class="sidenote">A note.</span> end.<p>Next.', "The end. A note. Next."),
    ],
)
def test_other_raised_or_linked_text_stays(markup, text):
    assert text_of("a.html", f"<p>{markup}") == text.split()


def test_markdown_footnotes():
    source = (
        "The river[^a] rose^[Twice.] and[^lost] fell.\n\n[^a]: Floods\n\n    came.\n\n[^b]: So."
    )
    expected = ["The river rose and fell.", "Twice.", "Floods", "came.", "So."]
    assert paragraphs(write("a.md", source)) == expected


def test_an_editors_descriptions_are_not_text():
    assert paragraphs(FAULTS / "tei-gap.xml") == [
        "The miller sold his horse to a and went home. The garden was cold. The garden was wet.",
        "I thank the member. The bill will pass.",
    ]
    assert paragraphs(write("a.xml", "<shop><desc>A chair.</desc></shop>")) == ["A chair."]


def test_lost_letters_make_no_other_word():
    tei = (
        '<TEI><p>The ho<gap extent="1 letter"><desc>•</desc></gap>se<hi rend="sup">1</hi></p></TEI>'
    )
    assert text_of("a.xml", tei) == ["The", "ho\ufffdse"]


def test_a_files_own_entities_come_before_htmls():
    assert paragraphs(FAULTS / "own-entities.xml") == [
        "The President addressed the Supreme Court today."
    ]


def test_the_report_names_unknown_entities():
    assert "&abar;" in ingest(FAULTS / "outside-dtd.xml").warnings[0]


def test_entities_of_an_outside_dtd():
    source = Source("", "", FAULTS / "outside-dtd.xml")
    (document,) = read_xml(source, ReadOptions())
    assert document.text.strip() == "The horse ran — and the œil \ufffd fell over."
    assert "&abar;" in source.warnings[0]
    sets = '<!DOCTYPE a [<!ENTITY % latin SYSTEM "latin.ent"> %latin;]><a>caf&eacute; &c.x;</a>'
    assert text_of("a.xml", sets) == ["café", "\ufffd"]
    with pytest.raises(InputError, match="not well-formed"):
        read(write("a.xml", "<a>&abar;</a>"))


def test_tei_dates_are_the_works_own():
    found = {path.stem: read(path)[0].metadata for path in (FAULTS / "tei-dates").iterdir()}
    dates = {name: fields["date"] for name, fields in found.items()}
    assert dates == {"bridge": "1700", "castle": "1606", "river": "1667", "tower": "1593"}
    assert found["castle"]["author"] == "William Shakespeare"


@pytest.mark.parametrize(
    ("source", "date"),
    [
        ("<bibl><date>2004</date></bibl><bibl><date>[1851?]</date></bibl>", "[1851?]"),
        ("<bibl><author>A, <date>1812</date></author><date>1851</date></bibl>", 1851),
        ('<bibl><date notBefore="1590">late in the reign</date></bibl>', 1590),
        ("<bibl>A book without a date</bibl>", None),
        ("<p>Born digital</p>", 2015),
    ],
)
def test_which_date_a_tei_header_gives(source, date):
    names = "<author><forename>Ann</forename><surname>Lee</surname></author><author>Bo</author>"
    header = (
        f"<titleStmt>{names}</titleStmt><publicationStmt><date>2015</date></publicationStmt>"
        f"<sourceDesc>{source}</sourceDesc>"
    )
    tei = f"<TEI><teiHeader><fileDesc>{header}</fileDesc></teiHeader><p>Hi.</p></TEI>"
    expected = {("author", "Ann Lee"), ("author", "Bo"), ("date", date)} - {("date", None)}
    assert plain_fields(read(write("a.xml", tei))[0].metadata) == expected
