"""Ops that made, padded or stored tensors."""

from pyopt.dialects import bufferization, linalg, shaped, tensor
from pyopt.dialects.legacy.old_op import OldOp, renamed, tensor_like, upgrades
from pyopt.ir import Type
from pyopt.ir.constraints import RANKED_TENSOR
from pyopt.ir.fields import MixedOperands, Operand, OptionalOperand, Result
from pyopt.ir.type_rules import derived
from pyopt.rewrite import Replacement, Rewriter
from pyopt.syntax import Notation, Reader


class InitTensor(OldOp, was="linalg.init_tensor"):
    syntax = "$sizes attr-dict `:` type($result)"

    sizes = MixedOperands("static_sizes")
    result = Result(RANKED_TENSOR)


@upgrades.add
def init_tensor(op: InitTensor, rewriter: Rewriter) -> Replacement:
    """linalg.init_tensor [%n, 4] -> tensor.empty(%n)"""
    type = op.result.ranked_type
    if (wanted := type.with_shape(shaped.static_sizes(op.sizes))) is not type:
        message = f"specified type '{type}' does not match the inferred type '{wanted}'"
        raise op.error(message, named=False)
    return tensor.Empty(op.operands, [type], op.attributes)


class PadTensor(OldOp, tensor.Pad, was="linalg.pad_tensor"):
    """Its region ends in `linalg.yield`, and it may suggest a tensor to write into."""

    syntax = """
        $source (`nofold` $nofold^)? `low` $low `high` $high (`into` $output^)? $region
        attr-dict `:` type($source) `to` type($result)
    """
    traits = (derived(output=lambda result: result),)

    output = OptionalOperand()


@upgrades.add
def pad_tensor(op: PadTensor, rewriter: Rewriter) -> Replacement:
    """linalg.pad_tensor { linalg.yield } -> tensor.pad { tensor.yield }"""
    for end in [block.last for block in op.region.blocks]:
        if isinstance(end, linalg.Yield):
            rewriter.replace(end, renamed(end, tensor.Yield))
    fields = {name: getattr(op, name) for name in ("source", "low", "high", "nofold")}
    region = op.region.take_blocks()
    return tensor.Pad.build(op.attributes, **fields, region=region, result=op.result.type)


class BothTypes(Notation):
    """A memref's type, which stands for a tensor's too."""

    rule = "type"

    def read(self, reader: Reader, type: Type) -> tuple[Type, Type]:
        return tensor_like(reader, type), type


class TensorStore(OldOp, was="memref.tensor_store"):
    syntax = "$source `,` $target attr-dict `:` custom<BothTypes>(type($source), type($target))"
    notations = (BothTypes,)

    source = Operand()
    target = Operand()


class StandardTensorStore(TensorStore, was="std.tensor_store"):
    pass


@upgrades.add
def tensor_store(op: TensorStore, rewriter: Rewriter) -> Replacement:
    """tensor_store %t, %m -> bufferization.materialize_in_destination %t in writable %m"""
    new = renamed(op, bufferization.MaterializeInDestination)
    new.writable = True
    return new
