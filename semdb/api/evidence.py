"""Methods that lead to the corpus's sentences."""

from semdb.api.session import Session
from semdb.results.evidence import Examples, Order


class Evidence(Session):
    def examples(
        self,
        word: str,
        *,
        pos: str | None = None,
        relation: str | None = None,
        direction: str | None = None,
        filler: str | None = None,
        filler_pos: str | None = None,
        where: str | None = None,
        order: Order = "best",
        seed: int = 0,
        page: int = 1,
        top: int = 20,
    ) -> Examples:
        """A page of `top` occurrences of a word, or of those behind one count of its profile."""
        from semdb.usage.examples import page_of_examples
        from semdb.usage.occurrences import Pattern

        pattern = Pattern(relation, direction, filler, filler_pos)
        with self._reading(top) as loaded:
            scope = loaded.scope(where)
            return page_of_examples(
                loaded, scope, word, pos, pattern, order=order, seed=seed, page=page, top=top
            )
