"""Compiling hot loops. Apart from `compute`, since importing numba takes longer than many jobs do."""

from functools import partial
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

kernel = partial(numba.njit, cache=True, nogil=True, error_model="numpy")


@intrinsic
def prefetch(typing_context: Any, array: Any, index: Any) -> Any:
    """In a kernel, `prefetch(array, index)` starts loading that element into the cache. Any index is safe."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        types = [address.type, *[cgutils.int32_t] * 3]
        function = builder.module.declare_intrinsic("llvm.prefetch", types[:1], ir.FunctionType(ir.VoidType(), types))
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # for reading, into every level, as data

    return numba.void(array, numba.int64), generate
