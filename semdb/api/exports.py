"""Methods that hand the store's contents to other programs.

`output` is a path or an open file. A path that ends in .gz, .bz2, .xz or .zst is compressed.
Each method returns how many triples, words, rows or documents it wrote.
"""

from collections.abc import Iterator

from semdb.api.session import Session
from semdb.exporting import formats
from semdb.exporting.formats import Destination, NeighborFormat, TableFormat, VectorFormat
from semdb.spaces.catalog import find_space, lag_notes
from semdb.store import documents, triples
from semdb.store.spaces import StoredSpace


class Exports(Session):
    def triples(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        """(head, head_pos, relation, dependent, dependent_pos, count), in a fixed order."""
        rows = triples.all_triples(self._store)

        def with_plain_errors() -> Iterator[tuple[str, str, str, str, str, int]]:
            with self._store.plain_errors():
                # Not `yield from`, which would close the cursor again after the store.
                for row in rows:  # noqa: UP028
                    yield row

        return with_plain_errors()

    def export_triples(self, output: Destination, *, format: TableFormat | None = None) -> int:
        """Every triple and its count, in a fixed order."""
        from semdb.exporting.destination import text_output
        from semdb.exporting.tables import TRIPLE_COLUMNS, write_table

        format = formats.table_format(format, output)
        with self._reading(), text_output(output, self._store) as file:
            return write_table(file, format, TRIPLE_COLUMNS, triples.all_triples(self._store))

    def export_vectors(
        self,
        output: Destination,
        *,
        format: VectorFormat | None = None,
        space: str = "default",
        pos: str | None = None,
        min_count: int = 1,
        plain_keys: bool = False,
    ) -> int:
        """Vectors as word2vec text, word2vec binary (.bin) or NumPy arrays (.npz).

        Keys are like `give_up_VERB`. With `plain_keys` they are like `give_up`, and a lemma has
        the vector of its most frequent part of speech.
        """
        from semdb.exporting.destination import binary_output, text_output
        from semdb.exporting.vectors import VectorExport
        from semdb.exporting.vocabulary import selected_words

        format = formats.vector_format(format, output)
        with self._reading() as loaded:
            stored = self._space_to_export(space)
            entries = selected_words(self._store, stored, pos, min_count)
            export = VectorExport(
                loaded.space(space), entries, self._progress, plain_keys=plain_keys
            )
            if format == "text":
                with text_output(output, self._store) as text:
                    export.write_text(text)
            else:
                with binary_output(output, self._store) as file:
                    (export.write_npz if format == "npz" else export.write_binary)(file)
            return len(export.entries)

    def export_neighbors(
        self,
        output: Destination,
        *,
        format: NeighborFormat | None = None,
        space: str = "default",
        pos: str | None = None,
        min_count: int | None = None,
        top: int | None = None,
        min_score: float | None = None,
    ) -> int:
        """Each word's neighbors, as a table or as Solr synonyms (.txt).

        By default a table has 10 for each word. Synonyms are then at most 3, with a score of 0.5
        or more, among words with 30 uses or more.
        """
        from semdb.exporting.destination import text_output
        from semdb.exporting.neighbors import NeighborExport, limits_for

        format = formats.neighbor_format(format, output)
        limits = limits_for(format, top, min_score, min_count)
        with self._reading():
            export = NeighborExport(self._store, self._space_to_export(space), pos, limits)
            with text_output(output, self._store) as file:
                return export.write(file, format)

    def export_matrix(self, output: Destination, *, space: str = "default") -> int:
        """A space's weights before reduction, for `scipy.sparse.load_npz`, with their labels."""
        from semdb.exporting.destination import binary_output
        from semdb.exporting.matrix import write_matrix

        with self._reading(), binary_output(output, self._store) as file:
            stored = find_space(self._store, space)
            self._progress.stage("Counting contexts")
            return write_matrix(file, self._store, stored)

    def export_conllu(self, output: Destination, *, where: str | None = None) -> int:
        """The parses, with each document's name and metadata. `ingest` reads them back."""
        from semdb.exporting.conllu import write_conllu
        from semdb.exporting.destination import text_output
        from semdb.store.selection import choose_documents

        store = self._store
        with self._reading(), text_output(output, store) as file:
            ids, notes = documents.counted_ids(store), list[str]()
            if where is not None:
                ids, notes = choose_documents(store, where)
            for note in notes:
                self._progress.warn(f"Note: {note}")
            return write_conllu(file, store, ids, self._progress)

    def _space_to_export(self, name: str) -> StoredSpace:
        space = find_space(self._store, name)
        for note in lag_notes(self._store, space):
            self._progress.warn(f"Note: {note}")
        return space
