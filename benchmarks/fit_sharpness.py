"""Choose the sharpness in semdb/preferences/weights.json, from the corpus alone.

    python benchmarks/fit_sharpness.py STORE.db

A filler seen just once in a slot is hidden, as a stand-in for one never seen. The best value is
the one that gives such fillers the highest mean log probability. It is written to that file.
"""

import json
import sys
from pathlib import Path

import numpy as np

from semdb.arrays import unit_rows
from semdb.cache import ModelCache, PretrainedModels
from semdb.preferences.plausibility import SHARPNESS, filler_probabilities
from semdb.progress import SILENT
from semdb.store.connection import Store
from semdb.store.slots import DEPENDENTS, Slot

VALUES = (0, 4, 6, 8, 10, 12, 15, 20)

store = Store(Path(sys.argv[1]))
preferences = ModelCache(store, PretrainedModels(store, None, None, SILENT)).preferences
space, random, log_probabilities = preferences.space, np.random.default_rng(0), []
for pos, relation in (("verb", "obj"), ("verb", "nsubj"), ("noun", "amod")):
    slot_index = preferences.columns.slot_index[Slot(relation, DEPENDENTS)]
    for row in random.choice(space.rows_with_pos(pos)[:2000], 100).tolist():
        fillers, seen = preferences.fillers(row, slot_index)
        if (seen == 1).sum() < 2:
            continue
        hidden = random.choice(fillers[seen == 1])
        counts = np.bincount(fillers, seen * (fillers != hidden), len(preferences.frequency))
        typical, weights = preferences.typical_fillers(row, slot_index, None)
        similarity = space.all_vectors() @ unit_rows(
            (weights * (typical != hidden)) @ space.vectors(typical)
        )
        chances = [
            filler_probabilities(counts, preferences.frequency, similarity, value)[hidden]
            for value in VALUES
        ]
        log_probabilities.append(np.log(chances))
means = np.mean(log_probabilities, axis=0)
for value, mean in zip(VALUES, means, strict=True):
    print(f"{value:>3} {mean:.3f}")
best = {"sharpness": float(VALUES[means.argmax()])}
SHARPNESS.file.write_text(json.dumps(best, indent=1) + "\n")
