"""An English parse: the model reads ordinary spelling, and its words are then repaired."""

from collections.abc import Sequence
from dataclasses import replace

from semdb.arrays import Ints
from semdb.parsing.english.capitals import usual_case
from semdb.parsing.english.lemmas import repair_english
from semdb.parsing.english.stand_ins import stand_ins
from semdb.parsing.english.tags import retag_by_context
from semdb.parsing.parses import Parses
from semdb.parsing.pipelines import Pipeline
from semdb.parsing.respelling import Respelling
from semdb.parsing.words import Form


def parse_english(pipeline: Pipeline, paragraphs: Sequence[str]) -> tuple[Parses, Ints]:
    """The tokens are as written. Also returns their number in each paragraph."""
    cased = Respelling(paragraphs, usual_case)
    plain = Respelling(cased.paragraphs, stand_ins)
    parses, lengths = pipeline.parse(plain.paragraphs)
    parses = plain.restore(parses, lambda form, text: form._replace(text=text, lemma=text))
    parses = cased.restore(retag_by_context(parses), _with_written_case)
    return replace(parses, forms=list(map(repair_english, parses.forms))), lengths


def _with_written_case(form: Form, text: str) -> Form:
    is_lowered_name = form.upos == "PROPN" and form.lemma.islower()
    name = text if len(text) <= 2 else form.lemma.title()  # "US", but "China"
    return form._replace(text=text, lemma=name if is_lowered_name else form.lemma)
