import itertools
import json
from functools import partial
from pathlib import Path

import pytest
import sample_corpus

import semdb
from semdb import errors
from semdb.parsing import FastPipeline
from semdb.substitution.respellings import is_respelling

BUSINESS, MOTION = "The woman ran the company.", "The woman ran to the door."


@pytest.fixture(params=["default", "counts"])
def rank(sample, request):
    return partial(sample.rank, method=request.param)


@pytest.fixture
def by_counts(sample):
    return partial(sample.rank, method="counts")


def words_of(ranking):
    return [substitute.word for substitute in ranking.substitutes]


def test_the_sentence_changes_the_answer(by_counts):
    assert set(words_of(by_counts(BUSINESS, "run", top=3))) == {"manage", "own", "direct"}
    assert set(words_of(by_counts(MOTION, "run", top=3))) == {"walk", "hurry", "rush"}


@pytest.mark.parametrize(
    ("sentence", "target", "candidate", "form"),
    [
        (MOTION, "run", "hurry", "hurried"),
        ("The man runs the bank.", "runs", "manage", "manages"),
        ("She is eating the bread.", "eat", "taste", "tasting"),
        ("He has eaten the bread.", "eaten", "give up", "given up"),
        ("Companies hired a man.", "company", "factory", "Factories"),
        ("They hired a larger firm.", "large", "big", "bigger"),
        ("They hired a larger firm.", "large", "enormous", "more enormous"),
    ],
)
def test_substitutes_are_inflected(rank, sentence, target, candidate, form):
    assert rank(sentence, target, candidates=[candidate]).substitutes[0].form == form


def test_phrasal_verbs_are_targets_and_substitutes(by_counts):
    assert by_counts("The man gave the rule up.", "give up").target == "give up"
    assert "gave up" in [
        s.form for s in by_counts("The man ignored the rule.", "ignore", top=3).substitutes
    ]


def test_given_candidates_all_come_back_as_spelled(by_counts):
    ranking = by_counts(BUSINESS, "run", candidates=["xyzzy", "walk", "Managed", ""], top=1)
    assert words_of(ranking) == ["Managed", "walk", "xyzzy", ""]
    assert [s.score is None for s in ranking.substitutes] == [False, False, True, True]


@pytest.mark.parametrize(
    ("sentence", "target", "options", "error", "message"),
    [
        (BUSINESS, "compny", {}, errors.TargetError, "not in the sentence. Did you mean 'company'"),
        ("He ran and she ran.", "run", {}, errors.TargetError, "'ran' at 3, 'ran' at 15"),
        (BUSINESS, "run", {"offset": 4}, errors.TargetError, "'woman' is there"),
        ("The runner ran.", "run", {"offset": 4}, errors.TargetError, "'runner' is there"),
        (BUSINESS, "run", {"offset": 400}, errors.TargetError, "outside"),
        (BUSINESS, "run", {"pos": "n"}, errors.UsageError, "noun, verb"),
        (MOTION, "to", {}, errors.PartOfSpeechError, "tagged ADP"),
        ("", "run", {}, errors.TargetError, "empty"),
        ("ran " * 5000, "run", {}, errors.UsageError, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_each_mistake_has_its_own_message(rank, sentence, target, options, error, message):
    with pytest.raises(error, match=message):
        rank(sentence, target, **options)


@pytest.mark.parametrize(
    ("sentence", "target", "options", "error", "message"),
    [
        ("He ate the chease.", "chease", {}, errors.UnknownWordError, "Did you mean 'cheese'"),
        ("The zebra ate.", "zebra", {}, errors.RareWordError, "occurs once, and needs 2"),
        (BUSINESS, "company", {"pos": "verb"}, errors.PartOfSpeechError, "Try `pos='noun'`"),
    ],
)
def test_the_counts_need_the_target_in_the_corpus(
    by_counts, sentence, target, options, error, message
):
    with pytest.raises(error, match=message):
        by_counts(sentence, target, **options)


def test_an_offset_counts_the_characters_as_typed(rank):
    sentence = "“The  man—he ran the bank,\nand… the girl ran to the door.”"
    first, second = (
        rank(sentence, "ran", offset=at) for at in (sentence.index("ran"), sentence.rindex("ran"))
    )
    assert "obj(ran, bank)" in first.contexts
    assert "obl:to(ran, door)" in second.contexts


def test_offered_offsets_skip_note_marks(sample):
    with pytest.raises(errors.TargetError, match="'ran' at 3, 'ran' at 29"):
        sample.rank("He ran.[citation needed] She ran.", "ran")


def test_the_target_may_be_part_of_a_hyphenated_word(rank):
    assert rank("She saw the bank-manager.", "bank").target == "bank"
    both = "The bank-manager ran the bank."
    assert "obj(ran, bank)" in rank(both, "bank").contexts
    part = rank(both, "bank", offset=4)
    assert part.target == "bank"
    assert "obj(ran, bank)" not in part.contexts


def test_a_hyphenated_target_falls_back_on_its_solid_spelling(rank):
    ranking = rank("She ran the com-pany.", "com-pany")
    assert ranking.target == "company"
    assert "'com-pany' is read as 'company', a noun." in ranking.notes


def test_a_sentence_without_content_words_says_so(by_counts):
    assert "says little" in by_counts("They ran.", "run").notes[0]
    assert by_counts(BUSINESS, "run").notes == []


def test_explanations_give_counts_that_can_be_checked(sample, by_counts):
    (count,) = [
        t[5] for t in sample.triples() if (t[0], t[2], t[3]) == ("manage", "obj", "company")
    ]
    best = by_counts(BUSINESS, "run", candidates=["manage", "walk"], explain=True).substitutes[0]
    assert any(r.gain > 0 and f"obj(manage, company) {count} times" in r.text for r in best.reasons)


@pytest.mark.parametrize(
    ("candidate", "target", "same"),
    [
        ("colour", "color", True),
        ("centre", "center", True),
        ("e-mail", "email", True),
        ("ran", "run", True),
        ("run off", "run", True),
        ("realise", "realize", True),
        ("take", "make", False),
        ("crush", "crash", False),
        ("set off", "set out", False),
        ("grasp", "grab", False),
    ],
)
def test_respellings(candidate, target, same):
    assert is_respelling(candidate, target, {"ran", "runs"}) == same


def test_an_opposite_that_or_sets_against_the_target_falls(own_store):
    def score_of_small(db):
        return {
            s.word: s.score
            for s in db.rank("The big bank hired a man.", "big", method="counts").substitutes
        }["small"]

    Path("contrast.txt").write_text("Any firm, big or small, can fail.\n\n" * 8)
    with semdb.open(own_store) as db:
        before = score_of_small(db)
        db.ingest("contrast.txt", build=False)
        db.build()
        assert score_of_small(db) < before / 3
        assert (
            db.rank("The big bank hired a man.", "big", method="counts").substitutes[0].word
            == "large"
        )


def test_refitting_moves_the_weights_and_survives_a_build(cli, own_store):
    def share_of_walk(method):
        options = "--candidates", "manage,walk", "--method", method, "--format", "json"
        found = cli("rank", BUSINESS, "run", *options).json()
        return {s["word"]: s["score"] for s in found["substitutes"]}["walk"]

    record = {
        "sentence": BUSINESS,
        "target": "run",
        "substitutes": ["walk"],
        "candidates": ["manage"],
    }
    Path("labels.jsonl").write_text((json.dumps(record) + "\n") * 200)
    shipped = {method: share_of_walk(method) for method in ("default", "counts")}
    assert "200 sentences" in cli("refit", "labels.jsonl").out
    cli("build")
    for method, share in shipped.items():
        assert share_of_walk(method) > 0.5 > share, method
    cli("refit", "--reset")
    assert {method: share_of_walk(method) for method in shipped} == shipped


def test_neural_gives_its_second_reading_as_a_reason(sample):
    ranking = sample.rank(
        BUSINESS, "run", candidates=["eat", "manage", "walk"], method="neural", explain=True
    )
    assert words_of(ranking)[0] == "manage"
    assert any("changes the sentence" in r.text for s in ranking.substitutes for r in s.reasons)
    assert words_of(sample.rank(MOTION, "run", method="neural"))[0] in ("walk", "hurry", "rush")


def test_an_encoder_folder_without_a_model(cli, own_store):
    outcome = cli("rank", BUSINESS, "run", "--method", "neural", "--encoder", ".")
    assert outcome.status == 1
    assert "tokenizer.json" in outcome.err


def test_a_sentence_can_come_already_parsed(rank):
    rows = [
        ("man", "man", "NOUN", "NN", 2, "nsubj"),
        ("ran", "run", "VERB", "VBD", 0, "root"),
        ("banks", "bank", "NOUN", "NNS", 2, "obj"),
    ]
    conllu = "".join(
        f"{i}\t{f}\t{w}\t{u}\t{x}\t_\t{h}\t{r}\t_\t_\n"
        for i, (f, w, u, x, h, r) in enumerate(rows, 1)
    )
    ranking = rank(conllu, "run", candidates=["walk", "manage"])
    assert ranking.contexts == ["nsubj(ran, man)", "obj(ran, banks)"]
    assert ranking.substitutes[0].form == "managed"


def test_a_corrected_lemma_is_ranked_under_its_new_name(own_store):
    Path("table.csv").write_text("from,to\ncreek,brook\n")
    with semdb.open(own_store) as db:
        db.correct("table.csv")
        assert db.rank("The deep creek flowed.", "creek").target == "brook"


def test_a_german_treebank_ranks_german_text(cli):
    row = "{}\t{}\t{}\t{}\t{}\t_\t{}\t{}\t_\t_\n".format
    meals = itertools.product(
        ("Frau", "Kind", "Mann", "Arzt"),
        (("kocht", "kochen"), ("kauft", "kaufen"), ("isst", "essen")),
        ("Suppe", "Brot", "Käse", "Fisch"),
    )
    sentences = [
        row(1, who, who, "NOUN", "NN", 2, "nsubj")
        + row(2, *verb, "VERB", "VVFIN", 0, "root")
        + row(3, food, food, "NOUN", "NN", 2, "obj")
        for who, verb, food in meals
    ]
    Path("de.conllu").write_text("\n".join(sentences), encoding="utf-8")
    cli("ingest", "de.conllu", "--language", "de")
    found = cli("rank", "Die Frau kocht die Suppe.", "kochen", "--format", "json").json()
    assert "obj(kocht, Suppe)" in found["contexts"]
    assert {s["form"] for s in found["substitutes"]} == {"kauft", "isst"}


def test_a_large_batch_is_parsed_in_bulk_and_gives_the_same_answers(sample_path, monkeypatch):
    parsed_in_bulk, parse = [], FastPipeline.parse

    def recording_parse(pipeline, texts):
        parsed_in_bulk.extend(texts)
        return parse(pipeline, texts)

    monkeypatch.setattr(FastPipeline, "parse", recording_parse)
    verbs, endings = ("ran", "runs", "owned", "managed", "directs"), (".", " well.", " again.")
    gaps = itertools.product(sample_corpus.PEOPLE, verbs, sample_corpus.FIRMS, endings)
    requests = [semdb.Request(f"The {who} {v} the {firm}{end}", v) for who, v, firm, end in gaps]
    with semdb.open(sample_path) as one_by_one, semdb.open(sample_path) as in_bulk:
        singly = [
            one_by_one.rank(each.sentence, each.target, top=3, method="counts")
            for each in requests[::10]
        ]
        assert not parsed_in_bulk
        assert in_bulk.rank_many(requests, top=3, method="counts")[::10] == singly
    assert set(parsed_in_bulk) >= {request.sentence for request in requests}


def test_a_phrasal_verbs_particle_is_no_part_of_its_context(sample):
    request = semdb.Request("The doctor gave up the policy.", "give up")
    with sample._reading() as cache:
        use = cache.reader.read_one(request)
    assert [context.text for context in use.adjacent] == ["The", "doctor", "the", "policy"]
