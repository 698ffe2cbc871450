"""A *block* is 32 rows of 64 cells as one value, which the compiler keeps in vector registers.

`&`, `|`, `^`, `<<` and `>>` work on every row at once, with another block or with one word.
A block that is read from an array of 32-bit words has rows of 32 cells, and is half the work.
"""

# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

import math
import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic as _intrinsic
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import DTypeLike, NDArray

from lifedial.engines.compiling import inlined

Block = Any
Words = NDArray[np.uint64]

ROWS = 32

# Each of these is called without its first argument, and gives what its `build` makes.
intrinsic: Any = _intrinsic

_CACHE_LINE = 64
_WORD = ir.IntType(64)
_PLACES = ir.VectorType(ir.IntType(32), ROWS)
_INSTRUCTIONS = {
    operator.and_: "and_",
    operator.or_: "or_",
    operator.xor: "xor",
    operator.lshift: "shl",
    operator.rshift: "lshr",
}


class _BlockType(types.Type):
    def __init__(self, columns: int) -> None:
        super().__init__(f"Block{columns}")
        self.columns = columns


register_model(_BlockType)(
    lambda manager, kind: models.PrimitiveModel(
        manager, kind, ir.VectorType(ir.IntType(kind.columns), ROWS)
    )
)


def _teach(operation: Callable[..., object], instruction: str) -> None:
    @type_callable(operation)
    def typed(context: Any) -> Any:
        return lambda block, other: block if isinstance(block, _BlockType) else None

    @lower_builtin(operation, _BlockType, _BlockType)
    @lower_builtin(operation, _BlockType, types.Integer)
    def lowered(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block, other = values
        if other.type != block.type:
            word = builder.trunc(other, block.type.element)
            first = builder.insert_element(block.type(None), word, _WORD(0))
            other = builder.shuffle_vector(first, first, _PLACES([0] * ROWS))
        return getattr(builder, instruction)(block, other)


for _operation, _instruction in _INSTRUCTIONS.items():
    _teach(_operation, _instruction)


def zeros(*shape: int, word: DTypeLike = np.uint64) -> NDArray[Any]:
    """Room for blocks. It starts on a cache line, so that no vector in it straddles two."""
    size = ROWS * math.prod(shape)
    spare = np.zeros(size + _CACHE_LINE, word)
    return spare[-spare.ctypes.data % _CACHE_LINE // spare.itemsize :][:size].reshape(*shape, ROWS)


@intrinsic
def align_stack(typing: Any) -> Any:
    """Of the function that calls it. Or else the registers that it spills straddle cache lines."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.function.attributes.add("noinline")
        builder.function.attributes.alignstack = _CACHE_LINE

    return types.void(), build


@intrinsic
def block_at(typing: Any, words: Any, index: Any) -> Any:
    """Of those that lie one after another in a contiguous array."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, words, *values), align=8)

    return _BlockType(words.dtype.bitwidth)(words, types.intp), build


@intrinsic
def put_block(typing: Any, words: Any, index: Any, block: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, words, *values[:2]), align=8)

    return types.void(words, types.intp, block), build


@intrinsic(prefer_literal=True)
def window(typing: Any, upper: Any, lower: Any, first: Any) -> Any:
    """Of one block laid over another, the block that starts at a constant row."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        rows = [first.literal_value + row for row in range(ROWS)]
        return builder.shuffle_vector(*values[:2], _PLACES(rows))

    return upper(upper, lower, first), build


def shuffler(words: Sequence[int]) -> Any:
    """A function that makes a block from these words of two. The second's are from 32 on."""

    def shuffled(typing: Any, one: Any, other: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.shuffle_vector(*values, _PLACES(list(words)))

        return one(one, other), build

    return intrinsic(shuffled)


@intrinsic
def bytes_in_use(typing: Any, block: Any) -> Any:
    """A bit for each of the first 32 bytes: set unless it is 0, and so is every 32nd after it."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        every = builder.bitcast(values[0], ir.VectorType(ir.IntType(8), 4 * block.columns))
        starts = range(0, every.type.count, 32)
        runs = [
            builder.shuffle_vector(every, every, _PLACES([*range(at, at + 32)])) for at in starts
        ]
        return _flags(builder, reduce(builder.or_, runs))

    return types.int64(block), build


@intrinsic
def words_in_use(typing: Any, block: Any) -> Any:
    """A bit for each word that is not 0."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _flags(builder, *values)

    return types.int64(block), build


@intrinsic
def columns_in(typing: Any, block: Any) -> Any:
    """All its words, ORed together."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _call(builder, "llvm.vector.reduce.or", _WORD, *values)

    return types.int64(_BlockType(64)), build


@intrinsic
def ones_in(typing: Any, block: Any) -> Any:
    """How many bits are set."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = builder.bitcast(values[0], ir.VectorType(_WORD, ROWS * block.columns // 64))
        by_word = _call(builder, "llvm.ctpop", words.type, words)
        return _call(builder, "llvm.vector.reduce.add", _WORD, by_word)

    return types.int64(block), build


@intrinsic
def add_blocks(typing: Any, three: Any) -> Any:
    """A full adder for each cell. AVX-512 does it in two steps, which LLVM fails to find."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first, second, third = blocks = cgutils.unpack_tuple(builder, *values)
        if "+avx512f" in context.codegen().magic_tuple()[2].split(","):
            both = [_by_table(builder, table, blocks) for table in (0b10010110, 0b11101000)]
        else:
            odd = builder.xor(first, second)
            carries = builder.or_(builder.and_(first, second), builder.and_(odd, third))
            both = [builder.xor(odd, third), carries]
        return context.make_tuple(builder, signature.return_type, both)

    return types.UniTuple(three.dtype, 2)(three), build


@inlined
def above(block: Block, beyond: Block) -> Block:
    """In each row, the one above it. The first has the last of `beyond`."""
    return window(beyond, block, 31)


@inlined
def below(block: Block, beyond: Block) -> Block:
    return window(block, beyond, 1)


@inlined
def rotated(block: Block, columns: int) -> Block:
    return block << (columns & 63) | block >> (-columns & 63)


@inlined
def without(block: Block, other: Block) -> Block:
    return block & (other ^ -1)


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    vector = ir.VectorType(ir.IntType(kind.dtype.bitwidth), ROWS)
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [index])


def _flags(builder: Any, vector: Any) -> Any:
    flags = builder.icmp_unsigned("!=", vector, vector.type(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(ROWS)), _WORD)


def _call(builder: Any, name: str, result: Any, block: Any) -> Any:
    kind, name = ir.FunctionType(result, [block.type]), f"{name}.v{block.type.count}i64"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [block])


def _by_table(builder: Any, table: int, blocks: Any) -> Any:
    """Each bit is looked up in `table` by those of three blocks of 32 columns."""
    half = ir.VectorType(_PLACES.element, ROWS // 2)
    kind = ir.FunctionType(half, [half, half, half, half.element])
    gate = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.avx512.pternlog.d.512")
    halves = []
    for first in (0, half.count):
        rows = half([*range(first, first + half.count)])
        parts = [builder.shuffle_vector(block, block, rows) for block in blocks]
        halves.append(builder.call(gate, [*parts, half.element(table)]))
    return builder.shuffle_vector(*halves, _PLACES([*range(ROWS)]))
