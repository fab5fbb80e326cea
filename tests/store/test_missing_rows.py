import pytest
from ingest_support import sql

RIVER = "word_id = (SELECT id FROM lexemes WHERE lemma = 'river' AND pos = 'noun')"
SIMILARITY, PREFER = ("similarity", "river", "lake"), ("prefer", "river", "amod")


@pytest.mark.parametrize(
    ("damage", "question", "problem"),
    [
        (f"DELETE FROM vectors WHERE {RIVER}", SIMILARITY, "lacks the vectors of 1"),
        (f"UPDATE vectors SET vector = x'0000' WHERE {RIVER}", SIMILARITY, "lacks the vectors"),
        (f"DELETE FROM nearest WHERE {RIVER}", ("query", "river"), "lacks the neighbors"),
        (f"DELETE FROM slot_fillers WHERE {RIVER}", PREFER, "lacks the preferences"),
        ("DELETE FROM models WHERE name = 'preferences'", PREFER, "preferences"),
        ("DELETE FROM models WHERE name = 'ranker'", ("rank", "They ate it.", "ate"), "ranker"),
        ("DELETE FROM evidence", ("examples", "river"), "ways from triples"),
        ("DELETE FROM evidence", ("query", "river", "--where", "year>1900"), "ways from triples"),
        ("DELETE FROM document_words", ("words",), "by document"),
    ],
)
def test_a_missing_row_is_an_error_that_check_finds(cli, own_store, damage, question, problem):
    sql(damage)
    answer, checked = cli(*question), cli("check")
    assert (answer.status, answer.out, "is damaged" in answer.err) == (1, "", True)
    assert (checked.status, problem in " ".join(checked.out.split())) == (1, True)


def test_a_build_mends_its_own_tables(cli, own_store):
    sql(f"DELETE FROM vectors WHERE {RIVER}")
    assert [cli(*command).status for command in (["build"], ["check"], SIMILARITY)] == [0, 0, 0]


def test_a_region_that_lacks_an_array_is_trained_again(cli, own_store):
    question = ["region", "classify", "She ran the firm.", "ran", "--as", "manage", "--format=json"]
    whole = cli(*question).json()
    sql("DELETE FROM region_arrays WHERE name = 'weights'")
    assert cli(*question).json() == whole
