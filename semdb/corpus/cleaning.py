"""One spelling for text that was saved or typed in different ways."""

import re
import string
import unicodedata
from collections import Counter

_REPLACEMENTS = {
    **dict.fromkeys("‘’‚‛ʼ′´", "'"),
    **dict.fromkeys("“”„‟«»″", '"'),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("—―⸺⸻", "--"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆſ…"},
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
}
# Controls, soft hyphens, zero-width and direction marks, halves of surrogate pairs, BOMs.
_INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff"
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_ODD_CHARACTER = re.compile(f"[{_INVISIBLE}{''.join(_REPLACEMENTS)}]")
# No script puts more than 30 accents on a letter, and sorting them takes quadratic time.
_PILED_ACCENTS = re.compile("([\u0300-\u036f]{30})[\u0300-\u036f]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_PLAIN = string.printable.encode()
_SOFT_BREAK = re.compile("\xad[ \t]*\n[ \t]*")
_HYPHEN_BREAK = re.compile(r"-(?<=\w-)[^\S\n]*\n[^\S\n]*(?=\w)")
_WORD = re.compile(r"\w+(?:-\w+)*")
_BLANK_LINE = re.compile(r"\n\s*\n")
_FENCE = re.compile(r"```\w*\s*")
_DASH = re.compile("--+")


def clean_characters(text: str) -> str:
    """Composed accents, plain quotes and dashes, and no invisible characters."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    # Most text is nearly all plain ASCII, and it is quicker to look through the rest first.
    rest = (
        text.encode(errors="surrogatepass").translate(None, _PLAIN).decode(errors="surrogatepass")
    )
    if _ODD_CHARACTER.search(rest):
        text = _ODD_CHARACTER.sub(lambda match: _REPLACEMENTS.get(match[0], ""), text)
    if _ACCENT.search(rest):
        text = _PILED_ACCENTS.sub(r"\1", text)
    return unicodedata.normalize("NFC", text)


def without_fence(line: str) -> str:
    """A blank line for the ``` that stays around data copied out of Markdown."""
    return "" if _FENCE.fullmatch(line) else line


def clean_word(text: str) -> str:
    return " ".join(clean_characters(text).split())


def clean_paragraph(text: str) -> str:
    return " ".join(_DASH.sub(" -- ", clean_characters(text)).split())


def clean_paragraphs(text: str, *, sentence_per_line: bool = False) -> list[str]:
    """Paragraphs, each on one line. Blank lines part them, and other line breaks are wraps."""
    text = _SOFT_BREAK.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    text = clean_characters(text)
    pieces = text.split("\n") if sentence_per_line else _BLANK_LINE.split(_rejoin_words(text))
    return [paragraph for paragraph in map(clean_paragraph, pieces) if paragraph]


def _rejoin_words(text: str) -> str:
    """Undo line breaks after hyphens, keeping the hyphens that belong to the word."""
    if not _HYPHEN_BREAK.search(text):
        return text
    spellings = Counter(_WORD.findall(_HYPHEN_BREAK.sub("_\n_", text).lower()))

    def rejoin(match: re.Match[str]) -> str:
        before = _WORD.findall(text[max(match.start() - 40, 0) : match.start()])[-1]
        after = _WORD.findall(text[match.end() : match.end() + 40])[0]
        return "-" if _is_compound(before, after, spellings) else ""

    return _HYPHEN_BREAK.sub(rejoin, text)


def _is_compound(before: str, after: str, spellings: Counter[str]) -> bool:
    if before[-1].isdigit() or after[0].isdigit() or (after[0].isupper() and not before.isupper()):
        return True
    left, right = before.lower(), after.lower()
    if (hyphenated := spellings[f"{left}-{right}"]) or spellings[left + right]:
        return hyphenated > spellings[left + right]
    halves = left.rpartition("-")[2], right.partition("-")[0]
    if _in_dictionary("".join(halves)):
        return False
    return all(len(half) > 2 and (half in spellings or _in_dictionary(half)) for half in halves)


def _in_dictionary(word: str) -> bool:
    import lemminflect

    return bool(lemminflect.getAllLemmas(word))
