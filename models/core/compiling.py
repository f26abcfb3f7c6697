"""Numba's decorators, with the types of the functions kept. Import this late: Numba is slow."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numba import from_dtype, njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from tourwright.models.core.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """For a function that compiled code calls."""
    return cast(Function, njit(function, nogil=True))


@dataclass(frozen=True)
class Kernel:
    """A compiled function that can be kept on disk."""

    dispatcher: Any
    cache: KernelCache

    @property
    def signature(self) -> tuple[Any, ...]:
        hints = get_type_hints(self.dispatcher.py_func, include_extras=True)
        return tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")

    def compile(self) -> None:
        self.dispatcher.compile(self.signature)


def _numba_type(hint: Any) -> Any:
    numba: Any = types  # it has no annotations
    if get_origin(hint) is Annotated:
        _, element, axes = get_args(hint)
        return numba.Array(_numba_type(element), axes, "C")
    if get_origin(hint) is tuple:
        return numba.BaseTuple.from_types([_numba_type(part) for part in get_args(hint)])
    if hasattr(hint, "_fields"):
        fields = get_type_hints(hint, include_extras=True).values()
        return numba.BaseTuple.from_types([_numba_type(field) for field in fields], hint)
    return from_dtype(np.dtype(hint))


_kernels = defaultdict[str, list[Kernel]](list)  # by module


def compiled_once(function: Function) -> Function:
    """For a function that Python calls. Its machine code is kept on disk for the next run.

    Other threads run while it does. Its arrays are annotated from `kernel_types`, so that it can be
    compiled before it is called: give its module to `Engine.compile`.
    """
    dispatcher: Any = compiled(function)
    with suppress(RuntimeError):  # no folder may be written to
        dispatcher._cache = cache = KernelCache(function)
        _kernels[function.__module__].append(Kernel(dispatcher, cache))
    return cast(Function, dispatcher)


def uncached_kernels(module: ModuleType) -> list[Kernel]:
    """Those that this process has not loaded, and that the disk lacks."""
    return [
        kernel
        for kernel in _kernels[module.__name__]
        if not kernel.dispatcher.signatures
        and not kernel.cache.read(kernel.signature, kernel.dispatcher.targetctx)
    ]


def _count_ones(context: Any, word: Any) -> Any:
    """The processor's own count of bits, which Numba does not offer."""
    return types.int64(word), lambda context, builder, signature, values: builder.ctpop(values[0])


ones = cast(Callable[[Any], int], intrinsic(_count_ones))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    pointer_to: Any = cgutils.get_item_pointer
    return pointer_to(context, builder, signature.args[0], array, values[1:3])


def _exchange(context: Any, table: Any, row: Any, column: Any, word: Any) -> Any:
    """Write a word and return the one before, in a step that no other thread can come into."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values)
        return builder.atomic_rmw("xchg", address, values[3], "acquire")

    return word(table, types.intp, types.intp, word), code


def _release(context: Any, table: Any, row: Any, column: Any, word: Any) -> Any:
    """Write a word. A thread that reads it also sees all that this one wrote before."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store_atomic(values[3], _address(context, builder, signature, values), "release", 8)

    return types.void(table, types.intp, types.intp, word), code


exchange = cast(Callable[[Any, int, int, Any], Any], intrinsic(_exchange))
release = cast(Callable[[Any, int, int, Any], None], intrinsic(_release))
