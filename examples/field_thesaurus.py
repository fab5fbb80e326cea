"""A thesaurus of one field, for a search engine, gensim and pandas.

    python examples/field_thesaurus.py semdb.db 'id=*chemistry* or id=*physics*' thesaurus/

It writes synonyms.txt for Solr, Elasticsearch or OpenSearch, vectors.bin and neighbors.csv.
"""

import sys
from pathlib import Path

import pandas as pd
from gensim.models import KeyedVectors

import semdb

store, where, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])
folder.mkdir(parents=True, exist_ok=True)
with semdb.open(store, create=False) as db:
    terms = db.compare_subcorpora(where, pos="noun", top=8).key_a
    db.build("field", where=where, min_count=10)
    db.export_neighbors(folder / "synonyms.txt", space="field", format="solr")
    db.export_neighbors(folder / "neighbors.csv", space="field", pos="noun", top=5)
    db.export_vectors(folder / "vectors.bin", space="field", pos="noun", plain_keys=True)

vectors = KeyedVectors.load_word2vec_format(folder / "vectors.bin", binary=True)
print("The field's key terms, and their neighbors in gensim")
for term in terms:
    print(f"  {term.word}: {', '.join(key for key, _ in vectors.most_similar(term.word, topn=5))}")

# Otherwise pandas reads the words "null" and "nan" as missing values.
table = pd.read_csv(folder / "neighbors.csv", keep_default_na=False)
print("\nThe closest pairs, in pandas")
print(table[table.word < table.neighbor].nlargest(8, "score").to_string(index=False))
