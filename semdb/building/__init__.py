"""Deriving spaces, preferences and models from the stored parses."""
