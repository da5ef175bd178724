"""The solver's compiled loops.

numba does not vectorise a gather of rows by itself, so a row of a block is one generic LLVM
vector, which LLVM splits into whatever registers the processor has. The intrinsics share this
file with the loops because numba renews a cached kernel only when the kernel's own file changes.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Self, cast

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.extending import models, register_model
from scipy import sparse

from clew.analytics.arrays import Array
from clew.compiled import kernel

LANES = 32
CACHE_LINE = 64
#: How many edges ahead a sweep asks for the row that it will read.
LOOK_AHEAD = 64
CHANGE, PEAK, MASS, AT_DEAD_ENDS = range(4)

# numba's hints describe an intrinsic's definition, not its calls.
intrinsic = cast(Callable[[Any], Callable[..., Any]], extending.intrinsic)


class KernelMatrix(NamedTuple):
    """CSR arrays in the kernels' types, and the order in which to fill the inner rows."""

    starts: Array
    columns: Array
    weights: Array
    inner: Array

    @classmethod
    def of(cls, matrix: sparse.csr_array, inner: Array) -> Self:
        # Unsigned indices spare the kernels numba's test for negative ones.
        starts, columns = matrix.indptr.astype(np.uint64), matrix.indices.astype(np.uint32)
        return cls(starts, columns, matrix.data, np.ascontiguousarray(inner))


class Lanes(types.Type):
    """One float for each of a block's right-hand sides."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        vector = ir.VectorType(element, LANES)
        super().__init__(manager, lanes, vector)  # type: ignore[no-untyped-call]


def _convert(context: Any, builder: Any, value: Any, given: Any, wanted: Lanes) -> Any:
    """Turn a number, or lanes of either precision, into the wanted lanes."""
    vector = context.get_value_type(wanted)
    if given == wanted:
        return value
    if isinstance(given, Lanes):
        wider = wanted.dtype.bitwidth > given.dtype.bitwidth
        return (builder.fpext if wider else builder.fptrunc)(value, vector)
    number = context.cast(builder, value, given, wanted.dtype)
    first = builder.insert_element(vector(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Where a row of a C-contiguous block starts. The block and the row are the first arguments."""
    block, row = signature.args[:2]
    data = context.make_array(block)(context, builder, values[0]).data
    rows = builder.bitcast(data, context.get_value_type(Lanes(block.dtype)).as_pointer())
    return builder.gep(rows, [context.cast(builder, values[1], row, types.intp)])


@intrinsic
def load(_: Any, block: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=4)

    return Lanes(block.dtype)(block, row), emit


@intrinsic
def store(_: Any, block: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        value = _convert(context, builder, values[2], lanes, Lanes(block.dtype))
        builder.store(value, _address(context, builder, signature, values), align=4)

    return types.void(block, row, lanes), emit


@intrinsic
def prefetch(_: Any, block: Any, row: Any) -> Any:
    """Ask for a row to be brought into the cache."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer], shape)
        start = builder.bitcast(_address(context, builder, signature, values), pointer)
        to_read, keep_close, as_data = number(0), number(3), number(1)
        for offset in range(0, LANES * block.dtype.bitwidth // 8, CACHE_LINE):
            builder.call(hint, [builder.gep(start, [number(offset)]), to_read, keep_close, as_data])

    return types.void(block, row), emit


@intrinsic
def zeros(_: Any, block: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.get_value_type(signature.return_type)(None)

    return Lanes(block.dtype)(block), emit


@intrinsic
def add(_: Any, total: Any, factor: Any, lanes: Any) -> Any:
    """total + factor * lanes, in the precision of `total`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left = _convert(context, builder, values[1], factor, total)
        right = _convert(context, builder, values[2], lanes, total)
        product = builder.fmul(left, right, flags=["contract"])
        return builder.fadd(values[0], product, flags=["contract"])

    return total(total, factor, lanes), emit


@intrinsic
def larger(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *values), *values)

    return left(left, left), emit


@kernel
def sweep(
    matrix: KernelMatrix,
    dead: Array,
    damping: float,
    source_rows: Array,
    source: Array,
    source_scale: Array,
    block: Array,
    totals: Array,
) -> None:
    """One Gauss-Seidel sweep of block = damping * matrix @ block + source_scale * source.

    The `inner` rows, which stand between the factors of a product, are filled first and are not
    damped. `source_rows` gives each vertex its row of `source`, or -1. `totals` receives, for each
    lane, the sum and the peak of the changes, the sum of the values, and that sum over dead ends.
    """
    starts, columns, weights, inner = matrix
    ahead, last = np.uint64(LOOK_AHEAD), np.uint64(len(columns) - 1)
    for row in inner:
        arriving = zeros(block)
        for edge in range(starts[row], starts[row + 1]):
            prefetch(block, columns[min(edge + ahead, last)])
            arriving = add(arriving, weights[edge], load(block, columns[edge]))
        store(block, row, arriving)

    change = mass = at_dead_ends = zeros(totals)
    peak = zeros(block)
    for vertex in range(len(dead)):
        arriving = zeros(block)
        for edge in range(starts[vertex], starts[vertex + 1]):
            prefetch(block, columns[min(edge + ahead, last)])
            arriving = add(arriving, weights[edge], load(block, columns[edge]))
        new = add(zeros(block), damping, arriving)
        if source_rows[vertex] >= 0:
            new = add(new, load(source_scale, 0), load(source, source_rows[vertex]))
        old = load(block, vertex)
        store(block, vertex, new)
        step = larger(add(new, -1.0, old), add(old, -1.0, new))
        peak = larger(peak, step)
        change = add(change, 1.0, step)
        mass = add(mass, 1.0, new)
        if dead[vertex]:
            at_dead_ends = add(at_dead_ends, 1.0, new)
    store(totals, CHANGE, change)
    store(totals, PEAK, peak)
    store(totals, MASS, mass)
    store(totals, AT_DEAD_ENDS, at_dead_ends)


@kernel
def forward_push(
    matrix: KernelMatrix,
    seeds: Array,
    shares: Array,
    damping: float,
    threshold: float,
    scores: Array,
    waiting: Array,
) -> None:
    """Pass on each vertex's `waiting` mass while it exceeds `threshold` per edge.

    `scores` and `waiting` start as zeros. The queue is a ring buffer with room for every vertex.
    """
    starts, columns, weights, _ = matrix
    queued, queue = np.zeros(len(scores), np.bool_), np.empty(len(scores), np.uint32)
    head = length = 0
    returning = 1.0
    while returning > threshold:
        for index, seed in enumerate(seeds):
            waiting[seed] += returning * shares[index]
            queued[seed] = True
            queue[(head + length) % len(queue)] = seed
            length += 1
        returning = 0.0
        while length:
            vertex = queue[head]
            head, length = (head + 1) % len(queue), length - 1
            moving = damping * waiting[vertex]
            scores[vertex] += waiting[vertex] - moving
            waiting[vertex], queued[vertex] = 0.0, False
            if starts[vertex] == starts[vertex + 1]:
                returning += moving
            for edge in range(starts[vertex], starts[vertex + 1]):
                target = columns[edge]
                waiting[target] += moving * weights[edge]
                degree = starts[target + 1] - starts[target]
                if not queued[target] and waiting[target] > threshold * (degree or np.uint64(1)):
                    queued[target] = True
                    queue[(head + length) % len(queue)] = target
                    length += 1
