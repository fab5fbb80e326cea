"""CoNLL-U, divided into documents at `# newdoc`. Its rows are read later, by the workers."""

import re
from collections.abc import Iterator

from semdb.corpus import limits
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.readers.text import PART_CHARACTERS
from semdb.corpus.sources import Source

_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[ _]id\s*=(.*)|\s*$)")
_METADATA = re.compile(r"^# meta::(\S+) = (.*)$", re.MULTILINE)


def read_conllu(source: Source, options: ReadOptions) -> Iterator[Document]:
    for number, (name, line, text) in enumerate(_documents(source.lines(options.encoding)), 1):
        metadata = dict(_METADATA.findall(text))
        yield Document(text, name, number if number > 1 else None, metadata, True, line)


def _documents(file: Iterator[str]) -> Iterator[tuple[str | None, int, str]]:
    name: str | None = None
    lines: list[str] = []
    first_line, size = 1, 0
    for number, line in enumerate(file, 1):
        header = _NEW_DOCUMENT.match(line)
        if header or (size > PART_CHARACTERS and line.isspace()):
            if size:
                yield name, first_line, "".join(lines)
            name = (header and (header[1] or "").strip()) or None
            lines, first_line, size = [], number, 0
        lines.append(line)
        if "\t" in line or not (line.isspace() or line.startswith("#")):
            size += len(line)
            if size > limits.RECORD_SIZE:
                raise limits.too_large(f"the sentence at line {number}")
    if size:
        yield name, first_line, "".join(lines)
