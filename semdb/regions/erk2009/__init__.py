"""The regions of Erk (2009): classifiers that are trained on a vector for each use."""
