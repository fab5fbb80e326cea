import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import semdb.spacy_component  # noqa: F401  (an installed semdb needs no import)
from semdb.errors import ModelError, StoreError, UsageError
from semdb.parsing.models import choose_model
from semdb.parsing.parser import Parser

MANAGING = "The woman ran the company."
HURRYING = "The man ran to the station."


@pytest.fixture(scope="module")
def nlp(sample_path):
    nlp = spacy.load(choose_model(None).folder)
    nlp.add_pipe("semdb", config={"db": str(sample_path), "top": 3, "method": "counts"})
    return nlp


@pytest.fixture
def no_second_parse(monkeypatch):
    monkeypatch.delattr(Parser, "parse")


def component(nlp, store, **config):
    """Another for the same pipeline. It takes over a Doc that it is called on."""
    return nlp.create_pipe("semdb", config={"db": str(store), "top": 3, **config})


def words(token):
    return {substitute.word for substitute in token._.substitutes}


@pytest.mark.parametrize("method", ["default", "counts"])
def test_each_sentence_gets_what_rank_gives(nlp, sample, monkeypatch, method):
    expected = [
        sample.rank(text, "ran", top=3, method=method).substitutes for text in (MANAGING, HURRYING)
    ]
    monkeypatch.delattr(Parser, "parse")
    doc = component(nlp, sample.path, method=method)(nlp(f"{MANAGING} {HURRYING}"))
    assert [token._.substitutes for token in doc if token.text == "ran"] == expected
    assert expected[0] != expected[1]


@pytest.mark.usefixtures("no_second_parse")
def test_the_token_is_found_among_repeats_line_breaks_and_odd_characters(nlp):
    doc = nlp("“The woman…” who ran the\n  company ran to the station.")
    managing, hurrying = (token for token in doc if token.text == "ran")
    assert words(managing) == {"manage", "own", "direct"}
    assert words(hurrying) == {"walk", "hurry", "rush"}


@pytest.mark.usefixtures("no_second_parse")
def test_a_phrasal_verb_is_one_word(nlp):
    assert words(nlp("The doctor gave up the policy.")[2]) == {"follow", "obey", "ignore"}


def test_entities_and_note_marks_do_not_shift_the_token(nlp):
    doc = nlp("The man &amp; the woman[12] ran the company.")
    (ran,) = (token for token in doc if token.text == "ran")
    assert words(ran) == {"manage", "own", "direct"}


def test_function_words_have_none_and_unknown_words_only_by_default(nlp, sample_path):
    doc = nlp("They have bought a quokka and a zebra, \n 3 in the town.")
    assert [token.text for token in doc if token._.substitutes] == ["bought", "town"]
    doc = component(nlp, sample_path)(doc)
    assert [token.text for token in doc if token._.substitutes] == [
        "bought",
        "quokka",
        "zebra",
        "town",
    ]
    assert "doctor" in words(component(nlp, sample_path)(nlp("The surgeon operated."))[1])


def test_without_a_parser_semdb_parses(sample_path):
    blank = spacy.blank("en")
    blank.add_pipe("semdb", config={"db": str(sample_path), "top": 3, "method": "counts"})
    doc = blank(f"{MANAGING} " * 60 + HURRYING)
    assert words(doc[-5]) == {"walk", "hurry", "rush"}
    assert words(doc[0]) == set()


def test_pipelines_keep_their_own_settings(nlp, sample_path):
    other = spacy.blank("en")
    other.add_pipe("semdb", config={"db": str(sample_path), "top": 1})
    docs = nlp(MANAGING), other(MANAGING)
    assert [len(doc[2]._.substitutes) for doc in docs] == [3, 1]
    with pytest.raises(UsageError, match="not been through"):
        words(Doc(nlp.vocab, ["ran"])[0])


def test_docs_survive_other_processes_and_saving(nlp):
    docs = list(nlp.pipe([MANAGING, HURRYING], n_process=2, batch_size=1))
    saved = DocBin(docs=docs, store_user_data=True).to_bytes()
    restored = DocBin().from_bytes(saved).get_docs(nlp.vocab)
    assert ["manage" in words(doc[2]) for doc in restored] == [True, False]
    copy = pickle.loads(pickle.dumps(nlp.get_pipe("semdb")))
    assert "manage" in words(copy(docs[0])[2])


def test_a_saved_pipeline_loads_without_importing_semdb(nlp):
    nlp.to_disk("saved")
    program = f"import spacy; print(spacy.load('saved')({MANAGING!r})[2]._.substitutes[0].word)"
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.strip() in ("manage", "own", "direct")


def test_other_pipelines_pay_for_no_more_than_the_factory():
    program = "import spacy, sys; spacy.blank('en'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "semdb.spacy_component" in loaded
    assert "semdb.database" not in loaded


@pytest.mark.parametrize(
    ("language", "config", "error"),
    [
        ("en", {"db": "missing.db"}, StoreError),
        ("en", {"method": "best"}, UsageError),
        ("en", {"top": -1}, UsageError),
        ("en", {"encoder": "./no such folder"}, ModelError),
        ("de", {}, ModelError),
    ],
)
def test_mistakes_show_when_the_component_is_added(own_store, language, config, error):
    with pytest.raises(error):
        spacy.blank(language).add_pipe("semdb", config=config)
