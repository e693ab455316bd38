"""`scf.while`: in its `after` region, the condition is known to have held."""

from pyopt.dialects import arith
from pyopt.dialects.scf import If, While
from pyopt.dialects.scf.regions import is_empty, replace_uses_inside
from pyopt.ir import Block, Value
from pyopt.ir.attributes import FALSE, TRUE
from pyopt.rewrite import Decline, PatternSet, Replacement, Rewriter, producer
from pyopt.rewrite.carrying import with_results

patterns = PatternSet()


def _received_as(op: While, value: Value) -> list[Value]:
    """The arguments of the `after` region that are this value of the `before` region."""
    pairs = zip(op.condition.values, op.after.entry.arguments, strict=True)
    return [argument for passed, argument in pairs if passed is value]


@patterns.add
def propagate_loop_condition(op: While, rewriter: Rewriter) -> None:
    """while { condition(%c) %c } do { ^(%a): use(%a) } -> ... do { ^(%a): use(true) }"""
    arguments = [each for each in _received_as(op, op.condition.condition) if each.is_used]
    if not arguments:
        raise Decline("the body does not use the condition")
    true = rewriter.constant(TRUE)
    for argument in arguments:
        rewriter.replace_uses(argument, true)


@patterns.add
def decide_repeated_comparison(op: While, rewriter: Rewriter) -> None:
    """while { condition(%x < %n) %x } do { ^(%a): use(%a < %n) } -> ... do { use(true) }"""
    test = producer(op.condition.condition, arith.CmpI)
    truths = {test.predicate: TRUE, test.inverted_predicate: FALSE}
    repeats = {
        user: truths[user.predicate]
        for side in (0, 1)
        for argument in _received_as(op, test.operands[side])
        for user, position in argument.uses
        if isinstance(user, arith.CmpI) and user.predicate in truths
        if position == side and user.operands[1 - side] is test.operands[1 - side]
    }
    if not repeats:
        raise Decline("the body does not repeat the comparison")
    for repeat, truth in repeats.items():
        rewriter.replace(repeat, rewriter.constant(truth))


@patterns.add
def align_passed_arguments(op: While, rewriter: Rewriter) -> Replacement:
    """while (%a, %b) { condition(%c) %b, %a } -> while (%a, %b) { condition(%c) %a, %b }"""
    arguments, passed = op.before.entry.arguments, op.condition.values
    if passed == arguments or len(passed) != len(arguments) or set(passed) != set(arguments):
        raise Decline("the condition does not pass the loop's arguments in another order")
    rewriter.update(op.condition, values=arguments)
    old_body = op.after.blocks.pop()
    body = op.after.append(Block(op.before.entry.argument_types, op.location))
    loop = with_results(rewriter, op, body.argument_types)
    rewriter.at_end(body).inline(old_body, [body.arguments[value.index] for value in passed])
    return [loop.results[value.index] for value in passed]


@patterns.add
def move_guarded_work_into_body(op: While, rewriter: Rewriter) -> Replacement:
    """while { if %c {A}; condition(%c) } do {B} -> while { condition(%c) } do {A; B}"""
    end, body = op.condition, op.after.entry
    if not isinstance(guard := end.previous, If) or guard.condition is not end.condition:
        raise Decline("no scf.if on the loop's condition comes just before the condition")
    if guard.else_block and not is_empty(guard.else_block):
        raise Decline("the else branch has work to do")

    for value, argument in zip(end.values, body.arguments, strict=True):
        if value.owner is guard:
            rewriter.replace_uses(argument, guard.then_yield.values[value.index])
    for result in guard.results:
        rewriter.replace_uses(result, guard.else_yield.values[result.index])
    used = [value for each in guard.then_block for inner in each.walk() for value in inner.operands]
    needed = [value for value in dict.fromkeys(used) if value.block is op.before.entry]
    rewriter.at_start(body).inline_body(guard.then_block)
    rewriter.erase(guard)
    rewriter.update(end, values=[*end.values, *needed])
    for value in needed:
        replace_uses_inside(
            rewriter, op.after, value, body.add_argument(value.type, value.location)
        )
    return with_results(rewriter, op, body.argument_types).results[: len(op.results)]
