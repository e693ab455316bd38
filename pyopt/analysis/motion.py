"""Which ops must be hoisted so that an op can use values that are defined after it."""

from collections.abc import Iterable

from pyopt.ir import Operation, Value
from pyopt.ir.dominance import Dominance


def ops_to_hoist(
    values: Iterable[Value], user: Operation, dominance: Dominance
) -> list[Operation] | None:
    """The ops that must move above the user, in order. None if one may not run that early.

    An assert that comes between may be all that keeps a divisor from being 0.
    """
    late: set[Operation] = set()
    pending = list(values)
    while pending:
        if dominance.is_available(value := pending.pop(), user) or (op := value.owner) in late:
            continue
        if not op or op is user or op.block is not user.block or not op.is_speculatable():
            return None
        late.add(op)
        pending += op.values_from_above()
    # The dominance queries have brought the ops' numbers up to date.
    return sorted(late, key=lambda each: each.order)
