"""The run that joins reading, parsing and storing."""
