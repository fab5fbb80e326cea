import shutil
from collections import Counter
from pathlib import Path

import pytest
import sample_corpus

import semdb
from semdb.errors import WordError

TESTS = Path(__file__).parents[1]

# form/lemma/tag, and how often.
TOKENS = {
    "rights/right/NOUN": 40,
    "right/right/NOUN": 5,
    "Rights/Rights/PROPN": 6,
    "found/find/VERB": 30,
    "found/found/VERB": 1,
    "founded/found/VERB": 9,
    "river/river/NOUN": 10,
    "River/River/PROPN": 14,
    "lake/lake/NOUN": 3,
    "Lake/Lake/PROPN": 20,
    "Act/Act/PROPN": 12,
    "act/act/PROPN": 2,
    "Congress/Congress/PROPN": 80,
    "congress/congress/NOUN": 1,
    "Indian/Indian/ADJ": 7,
    "Indian/Indian/PROPN": 3,
    "Indians/Indians/PROPN/NNPS": 4,
    "must/must/AUX": 110,
    "Must/must/AUX": 2,
    "must/must/NOUN": 1,
    "will/will/AUX": 60,
    "'ll/will/AUX": 5,
    "will/will/NOUN": 4,
    "wish/wish/NOUN": 4,
    "may/may/AUX": 20,
    "May/May/PROPN": 3,
    "have/have/AUX": 20,
    "have/have/VERB": 8,
    "was/be/AUX": 3,
    "us/we/PRON": 70,
    "US/US/PROPN": 1,
    "NGOs/NGO/NOUN": 1,
    "Well-Being/well-being/NOUN": 1,
    "1776/1776/NUM": 2,
    "can/can/AUX": 2,
    "--/--/PUNCT": 2,
    "twenty-five/twenty-five/NUM": 1,
    "not/not/PART": 2,
    "children/child/NOUN": 9,
    "Children/Children/PROPN": 1,
}


def sentence(token):
    form, lemma, upos, xpos = [*token.split("/"), "_"][:4]
    rows = [("see", "see", "VERB", "_", 0, "root"), (form, lemma, upos, xpos, 1, "obj")]
    return "".join(
        "{}\t{}\t{}\t{}\t{}\t_\t{}\t{}\t_\t_\n".format(n, *row) for n, row in enumerate(rows, 1)
    )


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    """Two documents, which share each token's uses as evenly as they can."""
    folder = tmp_path_factory.mktemp("lookup")
    for odd, year in enumerate((1800, 1900)):
        sentences = [sentence(token) for token, n in TOKENS.items() for _ in range(odd, n, 2)]
        (folder / f"{year}.conllu").write_text("\n".join(sentences), "utf-8")
    (folder / "years.csv").write_text("file,year\n1800.conllu,1800\n1900.conllu,1900\n")
    with semdb.open(folder / "lookup.db") as database:
        files = sorted(folder.glob("*.conllu"))
        database.ingest(files, metadata=folder / "years.csv", workers=1, build=False, language="en")
        yield database


@pytest.mark.parametrize(
    ("typed", "word", "pos", "count"),
    [
        ("rights", "right", "noun", 45),
        ("Rights", "Rights", "propn", 6),
        ("RIGHTS", "right", "noun", 45),
        ("found", "find", "verb", 30),
        ("founded", "found", "verb", 10),
        ("lake", "lake", "noun", 3),
        ("congress", "Congress", "propn", 80),
        ("must", "must", "function", 113),
        ("will", "will", "function", 65),
        ("'ll", "will", "function", 65),
        ("may", "may", "function", 20),
        ("May", "May", "propn", 3),
        ("be", "be", "function", 3),
        ("us", "we", "pron", 70),
        ("US", "US", "propn", 1),
        ("ngos", "ngo", "noun", 1),
        ("well-being", "well-being", "noun", 1),
        ("1776", "1776", "number", 2),
    ],
)
def test_every_question_means_the_same_word(db, typed, word, pos, count):
    report, examples, points = db.query(typed), db.examples(typed), db.trend(typed).points
    assert (report.word, report.pos, report.frequency) == (word, pos, count)
    assert (examples.word, examples.pos, examples.total) == (word, pos, count)
    assert (points[0].word, points[0].pos, sum(p.count for p in points)) == (word, pos, count)
    assert tuple(vars(db.complete(typed)[0]).values()) == (word, pos, count)
    assert [db.examples(word, pos=pos, where=p.where).total for p in points] == [
        p.count for p in points
    ]


def test_every_listed_word_can_be_reached(db, sample):
    for database in (db, sample):
        for listed in database.words(top=10_000).words:
            report = database.query(listed.word, pos=listed.pos, top=0)
            assert (report.word, report.frequency) == (listed.word, listed.frequency)


def test_a_partial_count_gives_the_size_of_the_rest(db):
    answers = db.query("Indian"), db.examples("Indian"), db.trend("Indian")
    for answer in (*answers, db.compare("Indian", "will")):
        assert "leaves out 7 other uses of 'Indian'" in " ".join(answer.notes)
    assert "leaves out 2 other uses of 'may'" in db.examples("may", where="year=1800").notes[0]
    assert "find (verb, 15)" in db.examples("found", pos="verb", where="year=1800").notes[0]
    assert "must (function, 112)" in db.query("must", pos="noun").notes[0]
    assert "must (112)" in db.words("mu*").notes[0]
    assert db.examples("wish").notes == []


def test_two_words_are_read_alike(db):
    for a, b, pos in [
        ("river", "lake", "noun"),
        ("River", "Lake", "propn"),
        ("will", "wish", "noun"),
        ("will", "may", "function"),
    ]:
        found = db.compare(a, b)
        assert (found.a.pos, found.b.pos) == (pos, pos)


def test_a_question_about_relations_needs_a_word_that_has_them(db):
    assert (db.examples("have").pos, db.query("have").pos) == ("function", "verb")
    assert db.examples("have", relation="obj").total == 8
    with pytest.raises(WordError, match=r"65 times as a function word.*pos='noun'"):
        db.examples("will", relation="obj")
    assert db.examples("see", filler="will").total == 4
    with pytest.raises(WordError, match="function word"):
        db.examples("see", relation="obj", direction="heads", filler="must")


def test_suggestions_lead_from_forms_to_words(db):
    assert [w.word for w in db.complete("childr")] == ["child", "Children"]
    assert [(w.word, w.frequency) for w in db.complete("mus")] == [("must", 113), ("must", 1)]
    with pytest.raises(WordError, match="Did you mean 'founded'"):
        db.query("foundedd")


def test_does_not_occur_is_said_only_when_it_is_true(db):
    for text in ("see rights", "see-rights", "cannot", "can't"):
        with pytest.raises(WordError, match="several tokens"):
            db.examples(text)
    with pytest.raises(WordError, match=r"only within longer words\. Did you mean 'Well-Being'"):
        db.examples("being")
    for text in ("zebra", "see zebras"):
        with pytest.raises(WordError, match="does not occur"):
            db.examples(text)


def test_a_verb_that_always_has_a_particle_is_found_without_it(sample):
    assert [sample.query(text).word for text in ("gave", "give")] == ["give up"] * 2


@pytest.mark.parametrize("order", ["best", "text", "random"])
def test_the_pages_of_a_function_word_hold_each_token_once(sample, order):
    texts = [record["text"] for record in sample_corpus.documents()]
    written = Counter(line for text in texts for line in text.split("\n\n") if " to " in line)
    pages = [sample.examples("to", order=order, top=200, page=page) for page in (1, 2, 3)]
    found = [example for page in pages for example in page.examples]
    assert Counter(example.text for example in found) == written
    assert {example.text[example.start : example.stop] for example in found} == {"to"}


def test_function_words_in_a_store_of_the_first_format():
    with semdb.open(shutil.copy(TESTS / "store/formats/1.db", "old.db"), read_only=True) as old:
        found = old.examples("the", top=10**6)
        assert found.total == old.query("the").frequency == len(found.examples) > 0
        assert old.info().reparse_due == old.info().documents
        assert "semdb reparse" in old.info().notes[0]


def test_turkish_has_two_letters_i():
    Path("more.conllu").write_text(sentence("Irmak/Irmak/NOUN"), "utf-8")
    with semdb.open("tr.db") as database:
        files = [TESTS / "faults/turkish.conllu", "more.conllu"]
        database.ingest(files, language="tr", workers=1, build=False)
        nouns = {word.word: word.frequency for word in database.words(pos="noun").words}
        assert nouns == {"insan": 2, "ışık": 1, "ırmak": 1}
        typed = ("İnsan", "İNSAN", "Işık", "IŞIK", "GİTTİ")
        meant = [database.query(text).word for text in typed]
        assert meant == ["insan", "insan", "ışık", "ışık", "git"]
        assert [word.word for word in database.words("Iş*").words] == ["ışık"]
        assert (database.check().ok, database.info().reparse_due) == (True, 0)


def test_us_finds_every_us():
    with semdb.open("us.db") as database:
        database.ingest(TESTS / "faults/us.txt", workers=1, build=False)
        found = database.examples("us").examples
    assert [example.text[example.start : example.stop] for example in found].count("us") == 2


def test_generators_are_taken_like_lists(sample):
    words = ["river", "lake", "stream", "cake"]
    assert sample.word_map(word for word in words) == sample.word_map(words)
    questions = [semdb.SlotQuestion("eat", "obj", word) for word in words]
    assert sample.prefer_many(iter(questions)) == sample.prefer_many(questions)


def test_examples_say_how_many_have_the_form_that_was_typed(db):
    note = "These are all the forms of right (noun). It is written 'rights' {} times."
    assert note.format(40) in db.examples("rights").notes
    assert note.format(20) in db.examples("rights", where="year=1800").notes
    assert not any("written" in note for note in db.examples("Right").notes)


def test_a_dash_is_no_hyphenated_word(db):
    (note,) = db.words("*-*").notes
    assert note.endswith("such as twenty-five (1).")
