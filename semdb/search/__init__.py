"""From what a user typed to its occurrences, and the sentences that show them."""
