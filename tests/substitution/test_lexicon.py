from pathlib import Path

import pytest
import tiny_wordnet

import semdb
from semdb.errors import InputError
from semdb.store.lexicon import Relation
from semdb.substitution.lexicon_files import read_lexicon


def test_wordnet_relations_keep_their_senses(tmp_path):
    relations = set(read_lexicon(tiny_wordnet.write(tmp_path / "dict").parent))
    assert Relation("run", "verb", 2, "synonym", "manage", 1) in relations
    assert Relation("walk", "verb", 1, "hyponym", "run", 1) in relations
    assert Relation("give up", "verb", 1, "hypernym", "follow", 1) in relations


@pytest.mark.parametrize("lacking", ["lexnames", "*.exc"])
def test_editions_of_wordnet_that_lack_files(tmp_path, lacking):
    whole = read_lexicon(tiny_wordnet.write(tmp_path / "whole"))
    for file in list(tiny_wordnet.write(tmp_path / "other").glob(lacking)):
        file.unlink()
    assert read_lexicon(tmp_path / "other") == whole


def test_a_wordnet_that_is_cut_short(tmp_path):
    data = tiny_wordnet.write(tmp_path / "dict") / "data.verb"
    data.write_bytes(data.read_bytes()[:500])
    with pytest.raises(InputError, match="can't be read"):
        read_lexicon(data.parent)


@pytest.mark.parametrize(
    "saved",
    [
        b"word,relation,other\ncaf\xc3\xa9,hypernym,shop\n",
        "\ufeffWord; Relation; Other\r\nCafé; hypernym; shop\r\n;;\r\n".encode(),
        "other\tword\trelation\nshop\tcafé\thypernym".encode("utf-16"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved):
    Path("table.csv").write_bytes(saved)
    assert read_lexicon(Path("table.csv")) == [
        Relation("café", "", 1, "hypernym", "shop", 1),
        Relation("shop", "", 1, "hyponym", "café", 1),
    ]


def test_the_lexicon_steers_rank_until_it_is_dropped(own_store):
    Path("table.csv").write_text("word,relation,other\nriver,synonym,canal\nriver,antonym,lake\n")
    with semdb.open(own_store) as db:
        before = db.rank("The deep river flowed.", "river", method="counts")
        db.load_lexicon("table.csv")
        steered = db.rank("The deep river flowed.", "river", method="counts", explain=True)
        db.load_lexicon(None)
        assert db.rank("The deep river flowed.", "river", method="counts") == before
    order = [s.word for s in steered.substitutes]
    assert order[0] == "canal"
    assert "lake" not in order[:3]
    assert any("lexicon: synonym" in reason.text for reason in steered.substitutes[0].reasons)


def test_a_bad_table_is_named_and_the_old_lexicon_stays(cli, own_store):
    Path("good.csv").write_text("word,relation,other\nriver,synonym,canal\n")
    Path("bad.csv").write_text("word,relation,other\nriver,synonym,creek\nriver,cousin,lake\n")
    cli("lexicon", "good.csv")
    Path("empty.csv").write_text("word,relation,other\n")
    assert "no rows" in cli("lexicon", "empty.csv").err
    outcome = cli("lexicon", "bad.csv")
    assert outcome.status == 1
    assert "bad.csv, line 3" in outcome.err
    assert (
        "lexicon: synonym" in cli("rank", "The river flowed.", "river", "--explain", "--top", 1).out
    )
