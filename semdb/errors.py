"""The errors that semdb raises on purpose. Each message names the value, the cause and a way on."""

from collections.abc import Iterable


class SemdbError(Exception):
    """The root of semdb's errors.

    Where one value is at fault, `value` is that value, `parameter` names the argument that held
    it, and `suggestions` are values to try in its place.
    """

    def __init__(
        self,
        message: str,
        *,
        parameter: str | None = None,
        value: object = None,
        suggestions: Iterable[object] = (),
    ) -> None:
        super().__init__(message)
        self.message = message  # unlike str(error), it keeps the parts of a `Message`
        self.parameter, self.value, self.suggestions = parameter, value, list(suggestions)


class UsageError(SemdbError):
    """A request that is wrong whatever the data."""


class OptionError(UsageError):
    """An option is unknown, missing, or has a value that it can't take."""


class FilterSyntaxError(UsageError):
    """A filter can't be read."""


class StoreError(SemdbError):
    """The database file is missing, foreign, too new, busy or unwritable."""


class InputError(SemdbError):
    """A file or record can't be read."""


class ModelError(SemdbError):
    """A pretrained model is missing, unusable, or not the one that the store was made with."""


class DownloadError(ModelError):
    """A file did not arrive whole."""


class NotBuiltError(SemdbError):
    """The store lacks the vectors that the question needs."""


class WordError(SemdbError):
    """The corpus can't answer for this word."""


class UnknownWordError(WordError):
    """The word does not occur in the corpus."""


class RareWordError(WordError):
    """The word occurs too seldom to have a vector."""


class PartOfSpeechError(WordError):
    """The word occurs, but only with other parts of speech."""


class FilterError(SemdbError):
    """A filter names a field or value that no document has, or selects nothing."""


class TargetError(SemdbError):
    """The target is not in the sentence exactly once."""


def missing_extra(purpose: str, extra: str) -> ModelError:
    return ModelError(
        purpose + f" needs the {extra!r} extra. In semdb's folder, run `pip install '.[{extra}]'`."
    )
