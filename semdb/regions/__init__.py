"""Words as regions, after Erk (2009): token vectors, the models, and their training."""
