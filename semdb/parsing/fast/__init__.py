"""spaCy's small English pipeline, run from its own weights at several times the speed."""
