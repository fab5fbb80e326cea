"""A question's options, declared once.

A request is a class whose fields are the options, each with its type, limits and help. The method
of `Database`, the command's flags, a batch's lines and the explorer's URL are all read from it.
"""

import difflib
import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache, reduce, wraps
from operator import or_
from types import NoneType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Concatenate,
    NamedTuple,
    ParamSpec,
    Self,
    TypeVar,
    get_args,
)

import msgspec

from semdb.errors import OptionError, SemdbError
from semdb.messages import did_you_mean, option
from semdb.questions.batches import attempt
from semdb.questions.options import SHARED, About

FilePath = str | os.PathLike[str]
Words = Sequence[str]  # one word may be given alone, and several in any iterable

Options = ParamSpec("Options")
Asked = TypeVar("Asked", bound="Request")
Owner = TypeVar("Owner")
Answer = TypeVar("Answer")

_KINDS: dict[object, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    FilePath: "a path",
    Words: "a list of words",
}


class Field(NamedTuple):
    """One option of a request."""

    name: str
    kind: Any  # its type, without None
    about: About
    default: Any
    checked_as: Any  # the same type and limits, in msgspec's terms

    @property
    def is_required(self) -> bool:
        return self.default is msgspec.NODEFAULT

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(value for value in get_args(self.kind) if isinstance(value, str))

    def read(self, value: object, *, strict: bool) -> Any:
        """Unless `strict`, a number may come as text, and a value in NumPy's or pathlib's types."""
        if self.kind is Any:
            return value
        try:
            given = value if strict else _plain(value, self.kind)
            return msgspec.convert(given, self.checked_as, strict=strict)
        except (msgspec.ValidationError, UnicodeError):
            message = option(self.name) + f" must be {self._expected()}, not {value!r:.200}."
            raise OptionError(
                message, parameter=self.name, value=value, suggestions=self.choices
            ) from None

    def _expected(self) -> str:
        if self.choices:
            return f"one of {', '.join(self.choices)}"
        words, limits = {"ge": "from", "gt": "above", "le": "to"}, self.about.limits
        said = [f"{word} {Decimal(str(limits[k])):,f}" for k, word in words.items() if k in limits]
        return " ".join([_KINDS.get(self.kind, "text"), *said])


def listed(*given: Any) -> list[Any]:
    """Words or paths, each given alone or with others in any iterable."""
    return [item for g in given for item in ([g] if isinstance(g, str | os.PathLike) else g)]


def _plain(value: Any, kind: object) -> object:
    if kind == Words and isinstance(value, Iterable):
        return listed(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.item() if getattr(value, "shape", None) == () else value


class _Declared(msgspec.StructMeta):
    """Puts each field's true default in the place of its `about`, which is kept apart."""

    def __new__(
        cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **config: Any
    ) -> Any:
        own = {key: value for key, value in body.items() if isinstance(value, About)}
        body |= {key: value.default for key, value in own.items()}
        body["_about"] = getattr(bases[0], "_about", SHARED) | own
        if lacking := body.get("__annotations__", {}).keys() - {"_about", *body["_about"]}:
            raise TypeError(f"{name}.{min(lacking)} needs its help: declare it with `about`.")
        return super().__new__(cls, name, bases, body, frozen=True, **config)


class Request(msgspec.Struct, metaclass=_Declared):
    """The options of one question. Make one with `read`, which checks them."""

    _about: ClassVar[dict[str, About]]

    def check(self) -> None:
        """Raise a `UsageError` if the options do not go together."""

    @classmethod
    def read(cls, given: Mapping[str, object], *, strict: bool = False) -> Self:
        """The checked request. None stands for an option that is not given."""
        fields = fields_of(cls)
        if unknown := given.keys() - fields.keys():
            raise _unknown_option(min(unknown), fields)
        values = {
            name: fields[name].read(value, strict=strict)
            for name, value in given.items()
            if value is not None
        }
        for name, field in fields.items():
            if field.is_required and name not in values:
                raise OptionError("Give " + option(name) + ".", parameter=name)
        request = cls(**values)
        request.check()
        return request

    @classmethod
    def template(cls, options: Mapping[str, object]) -> Self:
        """The options that all of a batch share, checked, with empty text for what each adds."""
        blanks = {name: "" for name, field in fields_of(cls).items() if field.is_required}
        return cls.read({**options, **blanks})

    @classmethod
    def read_each(
        cls, items: Iterable[object], options: Mapping[str, object]
    ) -> list[Self | SemdbError]:
        """Each item's fields with the shared options laid over them, or what is wrong with them.

        An item is a request, or anything with such attributes, as a row of `itertuples` has.
        """
        cls.template(options)
        fields, shared = fields_of(cls), {k: v for k, v in options.items() if v is not None}
        if own := [name for name in shared if fields[name].is_required]:
            raise OptionError(f"Each question has its own `{own[0]}`.", parameter=own[0])
        return [attempt(cls.read, {k: getattr(i, k, None) for k in fields} | shared) for i in items]


@cache
def fields_of(request_type: type[Request]) -> dict[str, Field]:
    fields = {}
    for field in msgspec.structs.fields(request_type):
        kind, about = field.type, request_type._about[field.name]
        if NoneType in get_args(kind):
            kind = reduce(or_, (part for part in get_args(kind) if part is not NoneType))
        checked_as: Any = {FilePath: str, Words: list[str]}.get(kind, kind)
        limited = Annotated[checked_as, msgspec.Meta(**about.limits)]
        fields[field.name] = Field(field.name, kind, about, field.default, limited)
    return fields


def _unknown_option(name: str, known: Iterable[str]) -> OptionError:
    near = difflib.get_close_matches(name, known)
    advice = did_you_mean(near) or f" The options are {', '.join(known)}."
    return OptionError(f"There is no option {name!r}.{advice}", parameter=name, suggestions=near)


def takes(
    request_type: Callable[Options, Asked],
) -> Callable[[Callable[[Owner, Asked], Answer]], Callable[Concatenate[Owner, Options], Answer]]:
    """Turns a method that answers a request into one whose parameters are the request's fields."""
    declared: Any = request_type
    names = declared.__struct_fields__

    def decorate(answer: Callable[[Owner, Asked], Answer]) -> Any:
        @wraps(answer)
        def method(self: Owner, /, *arguments: object, **options: object) -> Answer:
            if len(arguments) > len(names) or options.keys() & set(names[: len(arguments)]):
                raise OptionError(f"`{answer.__name__}` takes {', '.join(names)}, each once.")
            given = dict(zip(names, arguments, strict=False)) | options
            try:
                return answer(self, declared.read(given))
            except SemdbError as error:
                # A look-up knows which text failed, but not which argument held it.
                if error.parameter is None and isinstance(error.value, str):
                    held = (n for n, v in given.items() if isinstance(v, str) and v == error.value)
                    error.parameter = next(held, None)
                raise

        own, fields = inspect.signature(answer), inspect.signature(declared).parameters.values()
        vars(method)["__signature__"] = own.replace(parameters=[own.parameters["self"], *fields])
        return described_by(declared)(method)

    return decorate


def described_by(request_type: type[Request]) -> Callable[[Answer], Answer]:
    """Gives a method the request's docstring, with a line on each option."""

    def decorate(method: Answer) -> Answer:
        lines = (f"{n}: {request_type._about[n].help}" for n in request_type.__struct_fields__)
        method.__doc__ = "\n".join([inspect.cleandoc(request_type.__doc__ or ""), "", *lines])
        return method

    return decorate
