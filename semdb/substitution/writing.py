"""A scored word as an entry of the answer, with its form and its sentence."""

from semdb.parsing.targets import Target
from semdb.store.words import Entry
from semdb.substitution.results import Reason, Substitute
from semdb.substitution.rewriting import Rewriter


def substitute(
    rewriter: Rewriter,
    target: Target,
    text: str | None,
    name: str,
    lemma: str,
    entry: Entry | None,
    score: float | None,
    reasons: list[Reason],
    fit: float | None = None,
) -> Substitute:
    """`text` is the sentence as it was typed, and `name` the word as it was given."""
    form, sentence, _, _ = rewriter.rewrite(target, lemma, entry, text)
    score = None if score is None else float(f"{score:.5g}")
    frequency, fit = entry.frequency if entry else 0, None if fit is None else round(float(fit), 3)
    return Substitute(name, form, score, reasons, frequency, fit, sentence)
