"""How a word changed before and after 1900, and between two parties, with sentences to quote.

    python examples/state_of_the_union.py addresses.jsonl
    semdb ingest addresses.jsonl
    python examples/word_history.py semdb.db liberty liberty.png

The documents need the fields `year` and `party`.
"""

import sys

import semdb

CONTRASTS = [("year<1900", "year>=1900"), ("party=Democratic", "party=Republican")]

store, word, picture = sys.argv[1:]
with semdb.open(store, create=False) as db:
    db.trend(word, over="year", plot=picture)
    print(f"The frequency of {word} over the years is drawn in {picture}.")

    for where, against in CONTRASTS:
        comparison = db.compare(word, where=where, against=against)
        for side, leaning in ((comparison.a, "more_a"), (comparison.b, "more_b")):
            print(f"\n{side.where}: {side.frequency} uses, {side.per_million:.0f} per million")
            print("  used like:", ", ".join(neighbor.word for neighbor in side.neighbors[:6]))
            own = [(slot, filler) for slot in comparison.slots for filler in getattr(slot, leaning)]
            for slot, filler in sorted(own, key=lambda pair: -pair[1].score)[:3]:
                (example,) = db.examples(
                    side.word,
                    pos=side.pos,
                    relation=slot.relation,
                    direction=slot.direction,
                    filler=filler.word,
                    filler_pos=filler.pos,
                    where=side.where,
                    top=1,
                ).examples
                print(f"  {slot.heading}: {filler.word} ({filler.count_a} to {filler.count_b})")
                print(f'    "{example.text}" ({example.document})')
