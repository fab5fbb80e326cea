"""The explorer: pages, JSON and CSV over the public API. Presentation only."""
