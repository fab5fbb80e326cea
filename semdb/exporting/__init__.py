"""The store's contents in the formats of other programs."""
