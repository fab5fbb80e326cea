"""The numbers by which the ranker scores a candidate. `registry` lists them all."""
