"""Ranking from the corpus's counts and vectors, and a lexicon if one is loaded."""
