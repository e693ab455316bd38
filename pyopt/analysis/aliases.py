"""Whether two buffers may be the same memory."""

from pyopt.analysis.flows import sources_of
from pyopt.ir import BlockArgument, Effect, Value
from pyopt.ir.interfaces import CallableLike, ViewLike


def roots_of(buffer: Value) -> set[Value]:
    """The buffers of which this may be a view or another name, and which are neither themselves."""
    roots, seen, pending = set(), {buffer}, [buffer]
    while pending:
        value = pending.pop()
        view = value.defined_by(ViewLike)
        if (sources := [view.view_source] if view else sources_of(value)) is None:
            roots.add(value)
            continue
        pending += (source for source in sources if source not in seen)
        seen.update(sources)
    return roots


def is_allocation(buffer: Value) -> bool:
    """Whether the op that gives it makes new memory for it."""
    accesses = buffer.owner.accesses() if buffer.owner else ()
    return any(value is buffer and effect & Effect.ALLOCATE for effect, value in accesses)


def is_parameter(value: Value) -> bool:
    if not isinstance(value, BlockArgument) or not isinstance(value.block.parent, CallableLike):
        return False
    return value.block.region is not None and value.block is value.block.region.entry


def may_alias(
    first: Value | None, second: Value | None, *, distinct_parameters: bool = False
) -> bool:
    """None stands for any memory. A function's parameters can be presumed not to overlap."""
    if first is None or second is None:
        return True

    def are_apart(a: Value, b: Value) -> bool:
        if is_parameter(a) and is_parameter(b):
            return distinct_parameters
        # Any other buffer, such as a call's result, may be one that has escaped.
        return all(is_allocation(each) or is_parameter(each) for each in (a, b))

    others = roots_of(second)
    return any(a is b or not are_apart(a, b) for a in roots_of(first) for b in others)
