"""The default model of regions, which judges the contexts of a use and its word apart."""
