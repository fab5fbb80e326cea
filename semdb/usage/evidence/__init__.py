"""Answers that quote the corpus: examples and senses."""
