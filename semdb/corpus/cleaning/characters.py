"""Normalizing characters: Unicode, quotes and dashes, and text that was wrongly decoded."""

import re
import string
import unicodedata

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
_TOO_MANY_ACCENTS = re.compile("([\u0300-\u036f]{30})[\u0300-\u036f]+")
_ACCENT = re.compile("[\u0300-\u036f]")
# The first two bytes of a UTF-8 character, read as Windows-1252: "cafÃ©", "didnâ€™t".
_MISREAD_UTF8 = re.compile("[ÂÃÄÅÎÏ][\x80-\xbfŒœŠšŸŽžƒˆ˜–-›€™]|â[€\x80]|ðŸ")
# TeX's PDF files put an accent before its letter. In "don´t" and "l´eau" it is an apostrophe.
_COMBINING = dict(zip("¨´ˆ˜¸˚ˇ", "\u0308\u0301\u0302\u0303\u0327\u030a\u030c", strict=True))
_SPACING_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
_LOOSE_ACCENT = re.compile(r"[¨ˆ˜¸˚ˇ](?<![\d ]˚)[^\W\d_]|´(?<=\w\w´)(?<![Qq]u´)(?<!ma´)[aeiıou]")
_PLAIN = string.printable.encode()
_FENCE = re.compile(r"```\w*\s*")


def clean_characters(text: str) -> str:
    """Composed accents, plain quotes and dashes, and no invisible characters."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    # Most text is nearly all plain ASCII, and it is quicker to look through the rest first.
    rest = (
        text.encode(errors="surrogatepass").translate(None, _PLAIN).decode(errors="surrogatepass")
    )
    if _MISREAD_UTF8.search(rest) and _MISREAD_UTF8.search(text):
        import ftfy  # noqa: PLC0415 (slow to import, and seldom needed)

        rest = text = "\n".join(map(ftfy.fix_encoding, text.split("\n")))
    if _SPACING_ACCENT.search(rest):
        text = _LOOSE_ACCENT.sub(_accented, text)
    if _ODD_CHARACTER.search(rest):
        text = _ODD_CHARACTER.sub(lambda match: _REPLACEMENTS.get(match[0], ""), text)
    if _ACCENT.search(rest):
        text = _TOO_MANY_ACCENTS.sub(r"\1", text)
    return unicodedata.normalize("NFC", text)


def _accented(match: re.Match[str]) -> str:
    accent, letter = match[0][0], match[0][1]
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _COMBINING[accent])
    return composed if len(composed) == 1 else match[0]


def without_fence(line: str) -> str:
    """A blank line for the ``` that stays around data copied out of Markdown."""
    return "" if _FENCE.fullmatch(line) else line


def clean_word(text: str) -> str:
    return " ".join(clean_characters(text).split())
