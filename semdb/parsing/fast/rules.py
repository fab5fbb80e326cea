"""spaCy's attribute ruler and rule lemmatizer, worked out once for each kind of token."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from semdb.arrays import Ints, Mask, distinct_rows, encode
from semdb.parsing.words import Form

_READ = {"LOWER", "TAG", "DEP", "IS_SPACE"}
_OPERATORS = {"IN", "NOT_IN", "REGEX"}
_WRITTEN = ("LEMMA", "POS", "TAG", "MORPH")


class _Column:
    """One attribute of every token."""

    def __init__(self, values: Sequence[Any], index: Ints) -> None:
        self._values, codes = encode(values)
        self._code_of = {value: code for code, value in enumerate(self._values)}
        self._codes = codes[index].astype(np.int32)

    def matches(self, condition: Any) -> Mask:
        if not isinstance(condition, dict):
            return np.asarray(self._codes == self._code_of.get(condition, -1))
        passes = np.ones(len(self._values), dtype=bool)
        for operator, operand in condition.items():
            if operator == "REGEX":
                passes &= np.fromiter(map(re.compile(operand).search, self._values), bool)
            else:
                listed = np.zeros_like(passes)
                listed[[self._code_of[value] for value in operand if value in self._code_of]] = True
                passes &= listed if operator == "IN" else ~listed
        return passes[self._codes]


class Rules:
    def __init__(self, nlp: Language) -> None:
        self._vocab = nlp.vocab
        self._rules = _rules_of(nlp)
        self._lemmatizer = cast(Any, nlp.get_pipe("lemmatizer"))
        # The lemmatizer only asks whether a word is in these lists, and would scan them for it.
        known_lemmas = self._lemmatizer.lookups.get_table("lemma_index", {})
        for pos, lemmas in list(known_lemmas.items()):
            known_lemmas[pos] = frozenset(lemmas)
        self._forms: dict[tuple[str, int], Form] = {}
        self._outcomes: dict[tuple[str, ...], int] = {}

    @staticmethod
    def supports(nlp: Language) -> bool:
        """Whether every rule is a fixed-length pattern over attributes that we evaluate."""
        rules = _rules_of(nlp)
        tokens = [token for rule in rules for pattern in rule["patterns"] for token in pattern]
        conditions = [c for token in tokens for c in token.values() if isinstance(c, dict)]
        return (
            all(set(token) <= _READ for token in tokens)
            and all(set(condition) <= _OPERATORS for condition in conditions)
            and all(isinstance(condition.get("REGEX", ""), str) for condition in conditions)
            and all(
                set(rule["attrs"]) <= {*_WRITTEN, "DEP"} and rule["index"] >= 0 for rule in rules
            )
        )

    def apply(
        self,
        texts: tuple[Sequence[str], Ints],
        tags: tuple[Sequence[str], Ints],
        labels: tuple[Sequence[str], Ints],
        paragraph: Ints,
    ) -> tuple[list[Form], Ints]:
        """The distinct forms and each token's. Arguments are (values, each token's index)."""
        columns = {
            "LOWER": _Column([text.lower() for text in texts[0]], texts[1]),
            "IS_SPACE": _Column([text.isspace() for text in texts[0]], texts[1]),
            "TAG": _Column(*tags),
            "DEP": _Column(*labels),
        }
        # For each attribute, the last rule that sets it.
        winner = {name: np.full(len(paragraph), -1, dtype=np.int16) for name in _WRITTEN}
        for number, rule in enumerate(self._rules):
            for pattern in rule["patterns"]:
                tokens = _match(pattern, columns, paragraph) + rule["index"]
                for name in rule["attrs"].keys() & winner.keys():
                    winner[name][tokens] = number

        examples, local_outcome = distinct_rows(tags[1], *winner.values())
        outcomes = [self._outcome(winner, token, tags[0][tags[1][token]]) for token in examples]
        outcome = np.array(outcomes, dtype=np.int64)[local_outcome]
        examples, form = distinct_rows(texts[1], outcome)
        example_texts = [texts[0][index] for index in texts[1][examples].tolist()]
        keys = list(zip(example_texts, outcome[examples].tolist(), strict=True))
        self._lemmatize([key for key in keys if key not in self._forms])
        return [self._forms[key] for key in keys], form

    def _outcome(self, winner: Mapping[str, Ints], token: int, tag: str) -> int:
        """A number that stands for the (lemma, upos, tag, features) that the rules leave."""
        values = {"TAG": tag}
        for name in _WRITTEN:
            if winner[name][token] >= 0:
                values[name] = self._rules[winner[name][token]]["attrs"][name]
        outcome = tuple(values.get(name, "") for name in _WRITTEN)
        return self._outcomes.setdefault(outcome, len(self._outcomes))

    def _lemmatize(self, keys: list[tuple[str, int]]) -> None:
        """Run spaCy's own lemmatizer on tokens of kinds that are new."""
        if not keys:
            return
        outcomes = list(self._outcomes)
        lemmas, upos, tags, feats = zip(*(outcomes[outcome] for _, outcome in keys), strict=True)
        words = [text for text, _ in keys]
        doc = Doc(self._vocab, words=words, pos=list(upos), morphs=list(feats), lemmas=list(lemmas))
        for i, token in enumerate(self._lemmatizer(doc)):
            self._forms[keys[i]] = Form(words[i], token.lemma_, upos[i], tags[i], str(token.morph))


def _rules_of(nlp: Language) -> list[dict[str, Any]]:
    ruler: Any = nlp.get_pipe("attribute_ruler")
    return list(ruler.patterns)


def _match(pattern: list[dict[str, Any]], columns: Mapping[str, _Column], paragraph: Ints) -> Ints:
    """The tokens at which the pattern starts."""
    count = max(len(paragraph) - len(pattern) + 1, 0)
    found = np.ones(count, dtype=bool)
    for offset, token in enumerate(pattern):
        for name, condition in token.items():
            found &= columns[name].matches(condition)[offset : offset + count]
    starts = np.flatnonzero(found)
    return np.asarray(starts[paragraph[starts] == paragraph[starts + len(pattern) - 1]])
