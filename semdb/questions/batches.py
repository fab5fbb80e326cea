"""The one policy for errors among many questions: each fails alone, unless all would."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from semdb.errors import ModelError, NotBuiltError, SemdbError, StoreError

Question = TypeVar("Question")
Answer = TypeVar("Answer")


def attempt(function: Callable[..., Answer], *arguments: Any) -> Answer | SemdbError:
    """The function's result, or its error. An error among the arguments is passed on."""
    for argument in arguments:
        if isinstance(argument, SemdbError):
            return argument
    try:
        return function(*arguments)
    except (StoreError, NotBuiltError, ModelError):
        raise  # no other question would fare better
    except SemdbError as error:
        return error


def answer_valid(
    questions: Sequence[Question | SemdbError],
    answer_all: Callable[[list[Question]], Iterable[Answer | SemdbError]],
) -> list[Answer | SemdbError]:
    """The answers in order, where the questions that have already failed keep their errors."""
    answers = iter(answer_all([q for q in questions if not isinstance(q, SemdbError)]))
    return [q if isinstance(q, SemdbError) else next(answers) for q in questions]


def sole(answers: Iterable[Answer | SemdbError]) -> Answer:
    """The answer to a batch of one, whose error is raised."""
    (answer,) = answers
    if isinstance(answer, SemdbError):
        raise answer
    return answer
