"""Rewrites of a parser's own dependency scheme as Universal Dependencies."""
