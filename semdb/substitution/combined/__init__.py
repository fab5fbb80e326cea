"""Ranking from a masked language model, WordNet and the corpus together."""
