"""Substitutes for a word in a sentence: candidates, features and ranking."""
