"""Selectional preferences, and a word's vector in context."""
