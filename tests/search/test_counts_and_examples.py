import math
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
import sample_corpus
from hypothesis import given, settings
from hypothesis import strategies as st
from ingest_support import write_records
from scipy.stats import chi2_contingency

import semdb
from semdb.errors import WordError
from semdb.store import counting

# Conjuncts, passives, relatives and repeats, where one token stands in several triples.
KNOTTY = [
    "The woman and the man followed rules, laws and rules.",
    "The rule was followed by the teacher, who gave it up.",
    "Following the rule that he followed, the doctor followed and obeyed.",
    "Rules follow rules.",
    "Follow!",
    "Bright stars and the Bright family ran to the bright door.",
]
FILTERS = [None, "genre=news", "year>=1900", "year<1880 or id=knot*", "not id=story-1*"]


@pytest.fixture(scope="module")
def records():
    knots = [
        {"id": f"knot-{n}", "year": 1890 + 10 * n, "genre": "news", "text": " ".join(KNOTTY[n:])}
        for n in range(3)
    ]
    return [*sample_corpus.documents(12, 25), *knots]


@pytest.fixture(scope="module")
def worn(records, tmp_path_factory):
    """A store of many segments, in which documents were replaced and removed."""
    folder = tmp_path_factory.mktemp("worn")
    extra = {"id": "gone", "year": 1900, "text": "The girl followed the law."}
    earlier = {**records[0], "text": "The farmer followed the order."}
    with pytest.MonkeyPatch.context() as patch, semdb.open(folder / "worn.db") as database:
        patch.setattr(counting, "SEGMENT_TOKENS", 500)
        for version in ([*records[8:], extra], [earlier, *records[4:], extra], records[::-1]):
            database.ingest(write_records(folder / "all.jsonl", version), workers=1, build=False)
        assert database.info().documents == len(records)
        assert database.check().ok
        yield database


@pytest.fixture(scope="module")
def fresh(records, tmp_path_factory):
    """The news alone, and everything, each ingested in one go."""
    folder = tmp_path_factory.mktemp("fresh")
    with semdb.open(folder / "news.db") as news, semdb.open(folder / "all.db") as everything:
        for database, wanted in ((news, ["news"]), (everything, ["news", "fiction"])):
            chosen = [record for record in records if record["genre"] in wanted]
            database.ingest(write_records(folder / "all.jsonl", chosen), workers=1, build=False)
        yield news, everything


@settings(max_examples=60, derandomize=True, deadline=None)
@given(data=st.data(), where=st.sampled_from(FILTERS))
def test_every_count_of_a_profile_is_the_total_of_its_examples(worn, data, where):
    listed = data.draw(st.sampled_from(worn.words(where=where, top=1000).words))
    about = {"pos": listed.pos, "where": where}
    report = worn.query(listed.word, top=1000, **about)
    assert report.frequency == listed.frequency == worn.examples(report.word, **about).total
    for slot in report.profile:
        about |= {"relation": slot.relation, "direction": slot.direction}
        assert worn.examples(report.word, top=0, **about).total == slot.total
        assert sum(filler.count for filler in slot.fillers) == slot.total
        for filler in slot.fillers:
            found = worn.examples(
                report.word, filler=filler.word, filler_pos=filler.pos, top=1000, **about
            )
            assert found.total == len(found.examples) == filler.count
            assert all(example.marks for example in found.examples)


@pytest.mark.parametrize("measure", ["logdice", "pmi", "loglik"])
def test_a_subcorpus_answers_like_a_store_of_its_own(worn, fresh, measure):
    news, _ = fresh
    assert worn.words(where="genre=news", top=1000).words == news.words(top=1000).words
    for word in ("follow", "rule", "woman"):
        ours = worn.query(word, where="genre=news", measure=measure)
        assert ours.profile == news.query(word, measure=measure).profile


@pytest.mark.parametrize("order", ["best", "text", "random"])
def test_pages_hold_each_occurrence_once_whatever_the_order_of_ingest(
    worn, fresh, order, monkeypatch
):
    monkeypatch.setattr("semdb.search.examples._BLOCK", 8)
    whole = fresh[1].examples("run", order=order, top=1000)
    pages = [worn.examples("run", order=order, top=5, page=n) for n in range(1, 20)]
    assert [example for page in pages for example in page.examples] == whole.examples
    assert len(whole.examples) == whole.total > 16
    assert Counter(map(repr, whole.examples)) == Counter(
        map(repr, worn.examples("run", order="text", top=1000).examples)
    )
    assert "no page 19" in pages[-1].notes[0]


def test_a_seed_gives_its_own_sample(worn):
    first, again, other = (worn.examples("run", order="random", seed=s) for s in (1, 1, 2))
    assert first == again != other


def test_the_word_its_particle_and_its_filler_are_marked(worn):
    (example, *_) = worn.examples("gave up", relation="obj", filler="it").examples
    marked = [piece for piece in example.pieces() if piece[1] != "plain"]
    assert marked == [("gave", "word"), ("it", "mark"), ("up", "mark")]
    assert example.text == KNOTTY[1] == "".join(text for text, _ in example.pieces())
    assert example.metadata["genre"] == "news"


def test_short_complete_sentences_come_first(cli):
    Path("notes.txt").write_text(
        "\n\n".join(
            [
                "ledger, 12 (see p. 4)",
                "The clerk kept a ledger in the office, "
                + "and the farmers who came to town on market days paid their rent there, " * 5
                + "and went home.",
                "The clerk wrote the sum in his ledger.",
            ]
        )
    )
    assert cli("ingest", "notes.txt", "--no-build").status == 0
    assert (
        cli("examples", "ledger").out.splitlines()[2] == "The clerk wrote the sum in his [ledger]."
    )


def test_scores_can_be_recomputed_from_the_views(sample, sample_path):
    with closing(sqlite3.connect(sample_path)) as sql:
        both, slot, filler, tokens = sql.execute(
            "SELECT sum(count * (dependent = 'rule')), sum(count),"
            " (SELECT frequency FROM words WHERE word = 'rule' AND pos = 'noun'),"
            " (SELECT tokens FROM corpus)"
            " FROM triples WHERE head = 'follow' AND head_pos = 'verb' AND relation = 'obj'"
        ).fetchone()
    table = [[both, slot - both], [filler - both, tokens - slot - filler + both]]
    for measure, expected in {
        "logdice": 14 + math.log2(2 * both / (slot + filler)),
        "pmi": math.log2(both * tokens / (slot * filler)),
        "loglik": chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic,
    }.items():
        rows = sample.query("follow", measure=measure)
        (score,) = [r["score"] for r in rows if (r["relation"], r["word"]) == ("obj", "rule")]
        assert score == pytest.approx(expected, abs=1e-3)


def test_min_count_leaves_fillers_out_but_not_of_the_total(sample):
    every, common = (sample.query("follow", min_count=n, top=100).profile[0] for n in (1, 6))
    assert (
        common.fillers == [filler for filler in every.fillers if filler.count >= 6] != every.fillers
    )
    assert common.total == every.total


def test_dispersion_worked_by_hand(cli):
    texts = [
        "The dog chased the dog.",
        "The dog chased the cat.",
        "The cat chased the cat, and the cat ate the cat.",
    ]
    cli("ingest", write_records("pets.jsonl", [{"text": text} for text in texts]), "--no-build")
    listed = cli("words", "--pos", "noun", "--format", "json").json()["words"]
    # The documents hold 6, 6 and 13 of 25 tokens. Cats: 0, 1/5, 4/5. Dogs: 2/3, 1/3, 0.
    assert [(w["word"], w["frequency"], w["documents"], w["dispersion"]) for w in listed] == [
        ("cat", 5, 2, 0.2 + 0.52),
        ("dog", 3, 2, 0.24 + 0.24),
    ]
    assert listed[0]["per_million"] == 5 / 25 * 1e6
    assert [w["word"] for w in cli("words", "C*", "--format", "json").json()["words"]] == [
        "cat",
        "chase",
    ]
    assert "0 of 0 words" in cli("words", "[").out


def test_what_is_not_there_is_explained(sample):
    with pytest.raises(semdb.SemdbError, match=r"'follow' has .*nsubj"):
        sample.examples("follow", relation="patient")
    assert sample.examples("follow", relation="Object") == sample.examples("follow", relation="obj")
    absent = sample.examples("follow", relation="obl:to")
    assert (absent.total, absent.examples) == (0, [])
    assert "nsubj" in absent.notes[0]
    assert sample.examples("follow", filler="river").total == 0
    assert sample.examples("zebra", where="genre=news").total == 0
    with pytest.raises(WordError, match="does not occur where genre=news"):
        sample.query("zebra", where="genre=news")


def test_a_subcorpus_has_neighbors_of_its_own(sample):
    assert {n.word for n in sample.neighbors("river", where="genre=news", top=3).neighbors} <= set(
        sample_corpus.WATERS
    )
    assert [word.word for word in sample.complete("R", top=2)] == ["run", "rush"]


@pytest.mark.parametrize(
    "command",
    [
        "query follow --all --measure loglik",
        "examples follow --kwic --rel obj --with Rule --top 3",
        "examples follow --seed 3 --where year>1900",
        "senses run",
        "compare run walk --all",
        "compare run --where genre=news",
        "compare --where genre=news --against year<1900",
        "trend run walk",
        "words",
    ],
)
def test_each_answer_fits_the_terminal_and_comes_as_json_and_csv(cli, own_store, command):
    drawn = cli(*command.split())
    assert drawn.status == 0
    assert 30 < max(map(len, drawn.out.splitlines())) <= 80
    assert cli(*command.split(), "--format", "json").json()
    assert len(cli(*command.split(), "--format", "csv").out.splitlines()) > 2
