"""The fast `Pipeline`: spaCy's tokenizer, then our own run of its layers and rules."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

import numpy as np
from spacy.language import Language

from semdb.arrays import Floats, Ints, distinct_rows, encode, follow
from semdb.parsing.fast.decoder import Decoder
from semdb.parsing.fast.network import Encoder, Linear
from semdb.parsing.fast.rules import Rules
from semdb.parsing.parses import NO_TOKEN, PARAGRAPH_START, SENTENCE_START, SPACE_AFTER, Parses
from semdb.parsing.pipelines import PlainPipeline

_COMPONENTS = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer"]
_ARCHITECTURE = {
    "tok2vec.model.@architectures": "spacy.Tok2Vec.v2",
    "tok2vec.model.embed.@architectures": "spacy.MultiHashEmbed.v2",
    "tok2vec.model.embed.attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"],
    "tok2vec.model.embed.include_static_vectors": False,
    "tok2vec.model.encode.@architectures": "spacy.MaxoutWindowEncoder.v2",
    "tok2vec.model.encode.width": 96,
    "tok2vec.model.encode.window_size": 1,
    "tok2vec.model.encode.maxout_pieces": 3,
    "tagger.model.@architectures": "spacy.Tagger.v2",
    "tagger.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "parser.factory": "parser",
    "parser.learn_tokens": False,
    "parser.model.@architectures": "spacy.TransitionBasedParser.v2",
    "parser.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "parser.model.extra_state_tokens": False,
    "parser.model.hidden_width": 64,
    "parser.model.maxout_pieces": 2,
    "parser.model.use_upper": True,
    "attribute_ruler.factory": "attribute_ruler",
    "lemmatizer.factory": "lemmatizer",
    "lemmatizer.mode": "rule",
    "lemmatizer.overwrite": False,
}
# Tokens that go through the network together: enough to fill tiles, few enough for the cache.
_GROUP_TOKENS = 3000
_TOKENIZER_CACHE = 250_000
_REMEMBERED_KINDS = 120_000


class FastPipeline:
    @classmethod
    def if_supported(cls, nlp: Language) -> "FastPipeline | None":
        """None unless the model has exactly the architecture that this code reproduces."""
        if nlp.lang != "en" or nlp.pipe_names != _COMPONENTS:
            return None
        for path, expected in _ARCHITECTURE.items():
            setting = nlp.config["components"]
            for key in path.split("."):
                setting = setting.get(key, {})
            if setting != expected:
                return None
        return cls(nlp) if Rules.supports(nlp) else None

    def __init__(self, nlp: Language) -> None:
        pipes: dict[str, Any] = dict(nlp.pipeline)
        self._nlp = nlp
        self._tokenizer = cast(Any, nlp.tokenizer)
        self._tokenizer.max_cache_size = _TOKENIZER_CACHE
        self._encoder = Encoder(pipes["tok2vec"].model)
        # spaCy works out some twenty attributes of each new word, and the model reads a few.
        read = {nlp.vocab.strings[name] for name in (*self._encoder.attributes, "LOWER")}
        getters = cast(Any, nlp.vocab).lex_attr_getters
        for unread in getters.keys() - read:
            del getters[unread]
        self._tagger = Linear(pipes["tagger"].model.get_ref("softmax"))
        self._tags: list[str] = list(pipes["tagger"].labels)
        self._decoder = Decoder(pipes["parser"])
        self._rules = Rules(nlp)
        self._row_of_kind: dict[bytes, int] = {}
        self._embeddings = np.empty((_REMEMBERED_KINDS, self._encoder.width), dtype=np.float32)

    def _embed(self, attributes: Ints) -> Floats:
        """Embed kinds of token. The first to be met, which include the common ones, are kept."""
        # Different words, such as "ageing" and "aging", can look the same to the model.
        keys, kind = encode(attributes.view(f"V{attributes[0].nbytes}").ravel().tolist())
        example = np.empty(len(keys), dtype=np.int64)
        example[kind] = np.arange(len(kind))
        row = np.array([self._row_of_kind.get(key, -1) for key in keys])
        embeddings: Floats = self._embeddings[row]
        if len(new := np.flatnonzero(row < 0)):
            embeddings[new] = self._encoder.embed(attributes[example[new]])
            used = len(self._row_of_kind)
            kept = new[: _REMEMBERED_KINDS - used]
            self._embeddings[used : used + len(kept)] = embeddings[kept]
            self._row_of_kind.update((keys[i], n) for n, i in enumerate(kept.tolist(), used))
        return embeddings[kind]

    def parse(self, paragraphs: Sequence[str]) -> tuple[Parses, Ints]:
        if not any(paragraphs):
            return PlainPipeline(self._nlp).parse(paragraphs)
        attributes = self._encoder.attributes
        tables = [self._tokenizer(text).to_array([*attributes, "ORTH"]) for text in paragraphs]
        lengths = np.array([len(table) for table in tables])
        table = np.concatenate(tables)
        space = table[:, attributes.index("SPACY")].astype(np.int64)
        orths, text = np.unique(table[:, -1], return_inverse=True)
        norm = np.unique(table[:, attributes.index("NORM")], return_inverse=True)[1]
        examples, kind = distinct_rows(text, norm, space)
        embeddings = self._embed(np.ascontiguousarray(table[examples, :-1]))

        tag, head, label = (np.empty(len(table), dtype=np.int64) for _ in range(3))
        for tokens, group in _groups(lengths[lengths > 0]):
            vectors = self._encoder.encode(embeddings, kind[tokens], group)
            tag[tokens] = self._tagger(vectors).argmax(axis=1)
            heads, label[tokens] = self._decoder.decode(vectors, group)
            head[tokens] = np.where(heads == NO_TOKEN, NO_TOKEN, heads + tokens.start)

        texts = [self._nlp.vocab.strings[orth] for orth in orths.tolist()]
        paragraph = np.repeat(np.arange(len(lengths)), lengths)
        labels = self._decoder.labels
        forms, form = self._rules.apply(
            (texts, text), (self._tags, tag), (labels, label), paragraph
        )
        root = follow(np.where(head == NO_TOKEN, np.arange(len(head)), head))
        flags = (
            SPACE_AFTER * space
            + SENTENCE_START * (np.diff(root, prepend=-1) != 0)
            + PARAGRAPH_START * (np.diff(paragraph, prepend=-1) != 0)
        )
        return Parses(forms, labels, form, label, head, flags), lengths


def _groups(lengths: Ints) -> Iterator[tuple[slice, Ints]]:
    """Runs of whole paragraphs, as their tokens and their lengths."""
    start = 0
    cuts = np.flatnonzero(np.diff(np.cumsum(lengths) // _GROUP_TOKENS)) + 1
    for group in np.split(lengths, cuts):
        yield slice(start, start + int(group.sum())), group
        start += int(group.sum())
