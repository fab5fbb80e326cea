"""What the public API returns. The field names are the keys of `--format json`."""
