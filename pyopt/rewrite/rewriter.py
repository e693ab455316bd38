"""The edits that a pattern may make. Going through here lets the driver revisit what changed."""

from collections.abc import Iterable, Sequence

from pyopt.ir import Block, Operation, Type, Value
from pyopt.ir.diagnostics import quote_all
from pyopt.ir.values import Use, type_of_value
from pyopt.rewrite.builder import Builder
from pyopt.rewrite.folding import new_constants
from pyopt.rewrite.patterns import Decline, Replacement


class Rewriter(Builder):
    def replace(self, op: Operation, replacement: Replacement) -> None:
        """Give the op's uses to other values of the same types, and erase it."""
        values = self.values_of(op, replacement)
        if (types := tuple(map(type_of_value, values))) != op.result_types:
            raise ValueError(
                f"cannot replace '{op.name}', which gives ({quote_all(op.result_types)}), "
                f"with values of the types ({quote_all(types)})"
            )
        if self.listener:
            self.listener.replacing(op, values)
        for result, value in zip(op.results, values, strict=True):
            self.replace_uses(result, value)
        self.erase(op)

    def replace_folded(self, op: Operation, values: Sequence[Value]) -> None:
        """As `replace`, with what `materialize` gave. Its new constants are inserted first."""
        for constant in new_constants(values):
            self.insert(constant)
        self.replace(op, values)

    def values_of(self, op: Operation, replacement: Replacement) -> list[Value]:
        """A replacement that is in no block yet goes in before the op."""
        if isinstance(replacement, Operation):
            if replacement.block is None:
                self.before(op).insert(replacement)
            replacement = replacement.results
        return [replacement] if isinstance(replacement, Value) else list(replacement)

    def replace_uses(self, old: Value, new: Value, unless_in: Operation | None = None) -> None:
        new.name = new.name or old.name
        for user, position in old.uses:
            if user is not unless_in:
                self.set_operand(user, position, new)

    def redirect(self, uses: Iterable[Use], value: Value) -> None:
        """Give just these uses to the value."""
        for user, position in uses:
            self.set_operand(user, position, value)

    def set_operand(self, op: Operation, position: int, value: Value) -> None:
        op.set_operand(position, value)
        self.modified(op)

    def update(self, op: Operation, **fields: object) -> None:
        """Change fields of an op in place."""
        for name, value in fields.items():
            setattr(op, name, value)
        self.modified(op)

    def set_type(self, value: Value, type: Type) -> None:
        """Change a value's type in place. Its definition and all its users must allow that."""
        value.type = type
        for op in filter(None, [value.owner, *value.users]):
            self.modified(op)

    def modified(self, op: Operation) -> None:
        """Say that the op has been changed in some other way."""
        if self.listener:
            self.listener.modified(op)

    def erase(self, op: Operation) -> None:
        """Remove an op. Raises `ValueError` if another still uses it."""
        op.require_unused()
        self.discard(op)

    def discard(self, op: Operation) -> None:
        """As `erase`, where the op's users are about to go too."""
        if op is self.anchor:
            self.anchor = op.next
        if self.listener:
            for region in reversed(op.regions):
                for block in reversed(region.blocks):
                    for inner in reversed(block):
                        self.discard(inner)
            self.listener.erasing(op)
        op.discard()

    def move(self, op: Operation) -> None:
        """Bring an existing op to the insertion point."""
        self.insert(op)

    def inline(self, block: Block, arguments: Sequence[Value] = ()) -> None:
        """Move all of a block's ops to the insertion point, with values for its arguments."""
        for argument, value in zip(block.arguments, arguments, strict=True):
            self.replace_uses(argument, value)
        for op in block:
            self.move(op)

    def inline_body(self, block: Block, arguments: Sequence[Value] = ()) -> list[Value]:
        """As `inline`, but erases the terminator, and gives what that passed."""
        terminator = block.terminator
        self.inline(block, arguments)
        values = terminator.operands
        self.erase(terminator)
        return values

    def require_room_for_blocks(self, op: Operation) -> None:
        """The guard of a pattern that will call `split_after`."""
        region = op.parent_region
        if op.parent and region and not region.may_have_several_blocks:
            raise Decline(f"it needs several blocks, and '{op.parent.name}' holds only one")

    def split_after(
        self, op: Operation, between: Sequence[Block], types: Sequence[Type] = ()
    ) -> Block:
        """Give the ops after this one a block of their own, with other blocks before it."""
        assert op.block and op.block.region and op.block.region.may_have_several_blocks
        rest = Block(types, op.location)
        op.block.region.insert_after(op.block, [*between, rest])
        mover = self.at_end(rest)
        while op.next:
            mover.move(op.next)
        return rest
