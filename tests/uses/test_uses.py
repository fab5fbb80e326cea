import math

import numpy as np
import parsed_corpus
import pytest
from parsed_corpus import ACTION, QUALITY

from semdb.uses.vectors import token_vectors


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    corpus = parsed_corpus.Corpus(tmp_path_factory.mktemp("parsed"))
    with corpus.db:
        yield corpus


@pytest.fixture
def cache(corpus):
    with corpus.db._reading() as cache:
        yield cache


def named(preferences, context):
    """As `parsed_corpus` writes a context."""
    columns = preferences.columns
    relation, direction = columns.slots[context.slot_index]
    if columns.is_word(context.filler):
        filler = preferences.space.entries([context.filler])[0].lemma
    else:
        filler = columns.spellings[context.filler - columns.word_count]
    return int(relation) if direction == "adjacent" else relation, direction, filler


def test_a_use_has_its_dependencies_its_adjacent_tokens_and_its_other_words(corpus, cache):
    use = corpus.use("she eat hot soup .", QUALITY, "soup")
    assert {named(cache.preferences, link) for link in use.links} == {
        ("obj", "heads", "eat"),
        ("amod", "dependents", "hot"),
    }
    beside = [named(cache.preferences, context)[::2] for context in use.adjacent]
    assert beside == [(-2, "eat"), (-1, "hot"), (1, "."), (2, "")]
    assert [entry.lemma for entry in cache.space("default").entries(use.nearby)] == ["eat", "hot"]
    assert use.distance.tolist() == [2, 1]


def test_typical_contexts_come_by_their_dice_coefficients(corpus, cache):
    dice = {
        context: count / (corpus.frequency[context[2]] + corpus.frequency["serve"])
        for context, count in corpus.counts["serve"].items()
        if context[1] != "adjacent"
    }
    row = corpus.use("girl serve the soup often .", ACTION, "serve").row
    typical = [named(cache.preferences, c) for c in cache.preferences.typical_contexts(row, 5)]
    assert [dice[context] for context in typical] == sorted(dice.values(), reverse=True)[:5]


@pytest.mark.parametrize("adjacent", [True, False])
def test_contexts_are_drawn_by_their_counts(corpus, cache, adjacent):
    preferences, columns = cache.preferences, cache.preferences.columns
    row = corpus.use("she eat hot soup .", QUALITY, "hot").row
    slots = columns.adjacent_slots if adjacent else columns.dependency_slots
    drawn = preferences.draw_contexts(row, slots, 20_000, np.random.default_rng(0))
    shares = {named(preferences, context): drawn.count(context) / 20_000 for context in set(drawn)}
    counts = {c: n for c, n in corpus.counts["hot"].items() if (c[1] == "adjacent") == adjacent}
    total = sum(counts.values())
    assert shares == pytest.approx({context: n / total for context, n in counts.items()}, abs=0.01)


def test_token_vectors(corpus, cache):
    sentences = [
        ("girl serve the soup often .", ACTION),
        ("man serve the bank again .", ACTION),
        ("she serve hot soup .", QUALITY),
    ]
    verbs = ["serve", *corpus.neighbors("serve")]

    def fit(context):
        if context[2] in parsed_corpus.WORDS:
            fits = [corpus.density(verb, context) for verb in verbs]
        else:
            pairs = ((corpus.counts[v][context], corpus.by_chance(v, context)) for v in verbs)
            fits = [parsed_corpus.log_ratio(*pair) for pair in pairs]
        return (fits - np.mean(fits)) * (1 if context[2] in corpus.topic else 0.5)

    def strength(link):
        chance = corpus.frequency[link[2]] * corpus.frequency["serve"] / corpus.frequency.total()
        ratio = (corpus.counts["serve"][link] + 0.5) / (chance + 1)
        return math.log1p(ratio) * (0.3 if link[2] == "she" else 1)

    def in_topic(word, distance):
        related = 0.03 + max(corpus.topic[word] @ corpus.topic["serve"], 0)
        return corpus.topic[word] * corpus.rarity(word) * related / math.sqrt(2 + distance)

    def parts(tokens, tree):
        contexts = list(parsed_corpus.contexts_of(tokens, tree, 1))
        links, adjacent = contexts[:-4], contexts[-4:]
        others = [(w, abs(at - 1)) for at, w in enumerate(tokens) if w in corpus.topic and at != 1]
        yield sum(strength(link) * corpus.expected_near(link, "serve") for link in links)
        yield sum(map(fit, links))
        yield sum(map(fit, adjacent))
        yield sum(strength(link) * corpus.topic.get(link[2], 0) for link in links)
        yield sum(in_topic(*other) for other in others)

    def standardised(rows):
        half = np.median([np.linalg.norm(row) for row in rows]) / 2
        rows = [row / (np.linalg.norm(row) + half) for row in rows]
        common = sum(rows) / sum(map(np.linalg.norm, rows))
        return np.array([row - np.linalg.norm(row) * common for row in rows])

    by_part = zip(*(parts(text.split(), tree) for text, tree in sentences), strict=True)
    weighted = zip((1, 0.8, 0.6, 0.6, 1.2), by_part, strict=True)
    wanted = np.hstack([weight * standardised(rows) for weight, rows in weighted])
    uses = [corpus.use(*sentence, "serve") for sentence in sentences]
    found = token_vectors(cache.preferences, cache.topic, uses)
    # Dot products, since the order of the word's neighbors is of no account.
    assert found @ found.T == pytest.approx(wanted @ wanted.T, abs=2e-3)
