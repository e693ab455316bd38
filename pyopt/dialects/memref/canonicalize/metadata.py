"""Questions about a memref that its type or its producer can answer."""

from pyopt.dialects import arith
from pyopt.dialects.memref import (
    Allocation,
    AssumeAlignment,
    Dim,
    ExtractStridedMetadata,
    Load,
    Reshape,
    SubView,
    View,
    memref_type,
)
from pyopt.dialects.memref.metadata import known_metadata
from pyopt.dialects.shaped import constant_dim, mixed_sizes, ranked_source
from pyopt.ir import Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.dominance import Dominance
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


@fold
def dim_of_producer(op: Dim) -> Folded:
    """The size that the producer was given; or else that of a cast's source."""
    if (dim := constant_dim(op)) is None:
        return None
    match op.source.owner:
        case Allocation(dynamic_sizes=sizes) | View(dynamic_sizes=sizes):
            size = mixed_sizes(op.source, sizes)[dim]
        case SubView(kept_sizes=kept):
            size = kept[dim]
        case _ if source := ranked_source(op.source):
            return Revised(source=source)
        case _:
            return None
    return size if isinstance(size, Value) else IntegerAttr.of(size)


@patterns.add
def dim_of_reshape(op: Dim, rewriter: Rewriter) -> Replacement:
    """dim (reshape %m(%shape)), %i -> load %shape[%i], before anything can overwrite that."""
    reshape = producer(op.source, Reshape)
    if not Dominance().is_available(op.index, reshape):
        raise Decline("the index is computed after the reshape")
    after = rewriter.after(reshape)
    size = after.emit(Load.create(reshape.shape, [op.index]))
    return size if size.type is index else after.emit(arith.IndexCast([size], [index]))


@fold
def assume_alignment_twice(op: AssumeAlignment) -> Folded:
    earlier = op.source.defined_by(AssumeAlignment)
    return op.source if earlier and earlier.alignment == op.alignment else None


@patterns.add
def extract_known_metadata(op: ExtractStridedMetadata, rewriter: Rewriter) -> None:
    """The numbers that the source's type has become constants. Then a cast has nothing to add."""
    numbers = op.results[1:]
    pairs = zip(numbers, known_metadata(memref_type(op.source), numbers), strict=True)
    known = [(result, item) for result, item in pairs if isinstance(item, int) and result.is_used]
    source = ranked_source(op.source)
    if not known and source is None:
        raise Decline("the source's type gives none of the numbers that are used")
    for result, number in known:
        rewriter.replace_uses(result, rewriter.constant(number))
    if source:
        op.source = source
    rewriter.modified(op)
