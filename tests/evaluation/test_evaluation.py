import gzip
import itertools
import json
import random
from pathlib import Path

import numpy as np
import pytest
import tiny_wordnet
from scipy import stats

from semdb.evaluation.metrics import (
    bootstrap_interval,
    generalised_average_precision,
    out_of_ten,
    spearman,
)
from semdb.evaluation.rating_files import RatedPair, read_pairs

GOLD = "run.v 1 :: manage 3;be in charge of 1;\nrun.v 2 :: hurry 2;walk 1;pn 1;\n"
GOLD += "xyzzy.n 3 :: plugh 1;\n"
SENTENCES = [
    ("The man ", "ran", " the bank ."),
    ("The man ", "ran", " to the door ."),
    ("A ", "xyzzy", " ."),
]


def figures(cli, *arguments):
    found = cli("eval", *arguments, "--format", "json").json()["figures"]
    return {(f["subset"], f["method"], f["measure"]): f for f in found}


def test_gap_worked_out_on_paper():
    # Ours has running means 1/1 and 4/3 at its hits; the ideal has 3/1 and 4/2.
    assert generalised_average_precision(["b", "x", "a"], {"a": 3, "b": 1}) == pytest.approx(
        (1 + 4 / 3) / 5
    )
    assert generalised_average_precision([], {"a": 3}) == 0


def test_out_of_ten():
    assert out_of_ten(list("abcdefghijk"), {"a": 3, "k": 1}) == 0.75


def test_spearman_with_ties():
    first, second = np.array([1, 2, 2, 5, 4]), np.array([2, 1, 4, 4, 9])
    assert spearman(first, second) == pytest.approx(stats.spearmanr(first, second)[0])


def test_the_interval_is_near_the_normal_one_and_widens_with_groups():
    values = np.repeat(np.random.default_rng(0).normal(size=100), 4)
    low, high = bootstrap_interval(lambda chosen: values[chosen].mean(), np.arange(400) // 4)
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 10, rel=0.15)


@pytest.mark.parametrize(
    ("text", "pos"),
    [
        ("word1\tword2\tPOS\tScore\tSD\r\nriver\tlake\tN\t7.5\t1\r\n", "noun"),
        ("river-n lake-n 7.500000\n", "noun"),
        ("Word 1\tWord 2\tHuman (mean)\nriver\tlake\t7.5\n", None),
    ],
)
def test_pair_formats(text, pos):
    Path("pairs").write_text(text)
    assert read_pairs(Path("pairs")) == [RatedPair("river", "lake", pos, pos, 7.5)]


def test_an_unknown_word_counts_against_us(cli, own_store):
    Path("pairs.txt").write_text("river\tlake\t9\nriver\tdoor\t1\nriver\txyzzy\t10\n")
    (figure,) = figures(cli, "similarity", "pairs.txt").values()
    assert (figure["value"], figure["coverage"]) == (-0.5, 66.7)


def test_sp10k(cli, own_store):
    Path("dobj_annotation.txt").write_text(
        "eat\tbread\t9\neat\tdoor\t1\nobey\tlaw\t9\nobey\tsoup\t1\n"
    )
    assert figures(cli, "sp10k", ".")["obj", "prefer", "rho"]["value"] > 0.85


@pytest.mark.parametrize("sentences", ["set.xml", "set.preprocessed"])
def test_semeval_files(cli, own_store, sentences):
    Path("set.gold").write_text(GOLD)
    lines = [
        f'<instance id="{n}">\n<context>&#8220 ; {a}<head>{b}</head>{c}</context></instance>'
        if sentences.endswith("xml")
        else f"word.v\t{n}\t{len(a.split())}\t{(a + b + c).lower()}"
        for n, (a, b, c) in enumerate(SENTENCES, 1)
    ]
    Path(sentences).write_text("\n".join(lines))
    gap = figures(cli, "ls07", "set.gold", "--method", "counts")["all", "counts", "GAP"]
    # The first list is perfect, the second has its two words in either order, and the third fails.
    assert gap["value"] in (round(100 * 2 / 3, 1), round(100 * (1 + 2.5 / 3.5) / 3, 1))
    assert gap["coverage"] == 66.7
    assert figures(cli, "ls07", "set.gold")["all", "default", "GAP"]["coverage"] == 100
    assert (
        figures(cli, "experiment-b", "set.gold")["V-OBJ", "selpref-pow (default)", "out of ten"][
            "value"
        ]
        == 75
    )
    assert (
        figures(cli, "regions", "set.gold")[
            "all", "combined, context (default)", "balanced accuracy"
        ]["value"]
        > 50
    )


def test_swords(cli, own_store):
    labels = {
        "manage": ["TRUE", "TRUE", "UNSURE"],
        "own": ["TRUE", "FALSE", "FALSE"],
        "eat": ["FALSE"] * 3,
    }
    data = {
        "contexts": {"c": {"context": "It rained.\n\tThe man ran the bank."}},
        "targets": {"t": {"context_id": "c", "target": "ran", "offset": 20, "pos": "VERB"}},
        "substitutes": {word: {"target_id": "t", "substitute": word} for word in labels},
        "substitute_labels": labels,
    }
    Path("swords.json.gz").write_bytes(gzip.compress(json.dumps(data).encode()))
    found = figures(cli, "swords", "swords.json.gz", "--method", "counts")
    assert found["all", "counts", "F@10, acceptable"]["value"] == round(200 / 11, 1)
    assert found["all", "counts", "F@10, conceivable"]["value"] == round(400 / 12, 1)


def test_phrase_ratings(cli, own_store):
    rows = [
        f"p{person} run {subject} {thing} {landmark} {7 if high else 1} {'HIGH' if high else 'LOW'}"
        for person in (1, 2)
        for subject in ("man", "woman", "girl")
        for thing in ("bank", "hotel")
        for landmark, high in (("manage", True), ("walk", False))
    ]
    Path("ratings.txt").write_text(
        "\r\r\n".join(["participant verb subject object landmark input hilo", *rows])
    )
    found = figures(cli, "gs2011", "ratings.txt")
    assert found["any space", "default", "rho"]["value"] > 0.8
    assert found["default", "selpref", "rho"]["items"] == 22  # one item in ten is for tuning


def test_the_region_experiments(cli, tmp_path):
    """Each verb draws its objects from its own family's nouns."""
    choose, rows = random.Random(0).choice, []
    nouns = ["".join(letters) for letters in itertools.product("abcdefghijkl", repeat=2)]
    for number in range(20):
        rows.append(f"# newdoc id = {number}")
        for name, (verbs, above) in [*tiny_wordnet.SYNSETS.items()] * 5:
            verb, noun = choose(verbs), (above or name) + choose(nouns)
            rows.append(f"1\t{verb}\t{verb}\tVERB\t_\t_\t0\troot\t_\t_")
            rows.append(f"2\t{noun}\t{noun}\tNOUN\t_\t_\t1\tobj\t_\t_\n")
    Path("verbs.conllu").write_text("\n".join(rows))
    cli("ingest", "verbs.conllu", "--no-build")
    found = figures(cli, "regions", tiny_wordnet.write(tmp_path / "wordnet"))
    assert {"Table 1", "Table 3", "Table 4", "Unseen hyponyms"} <= {key[0] for key in found}
    assert found["Table 1", "combined, avg (default)", "recall"]["value"] > 50


@pytest.mark.parametrize("task", ["similarity", "sp10k", "ml2008", "ls07", "swords", "regions"])
def test_a_file_in_the_wrong_format(cli, own_store, task):
    Path("wrong.gold").write_text("not what\nanyone expects at all\n")
    outcome = cli("eval", task, "wrong.gold")
    assert outcome.status == 1
    assert "wrong.gold" in outcome.err
