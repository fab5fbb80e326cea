"""The version of the rules that turn text into parses."""

# Each document records it. Raise it when the same text would be cleaned or parsed differently.
RULES_VERSION = 2
