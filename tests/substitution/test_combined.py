"""The default method, with the real language model and WordNet."""

import itertools
import json
import shutil
from pathlib import Path

import pytest
import sample_corpus

import semdb

BUSINESS, MOTION = "The woman ran the company.", "The woman ran to the door."
SCANDAL = "They fired the manager after the scandal."


def words_of(ranking):
    return [substitute.word for substitute in ranking.substitutes]


def test_the_sentence_changes_the_answer(sample):
    business, motion = (sample.rank(sentence, "run", top=5) for sentence in (BUSINESS, MOTION))
    assert business.method == "default"
    assert len({"manage", "operate", "direct", "lead"} & {*words_of(business)}) >= 2
    assert {"hurry", "rush"} & {*words_of(motion)}
    assert not {*words_of(business)[:3]} & {*words_of(motion)}
    best = business.substitutes[0]
    assert best.sentence == f"The woman {best.form} the company."


def test_the_next_sentence_does_not_change_the_answer(sample):
    alone = sample.rank("The man ran the hotel.", "ran")
    followed = sample.rank("The man ran the hotel. The girl ran to the gate.", "ran", offset=8)
    assert words_of(followed) == words_of(alone)
    assert followed.substitutes[0].score == pytest.approx(alone.substitutes[0].score)


@pytest.mark.xfail(reason="'flee' leads: it is near 'run', and takes a hotel as its object too.")
def test_running_a_hotel_is_managing_it(sample):
    ranking = sample.rank("The man ran the hotel.", "ran")
    assert words_of(ranking)[0] in ("manage", "own", "direct", "operate", "lead")


@pytest.mark.parametrize("method", ["default", "neural"])
def test_an_answer_is_the_same_alone_and_in_a_batch(sample, method):
    # Some have one length, so that the model reads them together.
    uses = [(BUSINESS, "run"), ("The man owned the hotel.", "own"), (SCANDAL, "fire")]
    uses += [("The girl ate the soup.", "soup"), (BUSINESS, "company")] * (method == "default")
    options = {"method": method, "explain": True}
    together = sample.rank_many([semdb.Request(*use) for use in uses], **options)
    assert together == [sample.rank(*use, **options) for use in uses]


def test_a_words_fit_does_not_depend_on_the_others(sample):
    def manage(**options):
        listed = sample.rank(BUSINESS, "run", **options).substitutes
        return next(substitute for substitute in listed if substitute.word == "manage")

    alone, among = manage(candidates=["manage"]), manage(candidates=["eat", "own", "manage", "qq"])
    assert alone.score == 1 > among.score
    assert alone.fit == among.fit == manage().fit
    assert alone.fit > 3 * sample.rank(BUSINESS, "run", candidates=["eat"]).substitutes[0].fit


def test_a_target_that_the_corpus_lacks(sample):
    ranking = sample.rank(SCANDAL, "fired", top=3)
    assert (ranking.target, ranking.pos) == ("fire", "verb")
    assert {"dismiss", "sack"} & {*words_of(ranking)}
    assert "The corpus lacks 'fire'" in ranking.notes[0]
    assert "has 'zebra' only once" in sample.rank("The zebra ate.", "zebra").notes[0]


def test_a_store_without_vectors():
    Path("a.txt").write_text("She managed the shop.")
    with semdb.open("new.db") as db:
        db.ingest("a.txt", build=False, workers=1)
        ranking = db.rank(BUSINESS, "run", explain=True)
    assert {s.word: s.frequency for s in ranking.substitutes}["manage"] == 1
    assert "The store has no vectors" in ranking.notes[0]


def test_a_store_of_the_first_format_answers_and_stays_as_it_is():
    released = Path(__file__).parents[1] / "store/formats/1.db"
    with semdb.open(shutil.copy(released, "old.db"), read_only=True) as db:
        ranking = db.rank(BUSINESS, "run", explain=True)
    assert ranking.method == "default"
    assert "manage" in words_of(ranking)
    assert Path("old.db").read_bytes() == released.read_bytes()


def test_attested_offers_only_the_corpuss_words(cli, sample, sample_path):
    assert not all(substitute.frequency for substitute in sample.rank(BUSINESS, "run").substitutes)
    found = cli("rank", BUSINESS, "run", "--attested", "--db", sample_path, "--format", "json")
    counts = {word.word: word.frequency for word in sample.words(pos="verb", top=100).words}
    listed = {each["word"]: each["frequency"] for each in found.json()["substitutes"]}
    assert "manage" in listed
    assert listed.items() <= counts.items()


def test_neural_shares_out_anew_what_the_best_eight_had(sample):
    first, second = (
        {s.word: s.score for s in sample.rank(MOTION, "run", method=method, top=12).substitutes}
        for method in ("default", "neural")
    )
    best, rest = list(first)[:8], list(first)[8:]
    assert sum(map(second.get, best)) == pytest.approx(sum(map(first.get, best)), abs=1e-3)
    assert all(first[word] != second[word] for word in best)
    assert all(first[word] == second[word] for word in rest)


def test_a_lexicons_synonym_leads_and_its_antonym_is_never_offered(own_store):
    with semdb.open(own_store) as db:
        before = words_of(db.rank("The deep river flowed.", "river"))
        table = f"word,relation,other\nriver,synonym,canal\nriver,antonym,{before[0]}\n"
        Path("table.csv").write_text(table)
        db.load_lexicon("table.csv")
        after = db.rank("The deep river flowed.", "river", top=200, explain=True)
    assert before[0] != "canal" == after.substitutes[0].word
    assert before[0] not in words_of(after)
    assert ("lexicon", ["synonym"]) in [(r.source, r.words) for r in after.substitutes[0].reasons]


def test_refitting_the_second_reading_leaves_the_first(own_store):
    label = {
        "sentence": BUSINESS,
        "target": "run",
        "substitutes": ["walk"],
        "candidates": ["manage"],
    }
    Path("labels.jsonl").write_text((json.dumps(label) + "\n") * 3)
    with semdb.open(own_store) as db:

        def share_of_walk(method):
            ranking = db.rank(BUSINESS, "run", candidates=["manage", "walk"], method=method)
            return {s.word: s.score for s in ranking.substitutes}["walk"]

        first, second = share_of_walk("default"), share_of_walk("neural")
        assert db.refit("labels.jsonl", neural=True)["given+reencoded"] == 3
        assert share_of_walk("neural") > second
        assert share_of_walk("default") == first


@pytest.mark.parametrize("method", ["default", "neural"])
def test_odd_candidates_all_come_back_as_spelled(sample, method):
    odd = ["", "  ", "<mask>", "🙂", "xyzzy", "x" * 300]
    given = [*odd, "run", "ran", "Managed"]
    ranking = sample.rank(BUSINESS, "run", candidates=given, method=method, explain=True, top=1)
    order = words_of(ranking)
    assert sorted(order) == sorted(given)
    assert order.index("Managed") < min(map(order.index, odd))
    assert all(0 <= s.score <= 1 and 0 <= s.fit <= 1 for s in ranking.substitutes)


def test_the_least_and_the_most_that_can_be_asked_for(sample):
    for method in ("default", "neural"):
        assert sample.rank(BUSINESS, "run", top=0, method=method).substitutes == []
    assert sample.rank(BUSINESS, "run", candidates=[]).substitutes == []
    every = sample.rank("She ran the company well.", "well", top=10**9)
    assert len(set(words_of(every))) == len(every.substitutes) > 200
    assert sum(s.score for s in every.substitutes) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(
    "around",
    [
        "The <mask> woman {} the company </s> [MASK].",
        "🙂 The woman {} the company 👩‍👩‍👧.",
        "It was late. " * 380 + "The woman {} the company." + " It was late." * 387,
        "The woman {} the company " + "x" * 9000,
    ],
    ids=["masks", "emoji", "longest", "long word"],
)
def test_odd_sentences_are_answered_and_kept_as_typed(sample, around):
    listed = sample.rank(around.format("ran"), "ran", top=20).substitutes
    assert around.format("managed") in [substitute.sentence for substitute in listed]


def test_a_sentence_in_conllu_gets_the_answer_of_its_text(sample):
    rows = [
        "1 She she PRON PRP _ 2 nsubj _ _",
        "2 ran run VERB VBD _ 0 root _ _",
        "3 banks bank NOUN NNS _ 2 obj _ SpaceAfter=No",
        "4 . . PUNCT . _ 2 punct _ _",
    ]
    parsed = sample.rank("\n".join(rows).replace(" ", "\t") + "\n", "run")
    assert parsed.substitutes == sample.rank("She ran banks.", "run").substitutes


def test_each_reasons_examples_are_as_many_as_its_count(own_store):
    Path("more.txt").write_text(
        "The man ran and managed the bank.\n\nShe managed or ran the firm.\n\n" * 6
    )
    with semdb.open(own_store) as db:
        db.ingest("more.txt", build=False, workers=1)
        db.build()
        uses = [(BUSINESS, "run"), (MOTION, "run"), ("The large bank hired a man.", "bank")]
        reasons = [
            reason
            for use, method in itertools.product(uses, ("default", "counts"))
            for substitute in db.rank(*use, method=method, explain=True, attested=True).substitutes
            for reason in substitute.reasons
        ]
        counted = [reason for reason in reasons if reason.examples]
        assert [db.examples(**r.examples).total for r in counted] == [r.count for r in counted]
    assert {reason.kind for reason in counted if reason.count} == {"context", "contrast"}
    assert any(reason.count and reason.text.startswith("corpus: ") for reason in counted)
    assert {reason.source for reason in counted} == {"corpus"}
    assert {reason.source for reason in reasons} == {"model", "wordnet", "corpus"}


def test_terms_that_only_the_corpus_knows_are_offered_for_each_other(own_store):
    terms = "florbin", "quazzle", "drenchet"
    frames = (
        "The {} tightened the {}.",
        "The {} oiled a rusty {}.",
        "The {} replaced the broken {}.",
    )
    gaps = itertools.product(frames, sample_corpus.PEOPLE, terms)
    Path("manual.txt").write_text("\n\n".join(frame.format(*words) for frame, *words in gaps))
    with semdb.open(own_store) as db:
        db.ingest("manual.txt", build=False, workers=1)
        db.build()
        for term in terms:
            ranking = db.rank(f"She tightened the rusty {term}.", term, top=3)
            assert set(words_of(ranking)) >= set(terms) - {term}


def test_another_spelling_is_never_offered_but_a_word_that_looks_alike_is(sample):
    assert "ideal" in words_of(sample.rank("They died for the idea of liberty.", "idea", top=60))
    colors = words_of(sample.rank("The color of the sky changed.", "color", top=60))
    assert "hue" in colors
    assert not {"colour", "color", "colors", "colours"} & {*colors}
