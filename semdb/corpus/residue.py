"""What markup leaves behind in plain text: entities, tags, marks of emphasis and note marks."""

import re

# Text that went through several programs has "&amp;amp;".
_ENTITY = re.compile(r"&(?:amp;)*([A-Za-z]\w{1,30}|#\d{1,7}|#[Xx][\dA-Fa-f]{1,6});")
_BREAKS = re.compile(r"<br ?/?>(\s*<br ?/?>)?", re.IGNORECASE)
_BLOCK_TAGS = ("p", "div", "li", "ul", "ol", "blockquote", "h1", "h2", "h3", "h4")
_INLINE_TAGS = ("a", "b", "i", "u", "em", "strong", "span", "font")
_TAG = re.compile(
    rf"""<(/?)({"|".join(_BLOCK_TAGS + _INLINE_TAGS)})"""
    r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*>""",
    re.IGNORECASE,
)
# These begin with plain characters, and look behind afterwards, which lets a search skip ahead.
_UNDERSCORES = re.compile(r"_(?<!\w_)(?=[^\s_])([^_]{1,2000})(?<=\S)_(?!\w)")
_ASTERISKS = re.compile(r"\*(?<![\w*)]\*)\*?(?=[^\W\d])([^*]{1,300})(?<=\S)\*\*?(?![\w*(])")
_NOTE = r"(?:[1-9]\d{0,2}(?:(?:-|,\s?)\d{1,3})*|n(?:ote|b)\s\d+|edit|\w+ation\sneeded)"
_BRACKETED_NOTES = re.compile(
    rf"""\[ (?: (?<=[^\W\d_]{{3}}\[ | \d{{3}}\[) {_NOTE}
             | (?<=\S[.,;:!?"')]\[) (?:{_NOTE}|[a-z](?!\]\w)))
    \] (?:\[ (?:{_NOTE}|[a-z]) \])*""",
    re.VERBOSE,
)
_RAISED_NOTES = re.compile(
    r"""[¹²³⁴-⁹†‡](?:(?<=[a-z]{4}.)|(?<=[a-z]{2}[.,;:!?].)|(?<=[.,!?]["')].))[⁰¹²³⁴-⁹†‡]*"""
)


def decode_entities(text: str) -> str:
    if "&" not in text:
        return text
    import html
    from html.entities import html5

    def decode(match: re.Match[str]) -> str:
        is_entity = match[1].startswith("#") or f"{match[1]};" in html5
        return html.unescape(f"&{match[1]};") if is_entity else f"&{match[1]};"

    return _ENTITY.sub(decode, text)


def without_tags(text: str) -> str:
    """HTML in a cell or a post. A tag that is never closed is being talked about, and stays."""
    if "<" not in text:
        return text
    closed = {name.lower() for slash, name in _TAG.findall(text) if slash}

    def replacement(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        return tag[0] if name not in closed else "\n\n" * (name in _BLOCK_TAGS)

    return _TAG.sub(replacement, _BREAKS.sub(lambda tags: "\n\n" if tags[1] else "\n", text))


def without_marks(paragraph: str) -> str:
    """ "_The river_.[1]" is "The river.", but "x[1]", "m²" and "snake_case" stay."""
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
