"""A small made-up corpus whose words fall into plain groups."""

import random

PEOPLE = ["woman", "man", "teacher", "doctor", "farmer", "student", "lawyer", "girl"]
FIRMS = ["company", "business", "firm", "factory", "bank", "hotel"]
PLACES = ["door", "gate", "window", "station", "bridge", "house"]
FOODS = ["bread", "cheese", "apple", "soup", "cake", "potato"]
RULES = ["rule", "law", "order", "instruction", "policy"]
WATERS = ["river", "stream", "lake", "canal", "creek"]

# Each pattern is a sentence and the choices for its gaps.
PATTERNS = [
    ("The {} {} the {}.", PEOPLE, ["ran", "managed", "owned", "directed"], FIRMS),
    ("The {} {} the {} well.", PEOPLE, ["runs", "manages", "owns", "directs"], FIRMS),
    ("The {} {} to the {}.", PEOPLE, ["ran", "walked", "hurried", "rushed"], PLACES),
    ("A {} {} to the {} quickly.", PEOPLE, ["ran", "walked", "hurried", "rushed"], PLACES),
    ("The {} {} the {}.", PEOPLE, ["ate", "cooked", "tasted", "served"], FOODS),
    ("The {} {} the {}.", PEOPLE, ["followed", "obeyed", "ignored", "gave up"], RULES),
    ("The {} {} {} into the sea.", ["deep", "wide", "cold"], WATERS, ["flowed", "poured"]),
    ("They bought a {} {} in the {}.", ["fresh", "warm", "sweet"], FOODS, ["town", "village"]),
    ("The {} {} hired a {}.", ["large", "big", "small"], FIRMS, PEOPLE),
]


def documents(count=12, sentences=120, seed=0):
    """Records with an id, a year, a genre and text."""
    choose = random.Random(seed).choice

    def sentence():
        template, *gaps = choose(PATTERNS)
        return template.format(*map(choose, gaps))

    return [
        {
            "id": f"story-{number}",
            "year": 1850 + 10 * number,
            "genre": ("news", "fiction")[number % 2],
            "text": "\n\n".join(sentence() for _ in range(sentences)),
        }
        for number in range(count)
    ]
