"""The default model against scalar formulas, on a treebank whose triples the test counts itself."""

import json
import random
from collections import Counter
from math import exp, log, log1p, sqrt

import numpy as np
import pytest

import semdb
from semdb.cache import ModelCache, PretrainedModels
from semdb.preferences.table import Context
from semdb.progress import SILENT
from semdb.regions.context.measures import MEASURES, PooledCounts, describe_contexts
from semdb.regions.context.model import PART_WEIGHTS, ContextModel
from semdb.spaces.columns import adjacent_slot
from semdb.store.connection import Store
from semdb.store.lookup import find_word
from semdb.store.slots import DEPENDENTS, Slot
from semdb.uses.use import UseContexts

FOODS, RULES = ["bread", "soup", "cake", "cheese"], ["law", "rule", "order"]
OBJECTS = {"eat": FOODS, "cook": [*FOODS[:3], "order"], "obey": RULES, "follow": [*RULES, "soup"]}
_draw = random.Random(0)
CLAUSES = [
    (_draw.choice(["she", "cat", "dog"]), verb, _draw.choices(nouns, range(1, len(nouns) + 1))[0])
    for verb, nouns in OBJECTS.items()
    for _ in range(_draw.randrange(200, 500))
]
FREQUENCY = Counter(word for clause in CLAUSES for word in clause)
TRIPLES = Counter(
    triple for s, verb, o in CLAUSES for triple in ((verb, "nsubj", s), (verb, "obj", o))
)
SLOT_CHANCE = 0.4


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder, lines = tmp_path_factory.mktemp("treebank"), []
    for number, (subject, verb, thing) in enumerate(_draw.sample(CLAUSES, len(CLAUSES))):
        tokens = [
            (subject, "PRON" if subject == "she" else "NOUN", 2, "nsubj"),
            (verb, "VERB", 0, "root"),
            ("the", "DET", 4, "det"),
            (thing, "NOUN", 2, "obj"),
            (str(number), "NUM", 2, "dep"),  # so that no sentence is dropped as a repeat
        ]
        for i, (word, tag, head, label) in enumerate(tokens, 1):
            lines.append(f"{i}\t{word}\t{word}\t{tag}\t_\t_\t{head}\t{label}\t_\t_")
        lines.append("")
    (folder / "clauses.conllu").write_text("\n".join(lines))
    with semdb.open(folder / "clauses.db") as database:
        database.ingest(folder / "clauses.conllu", workers=1)
        yield database


class Models:
    """The internals under test, addressed by words."""

    def __init__(self, path):
        self.store = Store(path)
        self.cache = ModelCache(self.store, PretrainedModels(self.store, None, None, SILENT))
        self.preferences, self.columns = self.cache.preferences, self.cache.preferences.columns

    def row(self, word):
        return self.preferences.space.row(find_word(self.store, word))

    def link(self, relation, filler):
        return Context(self.columns.slot_index[Slot(relation, DEPENDENTS)], self.row(filler))

    def model(self, kind):
        return ContextModel(self.preferences, self.cache.space("topic"), kind)


@pytest.fixture(scope="module")
def models(db):
    models = Models(db.path)
    yield models
    models.store.close()


def ratio(seen, expected):
    return log((seen + 0.5) / (expected + 0.5))


def cosine(db, a, b, space="default"):
    return float(db.vector(a, space=space) @ db.vector(b, space=space))


def measures(db, verbs, relation, filler, left_out=0):
    uses = sum(FREQUENCY[verb] for verb in verbs)  # each has one subject and one object
    of_any_verb = sum(TRIPLES[verb, relation, filler] for verb in OBJECTS) / len(CLAUSES)
    similar = {filler: 1} | {n.word: n.score**2 for n in db.neighbors(filler, top=20).neighbors}
    seen = {w: sum(TRIPLES[v, relation, w] for v in verbs) for w in similar}
    seen[filler] -= left_out
    relative = {w: FREQUENCY[w] / FREQUENCY[filler] for w in similar}
    expected = {w: uses * of_any_verb * relative[w] for w in similar}
    damped = {w: similar[w] / sqrt(max(relative[w], 1)) for w in similar}

    center = 0
    nouns = 2 * len(CLAUSES) - FREQUENCY["she"]
    for (verb, slot, other), count in TRIPLES.items():
        if verb in verbs and slot == relation and other != filler:
            share = 1 if other == "she" else FREQUENCY[other] / nouns
            weight = log1p(count) * log1p(count / (FREQUENCY[verb] * share + 0.5))
            center += weight * db.vector(other)
    return {
        "slot": ratio(uses - left_out, uses * SLOT_CHANCE),
        "to_center": 5 * (center @ db.vector(filler)) / (sqrt(center @ center) + 1),
        "same_filler": ratio(seen[filler], expected[filler]),
        "near_fillers": ratio(*(sum(n[w] * damped[w] for w in n) for n in (seen, expected))),
        "near_types": ratio(*(sum(log1p(n[w]) * similar[w] for w in n) for n in (seen, expected))),
    }


@pytest.mark.parametrize(
    ("verbs", "filler", "left_out"),
    [
        (["eat"], "bread", 0),
        (["eat"], "bread", 1),
        (["cook"], "cheese", 0),  # never seen, but its neighbors were
        (["obey"], "cake", 0),
        (["cook", "follow"], "soup", 0),
    ],
)
def test_the_measures_of_a_context(db, models, verbs, filler, left_out):
    rows, chance = list(map(models.row, verbs)), np.full(len(models.columns.slots), SLOT_CHANCE)
    pos = models.preferences.pos[rows[0]]
    contexts = describe_contexts(models.preferences, [models.link("obj", filler)], pos)
    (found,) = PooledCounts(models.preferences, rows, chance).measure(
        contexts, leave_out=bool(left_out)
    )
    wanted = measures(db, verbs, "obj", filler, left_out)
    assert dict(zip(MEASURES, found, strict=True)) == pytest.approx(wanted, abs=2e-3)


def test_membership_from_given_weights(db, models):
    factors = dict(zip(MEASURES, [0.1, -0.2, 0.3, 0.15, -0.25], strict=True))
    slots = np.arange(len(models.columns.slots))
    arrays = {
        "weights": np.array([[*factors.values(), -0.5], [0, 0, 1, 0, 0, -3]]),
        "slots": slots,
        "slot_chance": np.full(len(slots), SLOT_CHANCE),
    }
    region = models.model("combined").restore([models.row("eat")], arrays)

    def odds(relation, filler):
        found = measures(db, ["eat"], relation, filler)
        return sum(factors[name] * found[name] for name in factors) - 0.5

    def beside(offset, filler):
        return Context(models.columns.slot_index[adjacent_slot(offset)], filler)

    # As in "she cooks the soup and law".
    links = [models.link("nsubj", "she"), models.link("obj", "soup"), models.link("obj", "law")]
    adjacent = [beside(1, models.columns.spelling_index["the"]), beside(2, models.row("soup"))]
    nearby = np.array([models.row("soup"), models.row("law")])
    use = UseContexts(models.row("cook"), links, adjacent, nearby)
    parts = {
        "dependencies": (odds("obj", "soup") + odds("obj", "law")) / sqrt(2),
        "pronouns": odds("nsubj", "she"),
        "adjacent words": measures(db, ["eat"], "obj", "soup")["same_filler"] - 3,
        "adjacent function words": -3,  # "the" follows every verb, so just as chance has it
        "topic of the sentence": sum(cosine(db, "eat", w, "topic") for w in ("soup", "law")) / 3,
        "similarity": sqrt(cosine(db, "eat", "cook")),
        "topical similarity": sqrt(cosine(db, "eat", "cook", "topic")),
        "constant": 1,
    }
    found = {name: value for name, (value,) in region.parts([use]).items()}
    assert found == pytest.approx(parts, abs=2e-3)

    shipped = json.loads(PART_WEIGHTS.file.read_text())
    total = sum(shipped[name] * parts[name] for name in parts)
    (membership,) = region.membership([use])
    assert log(membership / (1 - membership)) == pytest.approx(total, abs=2e-3)
    alone = [1 / (1 + exp(-odds(*link))) for link in (("nsubj", "she"), ("obj", "soup"))]
    assert region.membership_of_contexts(links[:2]) == pytest.approx(alone, abs=1e-3)


@pytest.mark.parametrize(
    ("kind", "read"),
    [
        ("centered", {"slot", "to_center"}),
        ("distributed", {"slot", "same_filler", "near_fillers", "near_types"}),
        ("combined", set(MEASURES)),
    ],
)
def test_each_kind_learns_a_boundary_from_its_own_measures(models, kind, read):
    region = models.model(kind).train([models.row("eat")])
    weights = region.arrays()["weights"][0, :-1]
    assert {name for name, weight in zip(MEASURES, weights, strict=True) if weight} == read
    own, other = region.membership_of_contexts([models.link("obj", w) for w in ("cheese", "law")])
    assert own > 0.5 > other
