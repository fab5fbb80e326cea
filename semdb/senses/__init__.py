"""Grouping a word's uses by their token vectors."""
