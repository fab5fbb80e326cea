"""Features from WordNet and the user's lexicon."""

from collections.abc import Mapping, Sequence

import numpy as np

from semdb.arrays import Floats, unit_rows
from semdb.pretrained.language_model import LanguageModel
from semdb.store.lexicon import Relation
from semdb.substitution.combined.links import CLOSE, Senses, WordNetLinks
from semdb.substitution.combined.sense_choice import SenseChooser
from semdb.substitution.registry import RELATIONS, WORDNET_RELATIONS, Features


class LinkFeatures:
    def __init__(self, links: WordNetLinks, model: LanguageModel) -> None:
        self._links, self._model = links, model
        self.chooser = SenseChooser(links, model)

    def features(self, senses: Senses, chosen: Floats, lemmas: Sequence[str], pos: str) -> Features:
        """`lemmas[0]` is the target. A link is as strong as its two senses are likely."""
        strength = np.zeros((len(lemmas), len(WORDNET_RELATIONS) + 1, len(senses.synsets)))
        for row, lemma in zip(strength, lemmas, strict=True):
            for link in senses.links.get(lemma, ()):
                share = self._links.shares(lemma, pos).get(link.offset, 0) / link.rivals
                row[WORDNET_RELATIONS.index(link.relation), link.sense] += share**0.5
            row[-1] = [lemma in words for words in senses.definitions]
        features = {}
        for index, name in enumerate((*WORDNET_RELATIONS, "definition")):
            features[f"{name}.here"] = np.sqrt(strength[:, index] @ chosen)
            features[f"{name}.usually"] = np.sqrt(strength[:, index] @ senses.shares)
            features[f"{name}.at_all"] = strength[:, index].any(axis=1).astype(float)
        for measure in ("here", "at_all"):
            features[f"close.{measure}"] = np.max(
                [features[f"{n}.{measure}"] for n in CLOSE], axis=0
            )
        embeddings = np.array([self._model.embedding(lemma) for lemma in lemmas])
        meaning = unit_rows(
            chosen @ np.array([self.chooser.gloss(synset) for synset in senses.synsets])
        )
        tagged = [self._links.wordnet.tagged(lemma) for lemma in lemmas]
        own = [sum(sense.uses for sense in senses if sense.pos == pos) for senses in tagged]
        counts = np.array([len(self._links.shares(lemma, pos)) for lemma in lemmas])
        return features | {
            "gloss": embeddings @ meaning,
            "antonym.leaning": self._leaning(senses, chosen, embeddings, pos),
            "entry.senses": np.log1p(counts),
            "entry.exists": np.sign(counts).astype(float),
            "entry.uses": np.log1p(own),
            "entry.share_of_pos": np.array(
                [self._links.log_share_of_pos(lemma, pos) for lemma in lemmas]
            ),
        }

    def _leaning(self, senses: Senses, chosen: Floats, embeddings: Floats, pos: str) -> Floats:
        """How much nearer each word is to one of the target's opposites than to the target."""
        leaning = np.zeros(len(embeddings))
        for word, links in senses.links.items():
            if likely := sum(chosen[link.sense] for link in links if link.relation == "antonym"):
                nearer = embeddings @ (self._model.embedding(word) - embeddings[0])
                leaning = np.maximum(leaning, min(likely, 1) ** 0.5 * nearer)
        return leaning


def lexicon_features(
    relations: Mapping[str, list[Relation]], senses: Senses | None, lemmas: Sequence[str]
) -> Features:
    """The strength of the user's own links, where WordNet does not have them already."""
    features: Features = {f"own.{name}": np.zeros(len(lemmas)) for name in RELATIONS}
    for index, lemma in enumerate(lemmas):
        known = {link.relation for link in senses.links.get(lemma, ())} if senses else ()
        for link in relations.get(lemma.casefold(), ()):
            if link.relation not in known:
                features[f"own.{link.relation}"][index] = (link.sense * link.other_sense) ** -0.5
    return features
