"""What semdb knows of English words, to make up for what spaCy's model gets wrong."""
