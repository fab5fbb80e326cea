from math import dist

import pytest
from matplotlib.path import Path

import semdb
from semdb.errors import UsageError


def test_tokens_have_the_offsets_that_rank_takes(sample):
    reading = sample.tokens("The  man ran,\nand the girl didn’t run the firm.")
    assert all(reading.sentence.startswith(t.text, t.offset) for t in reading.tokens)
    assert [t.word for t in reading.tokens][:4] == [None, "man", "run", None]
    last = [token for token in reading.tokens if token.word == "run"][-1]
    assert ("obj", reading.sentence.index("firm")) in [(t.relation, t.offset) for t in last.ties]
    ranking = sample.rank(reading.sentence, last.text, offset=last.offset)
    assert "obj(run, firm)" in ranking.contexts
    assert sample.tokens(" ").tokens == []


def test_a_word_map_keeps_like_words_together(sample):
    kinds = {"river": 0, "lake": 0, "canal": 0, "bread": 1, "soup": 1, "cake": 1}
    words = sample.word_map([*kinds, "zebra"]).words
    assert [word.word for word in words] == list(kinds)
    for a in words:
        _, nearest, *_ = sorted(words, key=lambda b: dist((a.x, a.y), (b.x, b.y)))
        assert kinds[nearest.word] == kinds[a.word]
        assert all(kinds[b.word] == kinds[a.word] for b in words if b.group == a.group)


def test_a_use_lies_nearest_to_the_region_that_holds_it(sample_path):
    with semdb.open(sample_path, read_only=True) as database:
        chart = database.regions.map(["walk", "manage"], sentence="She ran the firm.", target="ran")
        with pytest.raises(UsageError, match="1 to 6"):
            database.regions.map()
    walk, manage = chart.regions
    assert (walk.verdict.inside, manage.verdict.inside) == (False, True)
    contexts = [*walk.contexts, *manage.contexts]
    assert min(contexts, key=lambda c: dist((c.x, c.y), chart.use)) in manage.contexts
    rings = [Path(ring) for ring in manage.outlines]
    held = [any(ring.contains_point((c.x, c.y)) for ring in rings) for c in manage.contexts]
    assert sum(held) >= 0.7 * len(held)
