"""JSON Lines."""

import json
from collections.abc import Iterator

from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.readers.records import to_document
from semdb.corpus.sources import Source


def read_json_lines(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
    with source.open_text(options.encoding) as file:
        number = 0
        for line_number, line in enumerate(file, 1):
            if not (line := line.lstrip("\ufeff").strip()):
                continue
            number += 1
            try:
                record = json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                yield Problem(f"line {line_number}: not JSON ({getattr(error, 'msg', error)})")
            else:
                yield to_document(record, number, f"line {line_number}", options)
