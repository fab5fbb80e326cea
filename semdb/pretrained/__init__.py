"""Fetching and running what was made outside the store: models and WordNet."""
