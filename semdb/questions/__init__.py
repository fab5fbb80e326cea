"""What all questions share: a checked request, a result that is also a table, and batches."""
