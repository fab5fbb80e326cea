"""Methods that lead to the corpus's sentences."""

from semdb.api.session import Session
from semdb.search.results import Examples, Order
from semdb.senses.results import Senses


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
        order: Order | None = None,
        seed: int | None = None,
        page: int = 1,
        top: int = 20,
    ) -> Examples:
        """A page of `top` occurrences of a word, or of those behind one count of its profile.

        The order is "best"; with a seed, "random".
        """
        from semdb.search.examples import page_of_examples
        from semdb.search.occurrences import Pattern

        pattern = Pattern(relation, direction, filler, filler_pos)
        order, seed = order or ("best" if seed is None else "random"), seed or 0
        with self._reading(top) as loaded:
            scope = loaded.scope(where)
            return page_of_examples(
                loaded, scope, word, pos, pattern, order=order, seed=seed, page=page, top=top
            )

    def senses(
        self,
        word: str,
        *,
        pos: str | None = None,
        where: str | None = None,
        groups: int | None = None,
        examples: int = 3,
    ) -> Senses:
        """A word's uses in groups: so many, or by default as many as they call for."""
        from semdb.senses.describing import senses_of

        with self._reading() as loaded:
            return senses_of(loaded, loaded.scope(where), word, pos, groups, examples)
