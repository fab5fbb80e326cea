"""Numbers and dates in metadata, as people write them."""
