"""Tokens that spaCy would cut up or run together, and what it is shown in their place."""

import re
from functools import lru_cache

from semdb.parsing.english import hyphens
from semdb.parsing.respelling import Edit

_NAME = "Kim"  # stands in for a handle
_MARK_BEFORE_WORD = re.compile(r"""[-@#.,;!?"()\[\]<]\w|-\W|-$|</\w|[¹²³⁴-⁹†‡]""")
_ADDRESS = re.compile(r"://|www\.|\w@\w|\.(?:com|org|net|gov|edu)\b")
_SPECIAL = re.compile(
    r"""
      (?<![\w.])(?P<handle>@\w+)
    | (?<![\w&])(?P<hashtag>\#[^\W\d_]\w+)
    | (?P<dash>(?<=[a-z]{3})-(?![\w-])|(?:^|(?<=[a-z][)".,]))-(?=[^\W\d]{3}))
    | (?P<tag>(?<!\w)<[a-z]+>|</[a-z]+>(?!\w))
    | (?<=[^\W\d]{2})(?=\[\d|[†‡]|(?<=[a-z]{4})[¹²³⁴-⁹])
    | (?<!\w)(?<!\w[-'])(?<![\dA-Z]\.)(?<!\d[,/:])(?P<hyphenated>[^\W_]+(?:-[^\W_]+)+)(?!\w)
    | (?<=[^\W\d][a-z][a-z])(?:
        (?=[(\[]\w)
      | (?:[)\]"]*[.,;!?]|[)\]])(?=\[?\d|"\w)
      | (?:[)\]"]*[;!?]+|[)\]])(?=[^\W\d]{2})
    )
    """,
    re.VERBOSE,
)


def stand_ins(paragraph: str) -> list[Edit]:
    edits: list[Edit] = []
    stop = 0
    while mark := _MARK_BEFORE_WORD.search(paragraph, stop):
        start = paragraph.rfind(" ", 0, mark.start()) + 1
        stop = paragraph.find(" ", mark.start()) % (len(paragraph) + 1)
        opens_sentence = start == 0 or paragraph[start - 2] in ".!?"
        for first, last, shown in _edits(paragraph[start:stop], opens_sentence):
            edits.append(Edit(start + first, start + last, shown))
    return edits


@lru_cache(maxsize=50_000)
def _edits(unspaced: str, opens_sentence: bool) -> list[Edit]:
    edits = []
    for match in () if _ADDRESS.search(unspaced) else _SPECIAL.finditer(unspaced):
        if match["handle"]:
            edits.append(Edit(*match.span(), _NAME))
        elif match["hashtag"]:
            edits.append(Edit(*match.span(), match[0][1:]))
        elif match["dash"]:
            spaced = " " * (match.start() > 0) + "-" + " " * (match.end() < len(unspaced))
            edits.append(Edit(*match.span(), spaced))
        elif match["tag"]:
            edits.append(Edit(*match.span(), '"'))
        elif not match["hyphenated"]:  # a space is missing: "areas.5", "said,"No", "form(s)"
            edits.append(Edit(match.end(), match.end(), " "))
        elif hyphens.is_one_word(match[0]):
            word = hyphens.stand_in(match[0])
            if opens_sentence and match[0][0].isupper():
                word = word[0].upper() + word[1:]
            edits.append(Edit(*match.span(), word))
    return edits
