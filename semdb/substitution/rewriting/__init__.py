"""Putting a substitute into its sentence, so that the sentence stays grammatical."""

from semdb.substitution.rewriting.rewriter import Rewriter, Rewritten

__all__ = ["Rewriter", "Rewritten"]
