"""Helpers for the tests of reading, parsing and storing."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import semdb
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.finding import list_sources
from semdb.corpus.passages import cut_passages
from semdb.ingestion.formats import reader_for
from semdb.parsing.triples import extract_triples


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def write_records(name, records):
    return write(name, json_lines(*records))


def conllu(*sentences):
    """CoNLL-U from sentences of tokens written as form/lemma/UPOS/head/label[/XPOS]."""

    def row(index, token):
        form, lemma, upos, head, label, xpos = [*token.split("/"), "_"][:6]
        return f"{index}\t{form}\t{lemma}\t{upos}\t{xpos}\t_\t{head}\t{label}\t_\t_\n"

    return "".join(
        "".join(row(index, token) for index, token in enumerate(sentence.split(), 1)) + "\n"
        for sentence in sentences
    )


def clause(subject, verb, thing):
    return conllu(
        f"{subject}/{subject}/NOUN/2/nsubj {verb}/{verb}/VERB/0/root {thing}/{thing}/NOUN/2/obj"
    )


def read(path, **options):
    """What the reader makes of a file: documents and problems."""
    (source,) = list_sources([Path(path)]).sources
    return list(reader_for(source, ReadOptions(**options))(source, ReadOptions(**options)))


def paragraphs(path, **options):
    """The cleaned paragraphs that the parser would get."""
    return [
        paragraph
        for document in read(path, **options)
        if isinstance(document, Document)
        for passage in cut_passages(document, ReadOptions(**options))
        for paragraph in passage.text.split("\n")
    ]


def ingest(paths, db="semdb.db", **options):
    with semdb.open(db) as database:
        return database.ingest(paths, **{"build": False, "workers": 1, **options})


def sql(statement, db="semdb.db"):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(statement).fetchall()


def as_format_1(db="semdb.db"):
    """Forget all that a store of format 1 does not know."""
    sql("UPDATE files SET path = NULL, size = NULL, starts = NULL, options = NULL", db)
    sql("UPDATE documents SET rules = 1, ordinal = 0", db)


def triples(db="semdb.db"):
    rows = sql("SELECT head, relation, dependent, count FROM triples", db)
    return {f"{relation}({head}, {dependent})": count for head, relation, dependent, count in rows}


def words(db="semdb.db"):
    return dict(sql("SELECT word, sum(frequency) FROM words GROUP BY word", db))


def names(db="semdb.db"):
    return sorted(name for (name,) in sql("SELECT name FROM documents", db))


def check(db="semdb.db"):
    with semdb.open(db, create=False) as database:
        return database.check()


def triples_of(parses):
    found = extract_triples(parses)
    lemma = [word and word.lemma for word in (parses.form_at(i).word() for i in range(len(parses)))]
    return {
        f"{found.relations[relation]}({lemma[head]}, {lemma[dependent]})"
        for head, relation, dependent in zip(
            found.head, found.relation, found.dependent, strict=True
        )
    }
