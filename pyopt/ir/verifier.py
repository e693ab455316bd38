"""Checks that IR is well formed. Faults are found in upstream's order, since only one is shown."""

from pyopt.ir.blocks import Block, Region
from pyopt.ir.diagnostics import DiagnosticError, error_at
from pyopt.ir.dialect_attributes import check_dialect_attributes
from pyopt.ir.dominance import Dominance
from pyopt.ir.field_checks import check_block_counts, check_counts, check_properties_and_types
from pyopt.ir.interfaces import BranchLike
from pyopt.ir.locations import Location
from pyopt.ir.operation import Operation
from pyopt.ir.symbols import verify_symbol_uses
from pyopt.ir.values import Use, Value, type_of_value

Signatures = dict[tuple[object, ...], bool]
"""Kinds of op with their types and properties, on which alone fields and traits depend.

Each says whether that is all there is to check about such an op.
"""


def verify(op: Operation, good_signatures: Signatures | None = None) -> None:
    """Raises `DiagnosticError` at the first fault in the op or anything inside it.

    Real IR repeats a few hundred signatures. Pass the same table again to check each only once.
    """
    _Verifier({} if good_signatures is None else good_signatures).verify_isolated(op)


class _Verifier:
    def __init__(self, good_signatures: Signatures) -> None:
        self.dominance = Dominance()
        self.good_signatures = good_signatures
        self.defined: set[Value] = set()  # earlier in this block, or in the blocks around it
        self.doubtful_uses: list[Use] = []

    def verify_isolated(self, root: Operation) -> None:
        outer = self.defined, self.doubtful_uses
        self.defined, self.doubtful_uses = set(), []
        try:
            self._verify_op(root)
            self._check_doubtful_uses(root)
        finally:
            self.defined, self.doubtful_uses = outer

    def _verify_op(self, op: Operation) -> None:
        if op.attributes:
            check_dialect_attributes(op, op.attributes)
        signature = (
            type(op),
            len(op.regions),
            len(op.successors),
            *map(type_of_value, op.operands),
            None,
            *map(type_of_value, op.results),
            *op.properties.items(),
        )
        if self.good_signatures.get(signature):
            return
        if op.is_registered:
            self._verify_on_entry(op, signature)
        if op.regions:
            self._verify_inside(op)
        if op.successors:
            _check_successors(op)

    def _verify_on_entry(self, op: Operation, signature: tuple[object, ...]) -> None:
        is_new = signature not in self.good_signatures
        if is_new:
            check_counts(op)
        if op.parents and getattr(op.parent, "name", None) not in op.parents:
            one_of = "to be one of " * (len(op.parents) > 1)
            raise op.error(f"expects parent op {one_of}'{', '.join(op.parents)}'")
        if op.regions:
            check_block_counts(op)
        if is_new:
            check_properties_and_types(op)
            for trait in op.traits:
                trait(op)
            self.good_signatures[signature] = _is_context_free(op)
        if op.is_terminator and (op.next is not None or op.block is None):
            raise op.error("must be the last operation in the parent block")
        op.verify_self()

    def _verify_inside(self, op: Operation) -> None:
        isolated: list[Operation] = []
        for number, region in enumerate(op.regions):
            if op.has_graph_regions and op.is_registered and len(region.blocks) > 1:
                raise op.error(f"expects graph region #{number} to have 0 or 1 blocks")
            if region.blocks and region.entry.use_set:
                raise error_at(op.location, "entry block of region may not have predecessors")
            for block in region.blocks:
                self._verify_block(op, region, block, isolated)
        if isolated:
            self._verify_each(isolated)
        op.verify_regions()
        if op.is_symbol_table:
            verify_symbol_uses(op)

    def _verify_each(self, isolated: list[Operation]) -> None:
        """Functions are independent, so each gets to show its first fault."""
        diagnostics = []
        for op in isolated:
            try:
                self.verify_isolated(op)
            except DiagnosticError as error:
                diagnostics += error.diagnostics
        if diagnostics:
            raise DiagnosticError(*diagnostics)

    def _verify_block(
        self, parent: Operation, region: Region, block: Block, isolated: list[Operation]
    ) -> None:
        needs_terminator = parent.needs_terminators or len(region.blocks) > 1
        if block.last is None and needs_terminator:
            raise error_at(parent.location, "empty block: expect at least a terminator")
        defined = self.defined
        values: list[Value] = [*block.arguments]
        defined.update(values)
        op = block.first
        while op is not None:
            if op.successors and op.next:
                message = "operation with block successors must terminate its parent block"
                raise op.error(message, named=False)
            if not defined.issuperset(op.operands):
                doubtful = (i for i, operand in enumerate(op.operands) if operand not in defined)
                self.doubtful_uses += [(op, position) for position in doubtful]
            if op.is_isolated:
                isolated.append(op)
            else:
                self._verify_op(op)
            defined.update(op.results)
            values += op.results
            op = op.next
        defined.difference_update(values)
        if needs_terminator and (last := block.terminator).is_registered and not last.is_terminator:
            text = last.in_message()
            raise last.error(f"block with no terminator, has {text}", named=False)

    def _check_doubtful_uses(self, root: Operation) -> None:
        for op, position in self.doubtful_uses:
            home = op.operands[position].block
            if root.is_isolated and not any(region.contains(home) for region in root.regions):
                raise op.error("using value defined outside the region").with_note(
                    root.location, "required by region isolation constraints"
                )
        for op, position in self.doubtful_uses:
            value = op.operands[position]
            if not self.dominance.is_available(value, op) and self._is_reachable(op):
                message = f"operand #{position} does not dominate this use"
                raise op.error(message, named=False).with_note(*_describe_definition(value, op))

    def _is_reachable(self, op: Operation) -> bool:
        assert op.block and op.block.region
        return self.dominance.tree(op.block.region).is_reachable(op.block)


def _is_context_free(op: Operation) -> bool:
    has_own_checks = type(op).verify_self is not Operation.verify_self
    return not (has_own_checks or op.parents or op.is_terminator or op.regions or op.successors)


def _check_successors(op: Operation) -> None:
    if op.block is None or any(each.region is not op.block.region for each in op.successors):
        raise op.error("reference to block defined in another region", named=False)
    if not isinstance(op, BranchLike):
        return
    for number, (successor, operands) in enumerate(op.edges):
        if len(operands) != len(successor.arguments):
            raise op.error(
                f"branch has {len(operands)} operands for successor #{number}, "
                f"but target block has {len(successor.arguments)}",
                named=False,
            )
        for operand, argument in zip(operands, successor.arguments, strict=True):
            if operand.type is not argument.type:
                message = f"type mismatch for bb argument #{argument.index} of successor #{number}"
                raise op.error(message, named=False)


def _describe_definition(value: Value, user: Operation) -> tuple[Location, str]:
    home, here = value.block, user.block
    assert here and here.region
    if home is None or home.region is None:
        return value.location, "operand defined by an op that is no longer in the IR"
    if home is here:
        where = "in the same block"
    elif home.region is here.region:
        where = "in the same region"
    elif home.region.contains(here):
        where = "in a parent region"
    elif here.region.contains(home):
        where = "in a child region"
    else:
        where = "neither in a parent nor in a child region"
    if value.owner:
        return value.location, f"operand defined here (op {where})"
    number = home.region.blocks.index(home)
    location = home.parent.location if home.parent else value.location
    return location, f"operand defined as a block argument (block #{number} {where})"
