"""The command line. It calls the public API and draws the results."""
