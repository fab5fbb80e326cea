"""What markup leaves behind in plain text: entities, breaks, marks of emphasis and note marks."""

import html.entities
import re

# Text that went through several programs has "&amp;amp;".
_ENTITY = re.compile(r"&(?:amp;)*([A-Za-z]\w{1,30}|#\d{1,7}|#[Xx][\dA-Fa-f]{1,6});")
_BREAKS = re.compile(r"<br ?/?>(\s*<br ?/?>)?", re.IGNORECASE)
# These begin with plain characters, and look behind afterwards, which lets a search skip ahead.
_UNDERSCORES = re.compile(r"_(?<![\w@#/=]_)(?=[^\s_])([^_]{1,2000})(?<=\S)_(?!\w)")
_ASTERISKS = re.compile(r"\*(?<![\w*)]\*)\*?(?=[^\W\d])([^*]{1,100})(?<=\S)\*\*?(?![\w*(])")
_NOTE = r"(?:[1-9]\d{0,2}(?:(?:-|,\s?)\d{1,3})*|n(?:ote|b)\s\d+|edit|\w+ation\sneeded)"
_BRACKETED_NOTES = re.compile(
    rf"""\[ (?: (?<= [^\W\d_]{{2}}[a-z]\[ | \d{{3}}\[ ) {_NOTE}
              | (?<= \S[.,;:!?"')]\[ ) {_NOTE}
              | (?<= \w[.,;]\[ ) [a-z] (?!\]\w) )
        \] (?: \[ (?:{_NOTE}|[a-z]) \] )*""",
    re.VERBOSE,
)
# Straight after a word, a raised number may as well be a power or part of a name.
_RAISED_NOTES = re.compile(r"""[¹²³⁴-⁹](?<=[a-z]{3}[.,;:!?].|[a-z][a-z][.,!?]["')].)[⁰¹²³⁴-⁹]*""")


def decode_markup(text: str) -> str:
    """Entities and <br>, as scraped posts and reviews have them. Other tags stay as text."""
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    return _BREAKS.sub(lambda tags: "\n\n" if tags[1] else "\n", text) if "<" in text else text


def _character(entity: re.Match[str]) -> str:
    name = f"{entity[1]};"
    is_known = name.startswith("#") or name in html.entities.html5
    return html.unescape(f"&{name}") if is_known else f"&{name}"


def without_marks(paragraph: str) -> str:
    """Makes "The river." of "_The river_.[1]", and leaves "x[1]", "m²" and "snake_case"."""
    if "_" in paragraph:
        paragraph = _UNDERSCORES.sub(r"\1", paragraph)
    if "*" in paragraph:
        paragraph = _ASTERISKS.sub(r"\1", paragraph)
    if "[" in paragraph:
        paragraph = _BRACKETED_NOTES.sub(_gap, paragraph)
    return paragraph if paragraph.isascii() else _RAISED_NOTES.sub(_gap, paragraph)


def _gap(note: re.Match[str]) -> str:
    """What takes a note mark's place, so that no two words run together."""
    return " " * note.string[note.end() : note.end() + 1].isalnum()
