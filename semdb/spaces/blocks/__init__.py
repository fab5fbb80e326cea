"""Arithmetic on more numbers than memory holds: a block at a time, with the rest on disk."""
