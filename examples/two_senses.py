"""Ingest a folder, then ask about two senses of *run* through the Python API.

python examples/two_senses.py corpus/ semdb.db
"""

import sys

import semdb

corpus, store = sys.argv[1:]
with semdb.open(store) as db:
    db.ingest(corpus)
    print("Neighbors:", ", ".join(neighbor.word for neighbor in db.query("run", top=5).neighbors))
    for sentence in ("The woman ran the company.", "The woman ran to the door."):
        substitutes = db.rank(sentence, "run", top=3, attested=True).substitutes
        verdict = db.regions.classify(sentence, "run", "manage")
        print(sentence, "->", ", ".join(substitute.form for substitute in substitutes))
        print(f"  membership in the region of manage: {verdict.membership:.2f}")
