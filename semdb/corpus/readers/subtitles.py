"""SubRip and WebVTT subtitles, as the running text of what is said."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.cues import Cue, parse_cues
from semdb.corpus.sources import Source

_PAUSE_SECONDS, _SPEAKER_WORDS = 2, 3  # chosen by hand
_ROLLING_WORDS, _ROLLING_SHARE = 3, 1 / 4  # the least repetition in rolling captions, likewise
_ROLLING_LINES = 4  # the most that a screen shows
# Sounds, and speakers' names in brackets. Round brackets within a sentence may hold speech.
_SOUND = re.compile(
    r"\[[^\[\]]*\]|\([^a-z()]*[A-Z]{2}[^a-z()]*\)|[♪♫]+|(?:^|(?<=^- )|(?<=[.!?] ))\([^()]*\)",
    re.MULTILINE,
)
_TURN = re.compile(r"(?:>>+|[-–—](?![-\d]))\s*")
_LABEL = re.compile(r"([^\W\d_][^:,!?]{0,40}?)?\s*:(?:\s+|$)")
_SENTENCE_END = re.compile(r"""[.!?]["'”’]?$""")
_DOTS = ("...", "…")


def read_subtitles(source: Source, options: ReadOptions) -> Iterator[Document]:
    cues = _without_repeats(parse_cues(source.whole_text(options.encoding)))
    cues = [cue._replace(lines=_SOUND.sub("", "\n".join(cue.lines)).split("\n")) for cue in cues]
    speakers = _speakers(cues)
    is_punctuated = any(_SENTENCE_END.search(line) for cue in cues for line in cue.lines)
    pieces, end, speaker = [""], 0.0, None
    for cue in cues:
        # A cue ends where the screen is full, and so says nothing about the sentence.
        gap = "\n" if options.sentence_per_line else " "
        may_end = not is_punctuated or _SENTENCE_END.search(pieces[-1])
        if may_end and cue.start - end >= _PAUSE_SECONDS:
            gap = "\n\n"
        for line in cue.lines:
            is_turn, label, words = _split_line(line)
            name = cue.voice or (label if label in speakers else None)
            words = words if label in speakers or not label else f"{label}: {words}"
            # A dash before lower case goes on from the last cue, as Scandinavian subtitlers write.
            if (is_turn and not words[:1].islower()) or name not in (None, speaker):
                gap = "\n\n"
            speaker = name or speaker
            if not words:
                continue
            if gap == " " and pieces[-1].endswith(_DOTS) and words.startswith(_DOTS):
                pieces[-1], words = pieces[-1].rstrip(".…"), words.lstrip(".…")
            pieces += [gap, words]
            gap, end = " ", cue.end
    yield Document("".join(pieces))


def _split_line(line: str) -> tuple[bool, str, str]:
    """Whether it marks a change of speaker, what may be a speaker's name, and the rest."""
    line = line.strip()
    if turn := _TURN.match(line):
        line = line[turn.end() :]
    label = _LABEL.match(line)
    return bool(turn), label[1] or "" if label else "", line[label.end() :] if label else line


def _speakers(cues: list[Cue]) -> set[str]:
    """Labels that are names: those in capitals or that recur, and more if most cues have one."""
    lines = [line for cue in cues for line in cue.lines if line.strip()]
    labels = [
        (label, last) for last, line in pairwise([".", *lines]) if (label := _split_line(line)[1])
    ]
    if len(labels) > max(len(cues) / 2, 1):
        uses = Counter(label for label, _ in labels)
        return {label for label in uses if uses[label] > 1 or label.istitle() or label.isupper()}
    # A line may also start with the last word before a colon.
    openings = Counter(label for label, last in labels if _SENTENCE_END.search(last))
    # "Remember:" starts sentences too, but is elsewhere a word in lower case.
    said = set(re.findall(r"\w+", " ".join(lines)))
    names = {
        label
        for label, count in openings.items()
        if count > 1 and label.istitle() and not said.issuperset(label.lower().split())
    }
    return {
        label
        for label, _ in labels
        if len(label.split()) <= _SPEAKER_WORDS and (label.isupper() or label in names)
    }


def _without_repeats(cues: list[Cue]) -> list[Cue]:
    """Rolling captions show a line again as it moves up or grows. In other files, people repeat."""
    cues = list({(cue.start, *cue.lines): cue for cue in cues}.values())
    overlaps = [(cue, _words_shown_before(cue, last)) for last, cue in pairwise(cues)]
    growing = [count for cue, count in overlaps if 0 < count < len(_words(cue.lines))]
    if sum(growing) < _ROLLING_WORDS or len(growing) < _ROLLING_SHARE * len(overlaps):
        return cues
    return cues[:1] + [
        cue._replace(lines=lines) for cue, count in overlaps if (lines := _after(count, cue.lines))
    ]


def _words(lines: list[str]) -> list[str]:
    return " ".join(lines).split()


def _words_shown_before(cue: Cue, last: Cue) -> int:
    words = _words(cue.lines)
    endings = (_words(last.lines[-count:]) for count in range(_ROLLING_LINES, 0, -1))
    return next((len(ending) for ending in endings if words[: len(ending)] == ending), 0)


def _after(count: int, lines: list[str]) -> list[str]:
    """The lines without their first `count` words."""
    rest = []
    for words in map(str.split, lines):
        if words[count:]:
            rest.append(" ".join(words[count:]))
        count = max(count - len(words), 0)
    return rest
