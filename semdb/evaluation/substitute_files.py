"""Readers for sentences with gold substitutes: LS07, CoInCo, SWORDS and users' own."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from xopen import xopen

from semdb.errors import InputError, OptionError
from semdb.evaluation.rating_files import pos_of_letter, read_lines, wrong_format
from semdb.parsing.words import POS_OF_UPOS, PartOfSpeech
from semdb.substitution.requests import LabelledSentence, RankRequest

_GOLD_LINE = re.compile(r"(.+) (\d+) :: ?(.*)")
_INSTANCE = re.compile(
    r'<instance id="(\d+)">\s*<context>(.*?)<head>(.*?)</head>(.*?)</context>', re.DOTALL
)
_SPLIT_ENTITY = re.compile(r"(&#?\w+) ;")


def read_labelled(path: Path) -> list[LabelledSentence]:
    if path.suffix in (".gold", ".xml", ".preprocessed"):
        return read_semeval(path.with_suffix(".gold"), None if path.suffix == ".gold" else path)
    return read_swords(path) if path.suffix == ".gz" else _read_own(path)


def _read_own(path: Path) -> list[LabelledSentence]:
    """A batch of `rank`, with "substitutes" on each line: words, or words with weights."""
    labelled = []
    for line in read_lines(path):
        try:
            record = json.loads(line)
            gold = record["substitutes"]
            gold = dict.fromkeys(gold, 1) if isinstance(gold, list) else gold
            gold = {word.strip(): float(weight) for word, weight in gold.items() if weight > 0}
            candidates = sorted({*gold, *map(str.strip, record.get("candidates", ()))})
            offset = None if record.get("offset") is None else int(record["offset"])
            target = record["target"].strip()
            given = {"sentence": record["sentence"], "pos": record.get("pos") or None}
            request = RankRequest.read(
                given | {"target": target, "offset": offset, "candidates": candidates}
            )
        except OptionError as error:
            raise InputError(f"{path}, at {line[:60]!r}: " + str(error)) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            fields = '"sentence", "target" and "substitutes"'
            expected = f"JSON with {fields} on each line, unlike {line[:60]!r}"
            raise wrong_format(path, expected) from None
        labelled.append(LabelledSentence(request, gold, target))
    return labelled


def read_semeval(gold_path: Path, sentences_path: Path | None = None) -> list[LabelledSentence]:
    """A `.gold` file, with its sentences in the task's XML or in `.preprocessed` form.

    A target's candidates are the gold substitutes of all its sentences in the file, and those in
    a `.candidates` file of the same name. As is usual, multiword substitutes are not among them.
    """
    gold = dict(_gold_substitutes(gold_path))
    pools: dict[tuple[str, str | None], set[str]] = defaultdict(set)
    for key, substitutes in gold.values():
        pools[_lemma_and_pos(key)].update(substitutes)
    if gold_path.with_suffix(".candidates").exists():
        for line in read_lines(gold_path.with_suffix(".candidates"), "latin-1"):
            key, _, listed = line.partition("::")
            pools[_lemma_and_pos(key)].update(filter(None, listed.strip().split(";")))

    if sentences_path is None:
        beside = [gold_path.with_suffix(suffix) for suffix in (".xml", ".preprocessed")]
        sentences_path = beside[0] if beside[0].exists() else beside[1]
    read = _xml_sentences if sentences_path.suffix == ".xml" else _tokenised_sentences
    labelled = []
    for number, before, target, after in read(sentences_path):
        if number in gold and gold[number][1]:
            key, substitutes = gold[number]
            lemma, pos = _lemma_and_pos(key)
            candidates = sorted(word for word in pools[lemma, pos] if is_single_word(word))
            pos = pos_of_letter(key[-1])
            request = RankRequest(before + target + after, target, len(before), pos, candidates)
            labelled.append(LabelledSentence(request, substitutes, lemma))
    if not labelled:
        raise wrong_format(sentences_path, f"sentences with the ids of {gold_path.name}")
    return labelled


def is_single_word(substitute: str) -> bool:
    return " " not in substitute and "-" not in substitute


def _lemma_and_pos(key: str) -> tuple[str, PartOfSpeech | None]:
    match = re.fullmatch(r"(.+?)\.(\w)(?:\.\w)?", key)
    return (match[1], pos_of_letter(match[2])) if match else (key, None)


def _gold_substitutes(path: Path) -> Iterator[tuple[str, tuple[str, dict[str, float]]]]:
    for line in read_lines(path, "latin-1"):
        if not (match := _GOLD_LINE.fullmatch(line.strip())):
            raise wrong_format(path, "`lemma.pos id :: substitute count;` on each line")
        votes = re.findall(r"([^;]+) (\d+)(?:;|$)", match[3])
        # "pn" marks a proper name, and is no substitute.
        yield match[2], (match[1], {w.strip(): float(n) for w, n in votes if w != "pn"})


def _xml_sentences(path: Path) -> Iterator[tuple[str, str, str, str]]:
    # The task's file is not well-formed, so no XML parser reads it.
    for number, *parts in _INSTANCE.findall("\n".join(read_lines(path))):
        before, target, after = (html.unescape(_SPLIT_ENTITY.sub(r"\1;", part)) for part in parts)
        yield number, before, target, after


def _tokenised_sentences(path: Path) -> Iterator[tuple[str, str, str, str]]:
    for line in read_lines(path):
        try:
            _, number, position, sentence = line.split("\t")
            tokens, index = sentence.split(), int(position)
            target = tokens[index]
        except (ValueError, IndexError):
            raise wrong_format(path, "lemma.pos, id, position and sentence, with tabs") from None
        yield number, " ".join([*tokens[:index], ""]), target, " ".join(["", *tokens[index + 1 :]])


def read_swords(path: Path) -> list[LabelledSentence]:
    """SWORDS. A substitute's weight is the share of its judges who accepted it."""
    try:
        with xopen(path, "rb", threads=0) as file:
            data = json.load(file)
        shares: dict[str, dict[str, float]] = defaultdict(dict)
        for key, substitute in data["substitutes"].items():
            labels = [label for label in data["substitute_labels"][key] if label != "UNSURE"]
            share = labels.count("TRUE") / max(len(labels), 1)
            shares[substitute["target_id"]][substitute["substitute"].lower()] = share
        return [
            LabelledSentence(
                RankRequest(
                    data["contexts"][target["context_id"]]["context"],
                    target["target"],
                    target["offset"],
                    POS_OF_UPOS.get(target["pos"]),
                    sorted(shares[key]),
                ),
                {word: share for word, share in shares[key].items() if share},
                key,
            )
            for key, target in data["targets"].items()
        ]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise wrong_format(path, "the JSON of SWORDS") from None
