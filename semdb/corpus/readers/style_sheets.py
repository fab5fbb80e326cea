"""Superscripts that only CSS makes, as in what word processors and e-book tools export."""

import re

_RAISES = re.compile(
    r"vertical-align\s*:\s*(?:super|[1-9]\d*%)|(?<![\w-])top\s*:\s*-0?\.[3-9]\d*em", re.IGNORECASE
)
_CLASS = re.compile(r"(?:span|a)?\.([\w-]+)")


def raises(declarations: str) -> bool:
    return bool(_RAISES.search(declarations))


def raising_classes(css: str) -> frozenset[str]:
    rules = (rule.rpartition("{") for rule in css.split("}"))
    return frozenset(
        match[1]
        for selectors, _, declarations in rules
        if raises(declarations)
        for selector in selectors.rpartition("*/")[2].split(",")
        if (match := _CLASS.fullmatch(selector.strip()))
    )
