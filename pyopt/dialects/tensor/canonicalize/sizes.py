"""Sizes are traced to where they were given, and constant ones move into types."""

from pyopt.dialects import arith
from pyopt.dialects.shaped import (
    DestinationStyle,
    before_cast,
    constant_dim,
    dynamic_sizes,
    static_sizes,
    with_constants,
)
from pyopt.dialects.tensor import Cast, Dim, Empty, Extract, ExtractSlice, Generate, Reshape
from pyopt.dialects.tensor.sizes import WITH_DIMENSIONS
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.types import index
from pyopt.rewrite import (
    Decline,
    Folded,
    PatternSet,
    Replacement,
    Revised,
    Rewriter,
    fold,
    producer,
)

patterns = PatternSet()

_LONG_CHAIN = 32  # updates in a row. Following them back from each `dim` op would be quadratic.


@fold
def size_given_to_producer(op: Dim) -> Folded:
    source = op.source.owner
    if (dim := constant_dim(op)) is None or not isinstance(source, Generate | ExtractSlice):
        return None
    sizes = source.sizes
    size = sizes[dim] if len(sizes) == op.source.ranked_type.rank else None
    return None if isinstance(size, int) else size


@fold
def size_before_forgetful_cast(op: Dim) -> Folded:
    if constant_dim(op) is None or (source := before_cast(op.source)) is op.source:
        return None
    return Revised(source=source)


@patterns.add
def size_before_cast(op: Dim, rewriter: Rewriter) -> Replacement:
    """dim(cast(%x), %i) -> dim(%x, %i)"""
    source = producer(op.source, Cast).source
    if not WITH_DIMENSIONS.accepts(source.type):
        raise Decline("the source of the cast has no dimensions")
    return Dim.create(source, op.index)


@patterns.add
def size_of_destination(op: Dim, rewriter: Rewriter) -> None:
    """dim(op outs(%init), %i) -> dim(%init, %i)"""
    producer(op.source, DestinationStyle)
    chain: set[Value] = set()
    first = op.source
    while (update := first.defined_by(DestinationStyle)) and first not in chain:
        chain.add(first)
        first = update.tied_init(first)
    if first in chain:
        raise Decline("the updates form a cycle")
    queries = _dims_of_updates(first) if len(chain) > _LONG_CHAIN else [op]
    for each in queries:
        rewriter.update(each, source=first)


def _dims_of_updates(first: Value) -> list[Dim]:
    """The `dim` ops on all later versions of a tensor. Rewriting them at once takes linear time."""
    versions = [first]
    for version in versions:
        for user, position in version.use_set:
            if (
                isinstance(user, DestinationStyle)
                and user.results
                and position in user.init_positions
            ):
                versions.append(user.tied_result(position))
    return [user for each in versions[1:] for user in each.users if isinstance(user, Dim)]


@patterns.add
def size_of_reshape(op: Dim, rewriter: Rewriter) -> Replacement:
    """dim(reshape %x(%shape), %i) -> extract %shape[%i]"""
    size = rewriter.emit(Extract.create(producer(op.source, Reshape).shape, [op.index]))
    return size if size.type is index else arith.IndexCast.create(size, index)


@patterns.add
def size_of_empty(op: Dim, rewriter: Rewriter) -> Replacement:
    """dim(empty(%n), 0) -> %n"""
    empty = producer(op.source, Empty)
    if (dim := constant_dim(op)) is None:
        raise Decline("the dimension is not a constant below the rank")
    return rewriter.as_value(empty.sizes[dim])


@patterns.add
def constant_sizes_into_type(op: Empty | Generate, rewriter: Rewriter) -> Replacement:
    """empty(%c4) : ? -> cast(empty() : 4), and likewise for generate"""
    sizes = with_constants(op.sizes)
    if sizes == op.sizes:
        raise Decline("no size is a constant value")
    refined = op.result.ranked_type.with_shape(static_sizes(sizes))
    regions = [region.take_blocks() for region in op.regions]
    new = rewriter.emit(type(op)(dynamic_sizes(sizes), [refined], None, regions))
    return Cast.create(new, op.result.type)


@patterns.add
def cast_into_empty(op: Cast, rewriter: Rewriter) -> Replacement:
    """cast(empty(%n) : ? to 4) -> empty() : 4"""
    empty = producer(op.source, Empty)
    if not op.only_refines:
        raise Decline("the cast forgets a size")
    pairs = zip(empty.sizes, op.result.ranked_type.shape, strict=True)
    sizes = dynamic_sizes(size for size, static in pairs if static == DYNAMIC)
    return Empty(sizes, [op.result.type])
