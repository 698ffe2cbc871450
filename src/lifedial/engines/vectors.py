"""A block of words as one value, which the compiler keeps in vector registers.

The atlas's engine leaves its rows in memory and reads them back a word out of step, which stalls
the processor. Here they stay in registers from one generation to the next. `&`, `|`, `^`, `<<` and
`>>` work on every word at once, with another block or with one word.
"""

# mypy: disable-error-code="import-untyped, no-untyped-call, untyped-decorator"

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic as _intrinsic
from numba.extending import lower_builtin, models, register_model, type_callable

from lifedial.engines.square import ROWS

Block = Any

# Each of these is called without its first argument, and gives what its `build` makes.
intrinsic: Any = _intrinsic

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, ROWS)
_INSTRUCTIONS = {
    operator.and_: "and_",
    operator.or_: "or_",
    operator.xor: "xor",
    operator.lshift: "shl",
    operator.rshift: "lshr",
}


class _BlockType(types.Type):
    pass


_BLOCK = _BlockType("Block")
register_model(_BlockType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _teach(operation: Callable[..., object], instruction: str) -> None:
    @type_callable(operation)
    def typed(context: Any) -> Any:
        return lambda block, other: _BLOCK if block == _BLOCK else None

    @lower_builtin(operation, _BlockType, _BlockType)
    @lower_builtin(operation, _BlockType, types.Integer)
    def lowered(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block, other = values
        if other.type != _VECTOR:
            first = builder.insert_element(_VECTOR(None), other, _WORD(0))
            other = _shuffled(builder, first, [0] * ROWS)
        return getattr(builder, instruction)(block, other)


for _operation, _instruction in _INSTRUCTIONS.items():
    _teach(_operation, _instruction)


@intrinsic
def block_at(typing: Any, words: Any, index: Any) -> Any:
    """`words[index]`, from an array with ROWS columns."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, words, *values), align=8)

    return _BLOCK(words, types.intp), build


@intrinsic
def put_block(typing: Any, words: Any, index: Any, block: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, words, *values[:2]), align=8)

    return types.void(words, types.intp, _BLOCK), build


@intrinsic(prefer_literal=True)
def lowered_by(typing: Any, block: Any, rows: Any) -> Any:
    """Each word moved on by a constant number of rows, with zeros coming in."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sources = [row - rows.literal_value for row in range(ROWS)]
        return _shuffled(builder, values[0], [row if 0 <= row < ROWS else ROWS for row in sources])

    return _BLOCK(_BLOCK, rows), build


@intrinsic
def columns_in(typing: Any, block: Any) -> Any:
    """All its words, ORed together."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _call(builder, "llvm.vector.reduce.or", _WORD, *values)

    return types.int64(_BLOCK), build


@intrinsic
def ones_in(typing: Any, block: Any) -> Any:
    """How many bits are set."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        by_row = _call(builder, "llvm.ctpop", _VECTOR, *values)
        return _call(builder, "llvm.vector.reduce.add", _WORD, by_row)

    return types.int64(_BLOCK), build


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [index])


def _shuffled(builder: Any, block: Any, sources: list[int]) -> Any:
    """Row ROWS is one of zeros."""
    return builder.shuffle_vector(
        block, _VECTOR(None), ir.VectorType(ir.IntType(32), ROWS)(sources)
    )


def _call(builder: Any, name: str, result: Any, block: Any) -> Any:
    kind = ir.FunctionType(result, [_VECTOR])
    return builder.call(
        cgutils.get_or_insert_function(builder.module, kind, f"{name}.v{ROWS}i64"), [block]
    )
