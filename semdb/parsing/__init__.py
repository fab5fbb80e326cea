"""Documents to parsed sentences, and those to triples. spaCy is used here only."""
