"""Benchmark readers, metrics and the papers' experiments."""
