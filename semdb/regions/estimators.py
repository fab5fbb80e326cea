"""The public names of the scikit-learn classifiers in `erk2009`."""

from semdb.regions.erk2009.estimators import CenteredRegion, CombinedRegion, DistributedRegion

__all__ = ["CenteredRegion", "CombinedRegion", "DistributedRegion"]
