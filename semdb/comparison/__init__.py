"""Answers that set words, subcorpora or periods against each other."""
