"""The words of a sentence that can be asked about."""

from itertools import accumulate

from semdb.cache import ModelCache
from semdb.corpus.cleaning import clean_paragraph
from semdb.errors import UsageError
from semdb.parsing.targets import links_of
from semdb.parsing.triples import extract_triples
from semdb.uses.reading import MAX_SENTENCE_CHARACTERS
from semdb.uses.results import Tie, Token, Tokens


def read_tokens(loaded: ModelCache, sentence: str) -> Tokens:
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        raise UsageError(
            f"The sentence is over the limit of {MAX_SENTENCE_CHARACTERS:,} characters."
        )
    parses, _ = loaded.pretrained.parser(False).parse([clean_paragraph(sentence)])
    triples, written = extract_triples(parses), parses.written()
    offsets = list(accumulate(map(len, written), initial=0))
    tokens = []
    for index, text in enumerate(written):
        lemma, pos = parses.form_at(index).word() or (None, None)
        ties = [
            Tie(link.relation, link.direction, offsets[link.token])
            for link in links_of(triples, index)
        ]
        tokens.append(Token(text.rstrip(), offsets[index], text.endswith(" "), lemma, pos, ties))
    return Tokens("".join(written).rstrip(), tokens)
