"""The words of a sentence that can be asked about."""

from collections.abc import Callable
from itertools import accumulate

import semdb.parsing
from semdb.corpus.cleaning import clean_paragraph
from semdb.parsing.targets import links_of
from semdb.parsing.triples import extract_triples
from semdb.uses.mentions import MAX_SENTENCE_CHARACTERS, too_long
from semdb.uses.requests import TokensRequest
from semdb.uses.results import Tie, Token, Tokens


def read_tokens(parser: Callable[[bool], "semdb.parsing.Parser"], request: TokensRequest) -> Tokens:
    if len(request.sentence) > MAX_SENTENCE_CHARACTERS:
        raise too_long()
    parses, _ = parser(False).parse([clean_paragraph(request.sentence)])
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
