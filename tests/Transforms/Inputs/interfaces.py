"""A dialect with functions, a loop, a choice and cells of its own, and no pass."""

from pyopt import Operation, ops
from pyopt.dialects import arith
from pyopt.ir.types import index


class Yield(Operation, name="toy.yield"):
    is_terminator = True
    effects = ops.Effect.NONE

    values = ops.Operands()


class Function(ops.CallableLike, name="toy.function"):
    is_isolated = True

    sym_name = ops.Property(ops.STRING)
    function_type = ops.Property(ops.ANY_ATTRIBUTE)
    body = ops.SubRegion()


class Call(ops.CallLike, name="toy.call"):
    callee = ops.Property(ops.SYMBOL_NAME)
    arguments = ops.Operands()
    outputs = ops.Results()

    @property
    def callee_name(self):
        return self.callee


class Thrice(ops.RegionBranch, ops.LoopLike, name="toy.thrice"):
    inits = ops.Operands()
    outputs = ops.Results()
    region = ops.SubRegion(blocks="one")

    def carried(self):
        body = self.region.entry
        return list(
            map(ops.Carried, self.inits, body.arguments, body.terminator.operands, self.results)
        )

    def flows(self):
        body = self.region.entry
        return [
            ops.Flow(self, 0, self.region, body.arguments),
            ops.Flow(body.terminator, 0, self.region, body.arguments),
            ops.Flow(body.terminator, 0, None, self.results),
        ]


class Pick(ops.RegionBranch, name="toy.pick"):
    which = ops.Operand(ops.I1)
    outputs = ops.Results()
    if_zero = ops.SubRegion(blocks="one")
    if_one = ops.SubRegion(blocks="one")


@ops.destinations
def picked(op: Pick, constants):
    return constants[0] and [op.regions[bool(constants[0].value)].entry]


class Box(Operation, name="toy.box"):
    """Holds an index, at first 0."""

    result = ops.Result()


class Get(Operation, name="toy.get"):
    box = ops.Operand()
    result = ops.Result()


class Put(Operation, name="toy.put"):
    box = ops.Operand()
    value = ops.Operand()


@ops.cell_role
def of_box(op: Box):
    return ops.NewCell(op.result, index, lambda: arith.Constant.of(0))


@ops.cell_role
def of_get(op: Get):
    return ops.CellAccess("load", op.box, op.result)


@ops.cell_role
def of_put(op: Put):
    return ops.CellAccess("store", op.box, op.value)
