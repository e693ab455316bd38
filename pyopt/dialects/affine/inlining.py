"""Inlining affine ops. A parameter is a valid symbol, but the argument for it may not be."""

from pyopt.dialects.affine import AffineAccess, AffineValueMap, Apply, Dma, For, If, MapOp, Parallel
from pyopt.dialects.affine.basis import DelinearizeIndex, LinearizeIndex
from pyopt.dialects.affine.scope import is_only_a_dim, is_valid_dim, is_valid_symbol
from pyopt.ir import Block, Operation
from pyopt.ir.interfaces import CallLike
from pyopt.ir.interfaces.calls import adapt_inlined_op, why_not_inlinable, why_not_inlinable_into

_AffineParent = For | If | Parallel


@why_not_inlinable
def outside_affine_ops(
    op: _AffineParent | AffineAccess | Dma | MapOp | DelinearizeIndex | LinearizeIndex,
    call: CallLike,
) -> str:
    host = call.parent
    is_at_home = host is not None and (host.is_isolated or isinstance(host, _AffineParent))
    return "" if is_at_home else "it would be neither at the top of a function nor in an affine op"


@why_not_inlinable_into
def stays_affine(host: _AffineParent, call: CallLike, body: Block) -> str:
    for op in body:
        if not _keeps_valid_operands(op, call, body):
            return f"'{op.name}' might not be affine there"
    return ""


def _keeps_valid_operands(op: Operation, call: CallLike, body: Block) -> bool:
    if not isinstance(op, Apply | AffineAccess):
        return not op.all_effects() and not op.regions
    indices = op.operands if isinstance(op, Apply) else op.indices
    is_linear = all(result.is_pure_affine for result in op.map.results)
    for position, value in enumerate(indices):
        if value.owner is None:
            is_valid = is_valid_dim if is_linear or position < op.map.num_dims else is_valid_symbol
            if not is_valid(call.call_arguments[value.index]):
                return False
        elif value.constant is None:
            return False
    return True


@adapt_inlined_op
def demote_symbols(op: Apply | AffineAccess) -> None:
    """A symbol for which a loop's counter was passed becomes a dimension."""
    applied = AffineValueMap.of(op) if isinstance(op, Apply) else op.subscripts
    if not any(map(is_only_a_dim, applied.symbols)):
        return
    applied = applied.with_counters_as_dims()
    if isinstance(op, Apply):
        op.map, op.arguments = applied.map, applied.operands
    else:
        op.subscripts = applied
