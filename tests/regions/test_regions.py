import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import tiny_wordnet

import semdb
from semdb.regions.context.model import ContextModel
from semdb.regions.erk2009.model import TokenModel
from semdb.store.connection import Store

BUSINESS, MOTION = "The woman ran the company.", "The woman ran to the door."


@pytest.fixture
def db(own_store):
    with semdb.open(own_store) as database:
        yield database


@pytest.mark.parametrize("kind", ["centered", "distributed", "combined"])
def test_a_use_lies_in_the_region_of_its_paraphrase(db, kind):
    def membership(sentence, word):
        return db.regions.classify(sentence, "run", word, kind=kind).membership

    assert membership(BUSINESS, "manage") > 0.5 > membership(BUSINESS, "eat")
    assert membership(MOTION, "hurry") > 0.5 > membership(MOTION, "eat")
    assert membership(BUSINESS, "manage") > membership(MOTION, "manage")
    assert membership(MOTION, "hurry") > membership(BUSINESS, "hurry")


@pytest.mark.parametrize("tokens", ["context", "avg", "mult", "min", "sentence"])
@pytest.mark.parametrize(
    ("word", "own", "other"),
    [
        ("eat", ("The man ate the soup.", "eat"), (MOTION, "run")),
        (
            "river",
            ("The wide river flowed into the sea.", "river"),
            ("The man ate the soup.", "soup"),
        ),
        (
            "fresh",
            ("They bought a fresh cake in the town.", "fresh"),
            ("The big bank hired a man.", "big"),
        ),
    ],
)
def test_every_kind_of_token_works_for_verbs_nouns_and_adjectives(db, tokens, word, own, other):
    inside, outside = (db.regions.classify(*use, word, tokens=tokens) for use in (own, other))
    assert inside.membership > outside.membership
    assert not outside.inside


@pytest.mark.parametrize("tokens", ["context", "avg"])
@pytest.mark.parametrize("kind", ["centered", "distributed", "combined"])
def test_a_stored_region_answers_as_the_fresh_one_did_without_training(
    own_store, monkeypatch, tokens, kind
):
    def verdict():
        with semdb.open(own_store) as db:
            return db.regions.classify(BUSINESS, "run", "manage", tokens=tokens, kind=kind)

    fresh = verdict()
    for model in (ContextModel, TokenModel):
        monkeypatch.setattr(model, "train", lambda *_: pytest.fail("It was trained again."))
    assert verdict() == fresh


def test_a_stored_default_region_answers_without_scikit_learn_or_scipy(db):
    db.regions.train("manage")
    program = f"""import sys, semdb
assert semdb.open("semdb.db").regions.classify({BUSINESS!r}, "run", "manage").inside
assert not {{"sklearn", "scipy"}} & sys.modules.keys()"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(("tokens", "model"), [("context", "context"), ("min", "erk2009")])
def test_json_names_the_model_and_csv_keeps_its_columns(cli, own_store, tokens, model):
    use = "region", "classify", BUSINESS, "run", "--tokens", tokens, "--format", "json"
    verdict = cli(*use, "--as", "manage").json()
    (listed,) = cli("region", "list", "--format", "json").json()["regions"]
    assert (listed["word"], listed["tokens"]) == ("manage", tokens)
    for answer in (verdict, listed, *cli(*use).json()["regions"]):
        assert answer.popitem() == ("model", model)
    header = cli("region", "list", "--format", "csv").out.splitlines()[0]
    assert header == "word,pos,kind,tokens,space,uses,included"


def test_a_read_only_store_trains_in_memory(db, monkeypatch):
    monkeypatch.setattr(Store, "is_writable", False)
    assert db.regions.classify(BUSINESS, "run", "manage").inside
    assert db.regions.stored().regions == []


def test_the_nearest_uses_are_real_sentences_with_the_word_marked(db):
    nearest = db.regions.classify(BUSINESS, "run", "manage").nearest_uses[0]
    assert "company" in nearest.text
    assert nearest.text[nearest.start : nearest.stop] in ("managed", "manages")
    assert nearest.document.startswith("story-")


def test_without_a_word_the_holding_regions_are_listed(db):
    assert {v.region for v in db.regions.holding(MOTION, "run", top=3).regions} == {
        "walk",
        "hurry",
        "rush",
    }
    assert db.rank(BUSINESS, "run", method="region").substitutes[0].word in (
        "manage",
        "own",
        "direct",
    )


@pytest.mark.parametrize("tokens", ["context", "avg"])
def test_including_a_word_widens_the_region(db, tokens):
    use = "The man obeyed the law.", "obey"
    assert not db.regions.classify(*use, "eat", tokens=tokens).inside
    assert db.regions.train("eat", include=["obey"], tokens=tokens).regions[0].included == ["obey"]
    assert db.regions.classify(*use, "eat", tokens=tokens).inside


def test_hyponyms_come_from_the_lexicon(cli, own_store, tmp_path):
    assert "semdb lexicon" in cli("region", "train", "eat", "--hyponyms").err
    cli("lexicon", tiny_wordnet.write(tmp_path / "wordnet"))
    trained = cli("region", "train", "eat", "--hyponyms", "--format", "json").json()
    assert trained["regions"][0]["included"] == ["cook", "taste"]


def test_training_listing_and_dropping(cli, own_store):
    def listed():
        return [r["word"] for r in cli("region", "list", "--format", "json").json()["regions"]]

    cli("region", "train", "--min-count", 120, "--pos", "verb")
    assert listed() == ["buy", "hire", "run"]
    assert cli("region", "drop", "ran").status == 0
    assert listed() == ["buy", "hire"]
    assert cli("region", "drop", "ran").status == 1
    cli("region", "drop", "--all", "--pos", "noun")
    assert listed() == ["buy", "hire"]
    cli("region", "drop", "--all")
    assert listed() == []


def test_a_widened_region_keeps_its_words_through_a_build(db):
    db.regions.train("eat", include=["obey"])
    db.regions.train("walk", tokens="avg", kind="centered")
    before = db.regions.stored()
    db.build()
    assert db.regions.stored() == before
    assert db.regions.classify("The man obeyed the law.", "obey", "eat").inside


def test_training_all_words_keeps_what_each_includes(db):
    db.regions.train("run", include="obey")
    trained = db.regions.train(min_count=120, pos="verb").regions
    assert [region.included for region in trained] == [[], [], ["obey"]]


def test_a_word_with_too_few_uses_is_told_how_many(cli, own_store):
    outcome = cli("region", "train", "zebra")
    assert outcome.status == 1
    assert "occurs once, and a region needs 10" in outcome.err


def test_the_outline_has_own_contexts_inside_and_others_outside(db):
    outline = db.regions.outline("eat", top=100)
    assert "obj(eat, bread)" in [c.context for c in outline.core]
    assert all(c.membership >= 0.5 for c in outline.core)
    assert outline.beyond
    assert all(c.membership <= 0.5 for c in outline.beyond)


def test_batch(cli, own_store):
    lines = [
        {"sentence": BUSINESS, "target": "ran", "as": word} for word in ("manage", "eat", "xyzzy")
    ]
    Path("in.jsonl").write_text(
        "\n".join(map(json.dumps, [*lines, {"sentence": MOTION, "target": "ran"}]))
    )
    answers = cli("region", "classify", "--batch", "in.jsonl").json_lines()
    assert [a.get("inside") for a in answers] == [True, False, None, None]
    assert '"as"' in answers[3]["error"]


def test_pictures(cli, own_store):
    marked = "--sentence", "The $man$ ran <the> company.", "--target", "run"
    assert cli("region", "plot", "manage", "walk", "eat", *marked, "-o", "r.svg").status == 0
    texts = {text.strip() for text in ElementTree.parse("r.svg").getroot().itertext()}
    assert {"manage", "walk", marked[1]} <= texts
    assert any(text.startswith("eat ") for text in texts)
    assert cli("region", "plot", "river").status == 0
    assert Path("regions.png").read_bytes().startswith(b"\x89PNG")
    assert cli("region", "plot", "river", "-o", "r.doc").status == 2
