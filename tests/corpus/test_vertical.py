import pytest
from ingest_support import ingest, paragraphs, read, triples, write

from semdb.corpus.metadata import plain_fields
from semdb.corpus.readers import text

TOKENS = [
    *[("The", "the", "DT"), ("dogs", "dog", "NNS"), ("chased", "chase", "VBD"), ("a", "a", "DT")],
    *[("dog", "dog", "NN"), ("and", "and", "CC"), ("a", "a", "DT"), ("cat", "cat", "NN")],
    (".", ".", "SENT"),
]
SENTENCE = "The dogs chased a dog and a cat."


def lines(columns="{w}\t{l}\t{t}"):
    rows = (columns.format(n=n, w=w, l=lemma, t=t) for n, (w, lemma, t) in enumerate(TOKENS, 1))
    return "<s>\n" + "\n".join(rows) + "\n</s>\n"


@pytest.mark.parametrize(
    "columns",
    ["{w}", "{w}\t{t}\t{l}", "{n}\t{w}\t{l}", "{l}\t{t}\t{w}", "{t}\t{w}", "{w}  {l}  {t}"],
)
def test_the_word_is_found_in_any_column(columns):
    assert paragraphs(write("a.vrt", lines(columns))) == [SENTENCE]


def test_columns_by_name_or_number():
    declared = "<!-- #vrt positional-attributes: word lemma pos -->\n" + lines()
    for content in (declared, "word\tlemma\tpos\n" + lines()):
        assert paragraphs(write("a.vrt", content)) == [SENTENCE]
        for field in ("lemma", "2"):
            assert paragraphs("a.vrt", text_field=field) == ["the dog chase a dog and a cat."]


def test_glue_is_obeyed():
    content = "<doc> AT&amp;T <g/> 's well <g/> - <g/> known x < 3 ! </doc>".replace(" ", "\n")
    assert paragraphs(write("a.vert", content)) == ["AT&T's well-known x < 3 !"]


def test_without_glue_the_text_is_spaced_as_people_write():
    tokens = """He said , " I ca n't pay $ 5 ( 10 % ) . " The boys ' dog 's gon na go ."""
    assert paragraphs(write("a.vrt", tokens.replace(" ", "\n"))) == [
        """He said, "I can't pay $5 (10%)." The boys' dog's gonna go."""
    ]


@pytest.mark.parametrize("name", ["a.vrt", "a.txt", "a.xml"])
def test_structures_give_documents_and_metadata(name):
    content = (
        f'<corpus name="Farm">\n<text id="a" year="1850" tags="|x|y|">\n<p n="1">\n'
        f"{lines() * 2}</p>\n</text>\n<text id='b' title=\"A &amp; B > C\">\n"
        f'<speech who=Ann>\n{lines()}</speech>\n<text id="c">\n{lines()}</text>\n</corpus>\n'
    )
    found = [
        (d.id, plain_fields(d.metadata) - {("name", "Farm")}) for d in read(write(name, content))
    ]
    assert found == [
        ("a", {("year", 1850), ("tags", "x"), ("tags", "y")}),
        (None, {("text_id", "b"), ("title", "A & B > C"), ("who", "Ann")}),
        ("c", set()),
    ]
    assert {document.metadata["name"] for document in read(name)} == {"Farm"}
    assert paragraphs(name) == [SENTENCE] * 4


def test_a_structure_with_a_name_of_its_own():
    content = "".join(f'<letter id="{n}">\n{lines()}</letter>\n' for n in "ab")
    assert ingest(write("a.vrt", content)).added == 2
    assert triples()["nsubj(chase, dog)"] == 2


def test_a_long_text_is_cut_between_sentences(monkeypatch):
    monkeypatch.setattr(text, "PART_CHARACTERS", 100)
    assert len(read(write("a.vrt", lines() * 20))) > 3
    assert paragraphs("a.vrt") == [SENTENCE] * 20
