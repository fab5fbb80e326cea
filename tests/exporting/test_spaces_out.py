"""Vectors, neighbors and the matrix, as gensim, pandas and SciPy read them."""

import io
import itertools
import re

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from ingest_support import write
from scipy import sparse

import semdb
from semdb.errors import UsageError

AWKWARD = ["a,b", "a=>b", "#a", "a\\b", "a b", "a_b", "a%5fb", "café", "null", "run"]


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """Ten nouns that are all used alike. One of them is also a verb."""
    folder = tmp_path_factory.mktemp("awkward")
    rows = [
        f"1\t{verb}\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n2\t{noun}\t{noun}\tNOUN\t_\t_\t1\tobj\t_\t_\n\n"
        for nouns, verbs in ((AWKWARD, ["run", "see"]), (["tea", "milk"], ["drink", "pour"]))
        for noun, verb in itertools.product(nouns, verbs)
    ]
    with semdb.open(folder / "awkward.db") as database:
        database.ingest(write(folder / "a.conllu", "".join(rows) * 3), workers=1)
        yield database


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.txt.gz", "v.BIN.gz"])
def test_gensim_finds_the_same_neighbors(sample, name):
    count = sample.export_vectors(name)
    vectors = KeyedVectors.load_word2vec_format(name, binary="bin" in name.lower())
    assert len(vectors) == count
    assert vectors["give_up_VERB"] == pytest.approx(sample.vector("give up"), abs=1e-6)
    nearest = {f"{n.word}_NOUN": n.score for n in sample.query("river", top=4).neighbors}
    assert dict(vectors.most_similar("river_NOUN", topn=4)) == pytest.approx(nearest, abs=1e-3)


def test_vectors_go_to_standard_output_as_text(cli, sample_path):
    write("v.txt", cli("export", "vectors", "--pos", "adj", "--db", sample_path).out)
    keys = KeyedVectors.load_word2vec_format("v.txt").index_to_key
    assert "deep_ADJ" in keys
    assert all(key.endswith("_ADJ") for key in keys)


def test_npz_has_the_words_and_needs_no_pickle(sample):
    sample.export_vectors("v.npz", space="topic", min_count=50)
    arrays = np.load("v.npz", allow_pickle=False)
    row = list(arrays["keys"]).index("company_NOUN")
    assert (arrays["words"][row], arrays["pos"][row]) == ("company", "noun")
    assert arrays["frequency"][row] == sample.query("company").frequency
    assert arrays["vectors"][row] == pytest.approx(sample.vector("company", space="topic"))
    assert list(arrays["frequency"]) == sorted(arrays["frequency"], reverse=True)
    assert arrays["frequency"].min() >= 50


def test_an_unreduced_space_keeps_its_weights(own_store):
    with semdb.open(own_store) as database:
        database.build(space="syn-raw")
        database.export_vectors("v.txt", space="syn-raw")
        expected = database.vector("river", space="syn-raw")
    assert expected.max() > 1
    assert KeyedVectors.load_word2vec_format("v.txt")["river_NOUN"] == pytest.approx(expected)


@pytest.mark.parametrize("binary", [False, True])
def test_every_word_has_a_key_of_its_own(awkward, binary):
    count = awkward.export_vectors("v", format="binary" if binary else "text")
    keys = set(KeyedVectors.load_word2vec_format("v", binary=binary).index_to_key)
    assert len(keys) == count == 16
    assert keys >= {"a_b_NOUN", "a%5Fb_NOUN", "a%255fb_NOUN", "café_NOUN", "run_NOUN", "run_VERB"}


def test_plain_keys_stand_for_the_commonest_part_of_speech(awkward):
    assert awkward.export_vectors("v.txt", plain_keys=True) == 15
    vectors = KeyedVectors.load_word2vec_format("v.txt")
    assert vectors["run"] == pytest.approx(awkward.vector("run", pos="verb"), abs=1e-6)


@pytest.mark.parametrize(("name", "separator"), [("n.tsv", "\t"), ("n.csv", ",")])
def test_the_table_of_neighbors_is_what_query_gives(sample, name, separator):
    count = sample.export_neighbors(name, top=4)
    table = pd.read_csv(name, sep=separator)
    rows = table[table.word == "river"]
    assert len(table) == count
    assert list(rows["rank"]) == [1, 2, 3, 4]
    assert list(zip(rows.neighbor, rows.neighbor_pos, rows.score, strict=True)) == [
        (n.word, n.pos, n.score) for n in sample.query("river", top=4).neighbors
    ]


def solr_rules(database, **options):
    """Read as Lucene's SolrSynonymParser does: a backslash protects the next character."""
    file, rules = io.StringIO(), {}
    database.export_neighbors(file, format="solr", **options)
    for line in file.getvalue().splitlines():
        assert not line.startswith("#")
        word, terms = re.fullmatch(r"((?:\\.|[^\\,=])+)=>((?:\\.|[^\\=])+)", line).groups()
        word, *terms = (
            re.sub(r"\\(.)", r"\1", term).strip()
            for term in (word, *re.findall(r"(?:\\.|[^\\,])+", terms))
        )
        assert terms[0] == word
        assert word not in rules
        rules[word] = terms[1:]
    return rules


def test_synonyms_are_few_mutual_and_frequent(sample):
    rules = solr_rules(sample)
    assert set(rules["bread"]) < {"cheese", "apple", "soup", "cake", "potato"}
    for word, others in rules.items():
        assert 1 <= len(others) <= 3
        assert sample.query(word).frequency >= 30
        assert all(word in rules[other] for other in others)
        assert all(sample.similarity(word, other).score >= 0.499 for other in others)


def test_synonyms_escape_solrs_syntax(awkward):
    rules = solr_rules(awkward, pos="noun", top=9, min_count=1)
    assert {"a,b", *rules["a,b"]} == set(AWKWARD)
    assert set(rules) >= set(AWKWARD)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"top": 51}, "from 1 to 50"), ({"min_score": 50}, "-1 to 1"), ({"format": "xls"}, "solr")],
)
def test_impossible_options_are_refused(sample, options, message):
    with pytest.raises(UsageError, match=message):
        sample.export_neighbors("n.tsv", **options)


def test_scipy_reads_the_matrix_and_its_labels_name_the_counts(own_store):
    with semdb.open(own_store) as database:
        database.build(space="counts", weighting="raw")
        rows = database.export_matrix("m.npz", space="counts")
        (count,) = (t[5] for t in database.triples() if t[:4] == ("eat", "verb", "obj", "cake"))
    matrix, labels = sparse.load_npz("m.npz"), np.load("m.npz", allow_pickle=False)
    names = ("context_relations", "context_directions", "context_words", "context_pos")
    contexts = list(zip(*(labels[name] for name in names), strict=True))
    words = list(zip(labels["words"], labels["pos"], strict=True))
    assert matrix.shape == (rows, len(contexts))
    column = contexts.index(("obj", "dependents", "cake", "noun"))
    assert matrix[words.index(("eat", "verb")), column] == count


def test_a_word_without_any_kept_context_has_no_vector_to_export(own_store):
    with semdb.open(own_store) as database:
        database.build(space="few", weighting="raw", dimensions=0, max_contexts=3)
        (size,) = (space.words for space in database.info().spaces if space.name == "few")
        assert 0 < database.export_vectors("v.npz", space="few") < size
    assert np.load("v.npz")["vectors"].any(axis=1).all()
