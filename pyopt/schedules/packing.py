"""Transform ops that introduce, rearrange and lower packs."""

from pyopt.analysis.roles import product_loops
from pyopt.dialects import linalg, transform
from pyopt.ir import Operation
from pyopt.rewrite import Rewriter
from pyopt.schedules.execution import Entries, Payloads, applies, applies_to_each, for_each_target
from pyopt.schedules.sizes import shared_sizes
from pyopt.schedules.state import State, silenceable
from pyopt.transforms.linalg.packing import lowering, operands
from pyopt.transforms.linalg.packing.blocks import Blocks, pack_product


@applies_to_each
def lower_pack(op: transform.LowerPack, target: linalg.Pack, rewriter: Rewriter) -> Entries:
    return lowering.lower_pack(target, rewriter, op.as_slice)


@applies_to_each
def lower_unpack(op: transform.LowerUnPack, target: linalg.UnPack, rewriter: Rewriter) -> Entries:
    return lowering.lower_unpack(target, rewriter, op.as_slice)


@applies
def pack(op: transform.Pack, state: State) -> Payloads:
    if not (targets := state.payload(op.target)):
        return [[]]
    if len(targets) > 1 or not isinstance(target := targets[0], linalg.StructuredOp):
        raise silenceable(op, f"requires target to map to exactly 1 LinalgOp (got {len(targets)})")
    if (count := len(op.packed_sizes)) != target.num_loops:
        message = "requires number of packed sizes match the number of loops"
        raise silenceable(op, f"{message} ({count} vs {target.num_loops})")
    sizes = shared_sizes(op, state, op.packed_sizes, None)

    def run(target: linalg.StructuredOp) -> Entries:
        return [operands.pack_operands(target, state.rewriter(target), sizes).op]

    return for_each_target(op, state, run, "data tiling failed")


@applies
def pack_greedily(op: transform.PackGreedily, state: State) -> Payloads:
    sizes = shared_sizes(op, state, op.packed_sizes, None)
    blocks = Blocks(sizes, op.multiples or (0, 0, 0), op.places)

    def run(target: Operation) -> Entries:
        if not isinstance(target, linalg.StructuredOp):
            return [None]
        if not (roles := product_loops(target)) or not all(roles[1:]):
            return [target]
        loops = [each[-1] for each in roles[1:]]
        return [pack_product(target, state.rewriter(target), loops, blocks).op]

    return for_each_target(op, state, run)


@applies
def pack_transpose(op: transform.PackTranspose, state: State) -> Payloads:
    targets, users = state.payload(op.target), state.payload(op.compute)
    if not targets:
        return [[], [], []]
    if len(targets) > 1 or len(users) != 1:
        message = "requires target to map to exactly 1 packing op and 1 packed op"
        raise silenceable(op, f"{message} (got {len(targets)} and {len(users)})")
    if not isinstance(target := targets[0], linalg.Relayout):
        raise silenceable(op, "requires target to map to a linalg.pack or linalg.unpack")
    if not isinstance(user := users[0], linalg.StructuredOp):
        raise silenceable(op, "requires a LinalgOp target")
    pack = _pack_for(op, target, user)
    outer, inner = op.outer_perm or (), op.inner_perm or ()
    for name, order, count in (
        ("outer", outer, pack.unpacked_type.rank),
        ("inner", inner, len(pack.tiles)),
    ):
        if len(order) not in (0, count):
            raise silenceable(op, f"invalid {name}_perm: {target.in_message(generic=False)}")

    def run(target: linalg.Relayout) -> Entries:
        return operands.transpose_pack(pack, state.rewriter(pack), outer, inner)

    return for_each_target(op, state, run)


def _pack_for(
    op: transform.PackTranspose, target: linalg.Relayout, user: linalg.StructuredOp
) -> linalg.Pack:
    """The target itself, or the pack of the init whose result it unpacks."""
    if isinstance(target, linalg.Pack):
        if target.result.users != [user]:
            raise silenceable(op, "not a single use by the LinalgOp target")
        return target
    if target.source.owner is not user:
        raise silenceable(op, "not produced by the LinalgOp target")
    pack = user.tied_init(target.source).defined_by(linalg.Pack)
    if pack is None or not pack.result.has_one_use:
        raise silenceable(op, "could not find matching pack op")
    return pack
