"""Sixteen float32 lanes as one numba value, with `+`, `-`, `*` and `/`.

numba cannot vectorise a running sum or a search, and its loops are slow on rows as short as a
model's topics. These are plain LLVM vectors, which it maps to whatever the processor has. No
operation is reordered or fused, so every processor gives the same bits.

numba's cache watches only a kernel's own file: after editing this one, clear `__pycache__`.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16

_MOST_UNROLLED = 8
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTEGERS = ir.VectorType(ir.IntType(32), LANES)

# numba's annotations keep the typing context, which callers do not pass, as a parameter.
_intrinsic: Callable[..., Any] = intrinsic


def padded_zeros(rows: int, columns: int, dtype: type = np.float32) -> np.ndarray:
    """A matrix of 4-byte numbers whose rows are whole vectors, each on one cache line."""
    width = -(-columns // LANES) * LANES
    memory: np.ndarray = np.zeros(rows * width + LANES, dtype)
    start = -(memory.ctypes.data // 4) % LANES
    return memory[start : start + rows * width].reshape(rows, width)


def padded(matrix: np.ndarray) -> np.ndarray:
    """A float32 copy of a matrix, or of a vector as one row, laid out like `padded_zeros`."""
    matrix = np.atleast_2d(matrix)
    copy = padded_zeros(*matrix.shape)
    copy[:, : matrix.shape[1]] = matrix
    return copy


def vectors_in_row(matrix: np.ndarray) -> tuple[int, ...] | np.ndarray:
    """Something with an item per vector of a row, for a kernel to take the `len` of.

    A tuple's length is part of its type, so numba compiles a kernel for that width, with its loops
    unrolled. That doubles the speed on short rows and is not worth a compilation on long ones.
    """
    n_vectors = matrix.shape[1] // LANES
    return (0,) * n_vectors if n_vectors <= _MOST_UNROLLED else np.zeros(n_vectors)


class _Vector(types.Type):
    def __init__(self) -> None:
        super().__init__("Vector")


_VECTOR = _Vector()
register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _define(operation: Callable[..., Any], instruction: str) -> None:
    type_callable(operation)(lambda _: lambda a, b: _VECTOR if a == b == _VECTOR else None)
    lower_builtin(operation, _Vector, _Vector)(
        lambda context, builder, signature, args: getattr(builder, instruction)(*args)
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Of the vector that starts at `matrix[row, column]`, the first three arguments."""
    kind = signature.args[0]
    matrix = context.make_array(kind)(context, builder, args[0])
    index = [context.cast(builder, args[i], signature.args[i], types.intp) for i in (1, 2)]
    first = cgutils.get_item_pointer(context, builder, kind, matrix, index)
    lanes = _FLOATS if kind.dtype == types.float32 else _INTEGERS
    return builder.bitcast(first, lanes.as_pointer())


def _shuffled(builder: Any, vector: Any, lanes: Any) -> Any:
    """The given lanes of a vector. Lane `LANES` is zero."""
    return builder.shuffle_vector(vector, _FLOATS(None), _INTEGERS(list(lanes)))


@_intrinsic
def load(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """`matrix[row, column : column + LANES]`, from float32 or int32."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = builder.load(_address(context, builder, signature, args), align=4)
        return lanes if matrix.dtype == types.float32 else builder.sitofp(lanes, _FLOATS)

    return _VECTOR(matrix, row, column), emit


@_intrinsic
def store(_: Any, matrix: Any, row: Any, column: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], _address(context, builder, signature, args), align=4)

    return types.void(matrix, row, column, vector), emit


@_intrinsic
def prefetch(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Start bringing into the cache a vector that will be read and written soon."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, args), cgutils.voidptr_t)
        arguments = [address, *map(ir.IntType(32), (1, 3, 1))]  # To write, kept near, data.
        kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, arguments)

    return types.void(matrix, row, column), emit


@_intrinsic
def filled(_: Any, number: Any) -> Any:
    """A number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_FLOATS(None), args[0], ir.IntType(32)(0))
        return _shuffled(builder, first, [0] * LANES)

    return _VECTOR(types.float32), emit


@_intrinsic
def sums(_: Any, vector: Any) -> Any:
    """In each lane the sum of the lanes before it, and the sum of all as a number."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def shifted(lanes: Any, by: int) -> Any:
            return _shuffled(builder, lanes, [LANES] * by + list(range(LANES - by)))

        running = args[0]
        for by in (1, 2, 4, 8):
            running = builder.fadd(running, shifted(running, by))
        total = builder.extract_element(running, ir.IntType(32)(LANES - 1))
        return context.make_tuple(builder, signature.return_type, (shifted(running, 1), total))

    return types.Tuple((_VECTOR, types.float32))(vector), emit


@_intrinsic
def count_at_most(_: Any, vector: Any, limits: Any) -> Any:
    """How many lanes are at most their limit."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("<=", *args), ir.IntType(LANES))
        return builder.ctpop(builder.zext(bits, ir.IntType(64)))

    return types.uint64(vector, limits), emit
