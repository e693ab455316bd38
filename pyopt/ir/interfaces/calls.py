"""Ops that call, and ops that can be called."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from pyopt.ir.attributes import ArrayAttr, DictionaryAttr, TypeAttr
from pyopt.ir.behaviours import Behaviour
from pyopt.ir.blocks import Block, Region
from pyopt.ir.operation import Operation
from pyopt.ir.permutations import without
from pyopt.ir.types import FunctionType, Type
from pyopt.ir.values import Value


class CallLike(Operation):
    """Its results are what the callee returns."""

    @property
    def callee_name(self) -> str | None:
        """The symbol that it calls; None if a value says what to call."""
        raise NotImplementedError

    @property
    def call_arguments(self) -> Sequence[Value]:
        return self.operands if self.callee_name is not None else self.operands[1:]


class CallableLike(Operation):
    """A symbol whose region takes a call's arguments."""

    @property
    def callable_region(self) -> Region | None:
        """None for a declaration."""
        return self.regions[0] if self.regions[0].blocks else None

    def returns(self) -> list[Operation]:
        """The terminators that hand their operands back to the caller."""
        ends = (block.terminator for block in self.regions[0].blocks)
        return [end for end in ends if not end.successors and not end.may_trap()]

    @property
    def has_editable_signature(self) -> bool:
        """Whether `drop_from_signature` works. Unless overridden, it needs a `function_type`."""
        written = self.properties.get("function_type")
        return isinstance(written, TypeAttr) and isinstance(written.value, FunctionType)

    def drop_from_signature(self, arguments: Collection[int], results: Collection[int]) -> None:
        """Forget the parameters and results at these positions. The body is left as it is."""
        written = self.properties["function_type"]
        assert isinstance(written, TypeAttr) and isinstance(written.value, FunctionType)
        type = written.value
        inputs, outputs = without(type.inputs, arguments), without(type.results, results)
        self.properties["function_type"] = TypeAttr(FunctionType(tuple(inputs), tuple(outputs)))
        for key, positions in ("arg_attrs", arguments), ("res_attrs", results):
            if positions and isinstance(old := self.properties.pop(key, None), ArrayAttr):
                kept = tuple(without(old.items, positions))
                if any(each is not DictionaryAttr.of({}) for each in kept):
                    self.properties[key] = ArrayAttr(kept)


# Any op with a definition may be inlined, and into any other, unless one of these gives a reason.
# The first is asked of the callee and each op in it, the second of the op that holds the call.
why_not_inlinable: Behaviour[Callable[[Any, CallLike], str]] = Behaviour("{package}.inlining")
why_not_inlinable_into: Behaviour[Callable[[Any, CallLike, Block], str]] = Behaviour(
    "{package}.inlining"
)

adapt_inlined_op: Behaviour[Callable[[Any], None]] = Behaviour("{package}.inlining")
"""Adapts an op that has just been inlined to its new operands."""

materialize_call_conversion: Behaviour[Callable[[Any, Value, Type], Operation | None]] = Behaviour(
    "{package}.inlining"
)
"""For a call whose types are not its callee's: a new op that casts an argument or a result."""

return_as_branch: Behaviour[Callable[[Any, Block], Operation]] = Behaviour("{package}.inlining")
"""The branch to a block that stands for an inlined return, where that is not `cf.br`."""
