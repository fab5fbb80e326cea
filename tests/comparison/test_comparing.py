import json
import math
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import sample_corpus
from scipy.stats import chi2_contingency

import semdb
from semdb.comparison.change import change_scores
from semdb.errors import FilterError, RareWordError, UsageError

EARLY, LATE = "year<1900", "year>=1900"


@pytest.fixture(scope="module")
def eras(tmp_path_factory):
    """*Mouse* changes its meaning in 1900. *Telephone* is new then, and *bread* only commoner."""
    choose = random.Random(1).choice
    records = sample_corpus.documents(20, 40)
    for record in records:
        late = record["year"] >= 1900
        verbs, adjectives = (
            (["clicked", "connected"], ["wireless", "optical"])
            if late
            else (["caught", "chased"], ["grey", "hungry"])
        )
        extra = [f"The farmer {choose(verbs)} a {choose(adjectives)} mouse." for _ in range(6)]
        extra += ["The man used the telephone.", "The girl ate the bread."] * (3 if late else 0)
        record["text"] += "\n\n" + "\n\n".join(extra)
    folder = tmp_path_factory.mktemp("eras")
    (folder / "eras.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    with semdb.open(folder / "eras.db") as database:
        database.ingest(folder / "eras.jsonl", workers=1)
        yield database


def fillers(comparison, relation, column):
    slots = [slot for slot in comparison.slots if slot.relation == relation]
    return {filler.word for slot in slots for filler in getattr(slot, column)}


def test_two_words_share_some_fillers_and_not_others(sample):
    comparison = sample.compare("ran", "walk")
    assert fillers(comparison, "obj", "more_a") == set(sample_corpus.FIRMS)
    assert fillers(comparison, "obj", "more_b") == set()
    assert len(fillers(comparison, "nsubj", "shared") & set(sample_corpus.PEOPLE)) >= 6
    assert comparison.similarity == sample.similarity("run", "walk").score


def test_one_word_in_two_subcorpora(eras):
    comparison = eras.compare("mouse", where=EARLY, against=LATE)
    assert fillers(comparison, "amod", "more_a") == {"grey", "hungry"}
    assert fillers(comparison, "amod", "more_b") == {"wireless", "optical"}
    assert (comparison.a.frequency, comparison.b.frequency) == (30, 90)
    assert eras.compare("mouse", where=EARLY).slots == comparison.slots


def test_keywords_and_the_word_that_changed(eras):
    result = eras.compare_subcorpora(EARLY, LATE, top=50)
    (phone,) = [keyword for keyword in result.key_b if keyword.word == "telephone"]
    table = [[0, result.a.tokens], [45, result.b.tokens - 45]]
    g2 = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    assert (phone.count_a, phone.count_b) == (0, 45)
    assert phone.score == pytest.approx(g2, abs=1e-3)
    ratio = math.log2(0.5 / result.a.tokens / (45 / result.b.tokens))
    assert phone.log_ratio == pytest.approx(ratio, abs=0.01)
    mouse, second, *_ = result.changed
    assert mouse.word == "mouse"
    assert mouse.score > 2 * second.score
    assert "mouse" in mouse.contexts_a[0]
    assert not set(mouse.contexts_a) & set(mouse.contexts_b)


def test_change_worked_by_hand():
    # Two contexts of 10, each on one side: chance would mix 100/380 * 18 of them, and none is.
    (score,) = change_scores(np.array([0, 0]), np.array([10, 0]), np.array([0, 10]))
    assert score == pytest.approx((1800 / 380) / (1800 / 380 + 7.5))


@pytest.mark.parametrize("uses", [30, 300, 3000])
def test_an_unchanged_word_scores_zero_at_any_frequency(uses):
    chances = 1 / np.arange(1, 501)
    draws = np.random.default_rng(0).multinomial(uses, chances / chances.sum(), (2, 200))
    word, _ = seen = np.nonzero(draws.sum(axis=0))
    assert abs(change_scores(word, draws[0][seen], draws[1][seen]).mean()) < 0.01


def test_a_trend_adds_up_and_leads_to_its_sentences(eras):
    trend = eras.trend("telephone", "mouse", step=50, plot="trend.svg")
    phone = [point for point in trend.points if point.word == "telephone"]
    assert [(p.start, p.count) for p in phone] == [(1850, 0), (1900, 15), (1950, 15), (2000, 15)]
    assert sum(point.tokens for point in phone) == eras.info().tokens
    for point in eras.trend("mouse", step=12.5, where="genre=news").points:
        assert eras.examples("mouse", where=point.where).total == point.count
    assert "telephone (noun)" in "".join(ElementTree.parse("trend.svg").getroot().itertext())


def test_impossible_comparisons_are_explained(eras):
    for call, error, advice in [
        (lambda: eras.compare("run"), UsageError, "two words"),
        (lambda: eras.compare("run", "ran"), UsageError, "same word"),
        (lambda: eras.compare("run", "walk", against=LATE), UsageError, "two words"),
        (lambda: eras.compare_subcorpora("year>0"), UsageError, "Every document"),
        (lambda: eras.compare_subcorpora(EARLY, "year<=1890"), UsageError, "same documents"),
        (lambda: eras.compare("telephone", where=EARLY), semdb.SemdbError, "45 times"),
        (lambda: eras.trend("run", over="genre"), FilterError, "numbers or dates"),
        (lambda: eras.trend("run", step=0), UsageError, "from 0.000001"),
        (lambda: eras.trend("run", plot="trend.gif"), UsageError, "PNG"),
    ]:
        with pytest.raises(error, match=advice):
            call()
    assert "in both" in eras.compare_subcorpora("year<1950", LATE).notes[0]


def test_senses_part_running_a_firm_from_running_to_a_place(sample):
    result = sample.senses("run", groups=2, examples=5)
    assert sum(sense.share for sense in result.senses) == pytest.approx(1)
    motion, business = sorted(result.senses, key=lambda s: " to " not in s.examples[0].text)
    assert all(" to " in example.text for example in motion.examples)
    assert not any(" to " in example.text for example in business.examples)
    assert motion.substitutes[0].word in ("walk", "hurry", "rush")
    assert business.substitutes[0].word in ("manage", "own", "direct")
    assert {filler.word for filler in business.fillers} & set(sample_corpus.FIRMS)
    assert sample.senses("run") == sample.senses("run")


def test_senses_in_a_subcorpus_and_of_words_with_little_to_go_on(eras, sample):
    examples = [e for s in eras.senses("mouse", where=EARLY).senses for e in s.examples]
    assert max(example.metadata["year"] for example in examples) < 1900
    assert [sense.share for sense in eras.senses("telephone").senses] == [1]
    with pytest.raises(RareWordError, match="examples"):
        sample.senses("zebra")


def test_results_go_into_a_dataframe_and_a_notebook(sample):
    frame = pd.DataFrame(sample.query("follow"))
    assert list(frame.columns) == ["relation", "direction", "word", "pos", "count", "score"]
    assert frame[frame.relation == "obj"]["count"].sum() == sample.query("follow").frequency
    for result in (sample.words(), sample.examples("run"), sample.compare("run", "walk")):
        shown = ElementTree.fromstring(result._repr_html_())
        assert [cell.text for cell in shown.iter("th")] == list(pd.DataFrame(result).columns)


def test_corpus_text_stays_text_in_a_notebook_a_sheet_and_a_terminal(cli):
    record = {"id": "=HYPERLINK(1)", "text": "Dogs like <b>bones</b> & $5.", "note": "\x1b[2J[red]"}
    Path("odd.jsonl").write_text(json.dumps(record))
    cli("ingest", "odd.jsonl", "--no-build")
    with semdb.open("semdb.db") as database:
        shown = ElementTree.fromstring(database.examples("dog")._repr_html_())
    assert record["text"] in [cell.text for cell in shown.iter("td")]
    assert cli("examples", "dog", "--format", "csv").out.splitlines()[1].startswith("'=HYPER")
    for drawn in (cli("examples", "dog").out, cli("info").out):
        assert "\x1b" not in drawn
        assert "[red]" in drawn


def test_a_trend_takes_its_words_as_a_list_too(sample):
    assert sample.trend(["river", "company"]) == sample.trend("river", "company")
