"""Draft a dictionary entry: a word's patterns, its senses, and how it differs from another word.

python examples/dictionary_entry.py semdb.db follow pursue
"""

import sys

import semdb

store, headword, rival = sys.argv[1:]
with semdb.open(store, create=False) as db:
    report = db.query(headword, top=6)
    print(f"{report.word.upper()}, {report.pos} ({report.frequency:,} uses)\n\nPatterns")
    for slot in report.profile[:6]:
        print(f"  {slot.heading}: {', '.join(filler.word for filler in slot.fillers)}")

    print("\nSenses")
    for number, sense in enumerate(db.senses(headword, examples=2).senses, 1):
        gloss = ", ".join(substitute.word for substitute in sense.substitutes[:3])
        print(f"  {number}. {gloss} ({sense.share:.0%})")
        print(f"     as in: {'; '.join(filler.phrase for filler in sense.fillers[:4])}")
        for example in sense.examples:
            print(f'     "{example.text}" ({example.document})')

    comparison = db.compare(headword, rival, pos=report.pos, top=5)
    print(f"\nAgainst {comparison.b.word}")
    for slot in comparison.slots[:4]:
        print(f"  {slot.heading}")
        sides = {
            comparison.a.word: slot.more_a,
            "both": slot.shared,
            comparison.b.word: slot.more_b,
        }
        for side, fillers in sides.items():
            if fillers:
                print(f"    {side}: {', '.join(filler.word for filler in fillers)}")
