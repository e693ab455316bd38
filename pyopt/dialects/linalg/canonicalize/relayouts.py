"""Packing and unpacking."""

from pyopt.dialects import linalg, shaped, tensor
from pyopt.dialects.shaped import cast_to, splat_element
from pyopt.dialects.shaped.guards import require_valid
from pyopt.ir import DYNAMIC
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import RankedType
from pyopt.ir.values import as_mixed
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Rewriter, fold, producer

patterns = PatternSet()


@fold
def relayout_of_splat(op: linalg.Relayout) -> Folded:
    """pack (constant dense<1.0>) -> constant dense<1.0>, unless the padding may differ"""
    element, type = splat_element(op.source), op.result.ranked_type
    if element is None or (op.padding_value and op.padding_value.constant is not element):
        return None
    fits = type.is_static and type.element is op.source.ranked_type.element
    return DenseElementsAttr.splat(type, element) if fits else None


@patterns.add(benefit=2)
def relayout_of_casts(op: linalg.Relayout, rewriter: Rewriter) -> Replacement:
    """pack (cast %a) into (cast %b) -> cast (pack %a into %b), with the tiles that become static"""
    source, dest = shaped.before_cast(op.source), shaped.before_cast(op.dest)
    if (source, dest) == (op.source, op.dest):
        raise Decline("no operand comes from a cast that only forgets sizes")
    packed = (dest if isinstance(op, linalg.Pack) else source).ranked_type
    inner_sizes = packed.shape[op.unpacked_type.rank :]
    pairs = zip(op.tiles, inner_sizes, strict=True)
    tiles = [tile if size == DYNAMIC else size for tile, size in pairs]
    refined = op.with_fields(source=source, dest=dest, tiles=tiles, result=dest.type)
    require_valid(refined)
    return cast_to(rewriter, rewriter.emit(refined), op.result.type)


@patterns.add
def undo_relayout(op: linalg.Relayout, rewriter: Rewriter) -> Replacement:
    """pack (unpack %a) -> %a, and unpack (pack %a) -> %a"""
    inner = producer(op.source, linalg.Relayout)
    if type(inner) is type(op) or inner.source.type is not op.result.type:
        raise Decline("the op does not return to the earlier type")
    if op.padding_value or inner.padding_value:
        raise Decline("the pack may add padding")
    if _tiling(op) != _tiling(inner):
        raise Decline("the two ops tile differently")
    return inner.source


def _tiling(op: linalg.Relayout) -> tuple[object, ...]:
    return op.inner_dims_pos, list(op.outer_order), list(map(as_mixed, op.tiles))


@patterns.add
def drop_unused_padding(op: linalg.Pack, rewriter: Rewriter) -> None:
    """pack %a padding_value(%v) -> pack %a, where the tiles divide the sizes"""
    if not op.padding_value:
        raise Decline("there is no padding value")
    tiled = [op.unpacked_type.shape[position] for position in op.inner_dims_pos]
    if DYNAMIC in (*tiled, *shaped.static_sizes(op.tiles)) or op.is_known_to_pad:
        raise Decline("a tile may be only partly filled")
    rewriter.update(op, padding_value=None)


@patterns.add
def infer_pack_sizes(op: linalg.Pack, rewriter: Rewriter) -> None:
    """pack %a : tensor<?x8xf32> -> tensor<4x2x4xf32> -> pack (cast %a to tensor<4x8xf32>)"""
    packed, unpacked = _inferred_types(op)
    original = op.result.type
    source, dest = cast_to(rewriter, op.source, unpacked), cast_to(rewriter, op.dest, packed)
    op.result.type = packed
    rewriter.update(op, source=source, dest=dest)
    if packed is not original:
        cast = rewriter.after(op).insert(tensor.Cast.create(op.result, original))
        rewriter.replace_uses(op.result, cast.result, unless_in=cast)


def _inferred_types(op: linalg.Relayout) -> tuple[RankedType, RankedType]:
    """The packed and the unpacked type, once each knows the other's untiled sizes."""
    packed, unpacked = list(op.packed_type.shape), list(op.unpacked_type.shape)
    for outer, dim in enumerate(op.outer_order):
        if dim not in op.inner_dims_pos and DYNAMIC in (packed[outer], unpacked[dim]):
            packed[outer] = unpacked[dim] = max(packed[outer], unpacked[dim])
    types = op.packed_type.with_shape(packed), op.unpacked_type.with_shape(unpacked)
    if types == (op.packed_type, op.unpacked_type):
        raise Decline("neither operand knows a size that the other lacks")
    return types


def _leave_pair_alone(op: linalg.UnPack) -> None:
    """Upstream rewrites an unpack of a pack only by cancelling the two."""
    if op.source.defined_by(linalg.Pack):
        raise Decline("the source comes straight from a pack")


@patterns.add
def unpack_over_result(op: linalg.UnPack, rewriter: Rewriter) -> None:
    """unpack %a into (op outs(%b)) -> unpack %a into %b, since every element is overwritten"""
    _leave_pair_alone(op)
    earlier = producer(op.dest, shaped.DestinationStyle)
    rewriter.update(op, dest=earlier.tied_init(op.dest))


@patterns.add
def unpack_into_slice(op: linalg.UnPack, rewriter: Rewriter) -> None:
    """extract_slice (unpack %a into %b) -> unpack %a into (extract_slice %b)"""
    _leave_pair_alone(op)
    slice = op.result.users[0] if op.result.has_one_use else None
    if not isinstance(slice, tensor.ExtractSlice):
        raise Decline("the result is not used by one slice alone")
    if slice.dropped_dims or not slice.has_zero_offsets or not slice.has_unit_strides:
        raise Decline("the slice does more than cut off the ends")
    shape = slice.result.ranked_type.shape
    if not all(map(op.reaches_last_tile, range(len(shape)), shape)):
        raise Decline("the slice may cut off a whole tile")

    # The slice's own operands may be defined only after the unpack.
    dest = tensor.ExtractSlice.create(op.dest, *shaped.corner_of(shape), slice.result.type)
    op.result.type = slice.result.type
    rewriter.update(op, dest=rewriter.emit(dest))
    rewriter.replace(slice, op.result)


@patterns.add
def infer_unpack_sizes(op: linalg.UnPack, rewriter: Rewriter) -> Replacement:
    """unpack %a : tensor<4x2x4xf32> -> tensor<?x8xf32> -> cast (unpack ... -> tensor<4x8xf32>)"""
    _leave_pair_alone(op)
    packed, unpacked = _inferred_types(op)
    source, dest = cast_to(rewriter, op.source, packed), cast_to(rewriter, op.dest, unpacked)
    refined = op.with_fields(source=source, dest=dest, result=unpacked)
    refined.attributes.clear()
    return tensor.Cast.create(rewriter.emit(refined), op.result.type)
