"""Answers about a word out of context: its profile, its neighbors, its frequency."""
