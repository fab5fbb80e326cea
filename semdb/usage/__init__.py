"""What the corpus shows about a word: its profile and what it shares with another."""
