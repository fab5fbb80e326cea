"""The cues of a SubRip or WebVTT file."""

import html
import re
from typing import NamedTuple

from semdb.errors import InputError
from semdb.messages import option

_TIME = r"(\d+(?::\d\d?){1,2}(?:[.,:]\d+)?)"
_TIMING = re.compile(
    rf"^[^\S\n]*{_TIME}[^\S\n]*(?:-+ ?>|[–—]>|→)[^\S\n]*{_TIME}.*\n?", re.MULTILINE
)
_NOT_A_CUE = re.compile(r"^\n(?:NOTE|STYLE|REGION|WEBVTT)(?:[ \t].*)?$(?:\n.+)*", re.MULTILINE)
_NUMBER = re.compile(r"^[^\S\n]*\d+\s*\Z", re.MULTILINE)
_IDENTIFIER = re.compile(r"^[^\S\n]*\n[^\S\n]*\S.*\n\Z", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_TAG = re.compile(r"<rt>[^<]*|</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")


class Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]
    voice: str | None  # WebVTT's name for who speaks first


def parse_cues(text: str) -> list[Cue]:
    """Those that have words, without their tags."""
    head, *rest = _TIMING.split(text)
    if not rest and head.strip() and not head.lstrip().startswith("WEBVTT"):
        as_text = option("input_format", "txt")
        raise InputError("has no subtitle timings; if it is plain text, give " + as_text)
    is_numbered = bool(_NUMBER.search(head))
    cues = []
    for index in range(0, len(rest), 3):
        start, end, body = rest[index : index + 3]
        if index + 3 < len(rest):  # what stands last may name the next cue
            body, found = _NUMBER.subn("", body) if is_numbered else (body, 0)
            body = body if found else _IDENTIFIER.sub("", body)
        if "WEBVTT" in head:
            body = _NOT_A_CUE.sub("", body)
        voice = _VOICE.search(body)
        plain = html.unescape(_TAG.sub("", body)).replace("\\N", "\n").replace("\\h", " ")
        if lines := [" ".join(line.split()) for line in plain.split("\n") if line.strip()]:
            cues.append(Cue(_seconds(start), _seconds(end), lines, voice[1] if voice else None))
    return cues


def _seconds(time: str) -> float:
    whole, _, fraction = time.replace(",", ".").partition(".")
    parts = whole.split(":")[:3]
    return sum(float(part) * 60**n for n, part in enumerate(parts[::-1])) + float(f"0.{fraction}")
