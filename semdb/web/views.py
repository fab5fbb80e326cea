"""Each view is one result of the public API. A page, its JSON and its CSV all come from here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from semdb.database import Database
from semdb.errors import UsageError
from semdb.questions.result import Result, Row
from semdb.web.question import Question
from semdb.words.results import WordCount

# Questions wait only for others of their own lane.
Lane = Literal["quick", "subcorpus", "sentence", "slow"]
Ask = Callable[[Database, Question], Result]


class View(NamedTuple):
    ask: Ask
    lane: Lane
    needs: tuple[str, ...]

    def lane_for(self, question: Question) -> Lane:
        """What is quick for the whole corpus has to be counted afresh for a part of it."""
        return "subcorpus" if self.lane == "quick" and question.where else self.lane

    def check(self, question: Question) -> None:
        if missing := [name for name in self.needs if not getattr(question, name)]:
            raise UsageError(f"Give {' and '.join(f'`{name}`' for name in missing)}.")


VIEWS: dict[str, View] = {}


def _view(lane: Lane, *needs: str) -> Callable[[Ask], Ask]:
    def register(ask: Ask) -> Ask:
        VIEWS[ask.__name__] = View(ask, lane, needs)
        return ask

    return register


@dataclass(frozen=True)
class Completions(Result):
    words: list[WordCount]

    def rows(self) -> list[Row]:
        return [vars(word) for word in self.words]


@_view("quick")
def info(db: Database, q: Question) -> Result:
    return db.info()


@_view("quick", "prefix")
def complete(db: Database, q: Question) -> Result:
    return Completions(db.complete(q.prefix, top=q.at_most(50, default=8)))


@_view("quick", "word")
def word(db: Database, q: Question) -> Result:
    top = q.at_most(50, default=8)
    return db.query(q.word, pos=q.pos, top=top, where=q.where, measure=q.measure)


@_view("quick", "word")
def neighbors(db: Database, q: Question) -> Result:
    return db.neighbors(q.word, pos=q.pos, top=q.at_most(100, default=24), where=q.where)


@_view("quick", "words")
def word_map(db: Database, q: Question) -> Result:
    return db.word_map(q.words, pos=q.pos)


@_view("slow", "word")
def senses(db: Database, q: Question) -> Result:
    return db.senses(q.word, pos=q.pos, where=q.where, groups=q.groups, examples=2)


@_view("subcorpus", "word")
def trend(db: Database, q: Question) -> Result:
    words = filter(None, (q.word, q.other))
    return db.trend(*words, over=q.over, step=q.step, pos=q.pos, where=q.where)


@_view("quick", "word")
def examples(db: Database, q: Question) -> Result:
    return db.examples(
        q.word,
        pos=q.pos,
        relation=q.relation,
        direction=q.direction,
        filler=q.filler,
        filler_pos=q.filler_pos,
        where=q.where,
        order=q.order,
        seed=q.seed,
        page=q.page,
        top=q.at_most(200, default=20),
    )


@_view("subcorpus")
def words(db: Database, q: Question) -> Result:
    return db.words(q.pattern, pos=q.pos, where=q.where, top=q.top or 100)


@_view("subcorpus", "word")
def compare(db: Database, q: Question) -> Result:
    top = q.at_most(50, default=6)
    return db.compare(q.word, q.other, pos=q.pos, where=q.where, against=q.against, top=top)


@_view("slow", "where")
def subcorpora(db: Database, q: Question) -> Result:
    top = q.at_most(200, default=20)
    return db.compare_subcorpora(q.where or "", q.against, pos=q.pos, top=top)


@_view("sentence", "sentence")
def tokens(db: Database, q: Question) -> Result:
    return db.tokens(q.sentence)


@_view("sentence", "sentence", "target")
def sentence(db: Database, q: Question) -> Result:
    top = q.at_most(50, default=8)
    return db.rank(q.sentence, q.target, offset=q.offset, pos=q.pos, top=top, explain=True)


@_view("sentence", "sentence", "target")
def regions(db: Database, q: Question) -> Result:
    return db.regions.map(
        q.words, sentence=q.sentence, target=q.target, offset=q.offset, pos=q.pos, examples=2
    )
