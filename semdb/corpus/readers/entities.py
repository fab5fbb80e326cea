"""XML entities that come from a DTD, since no outside file is ever loaded."""

import re
from html.entities import html5

from semdb.corpus.encodings import UNKNOWN_CHARACTER

_BUILT_IN = ("amp", "lt", "gt", "quot", "apos")
_VERBATIM = r"<!\[CDATA\[.*?(?:]]>|\Z)|<!--.*?(?:-->|\Z)"
_DECLARATION = re.compile(rf"<!ENTITY\s+(%\s+)?([^\s%]+)\s+(SYSTEM|PUBLIC)?|{_VERBATIM}", re.DOTALL)
_OUTSIDE_DTD = re.compile(r"<!DOCTYPE\s+[^\s<>]+\s+(?:SYSTEM|PUBLIC)")
_REFERENCE = re.compile(rf"&([^\W\d][\w.-]*);|%([\w.-]+);|{_VERBATIM}", re.DOTALL)


def spell_out_entities(markup: str) -> tuple[str, list[str]]:
    """The markup with HTML's characters for entities that it leaves undefined, and the rest."""
    declared = _DECLARATION.findall(markup) if "<!ENTITY" in markup else []
    own = {*_BUILT_IN, *(name for is_parameter, name, _ in declared if not is_parameter)}
    # Older TEI loads its sets of characters through parameter entities.
    outside_sets = {name for is_parameter, name, outside in declared if is_parameter and outside}
    has_outside_dtd = bool(outside_sets or _OUTSIDE_DTD.search(markup))
    unknown = set()

    def spell_out(match: re.Match[str]) -> str:
        name, parameter = match.groups()
        if parameter in outside_sets:
            return ""
        if not name or name in own:
            return match[0]
        if characters := html5.get(f"{name};"):
            return "".join(f"&#{ord(character)};" for character in characters)
        unknown.add(match[0])
        return UNKNOWN_CHARACTER if has_outside_dtd else match[0]

    return _REFERENCE.sub(spell_out, markup), sorted(unknown)
