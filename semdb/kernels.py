"""Compiling inner loops with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit`. The machine code is kept for the next run, if any folder can take it."""

    def compiled(function: Function) -> Function:
        try:
            return cast(Function, numba.njit(cache=True, **options)(function))
        except RuntimeError:  # numba has found no writable folder
            return cast(Function, numba.njit(**options)(function))

    return compiled
