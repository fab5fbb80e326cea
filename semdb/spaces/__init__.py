"""Counts to weights, vectors and neighbors."""
