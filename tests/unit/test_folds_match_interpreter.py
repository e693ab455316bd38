"""Folding constants and running them are written apart, and must give the same numbers."""

from random import Random

import pytest
from programs import parse, seeds

from pyopt.dialects import arith
from pyopt.dialects.arith import families
from pyopt.dialects.arith.casts import Cast
from pyopt.dialects.arith.scaling import Scaling
from pyopt.interpreter import Tolerance, compare_modules
from pyopt.ir.registry import all_ops
from pyopt.ir.types import FloatType, IntegerType, index
from pyopt.passes import run_pass

INTEGERS = [*map(IntegerType, (1, 3, 8, 32, 64, 70)), index]
FLOATS = [FloatType(name) for name in ("f8E4M3FN", "f8E5M2", "bf16", "f16", "f32", "f64")]
OPS = [
    op
    for op in all_ops().values()
    if issubclass(op, families.Computation)
    and op.dialect in ("arith", "math")
    and not issubclass(op, Scaling)  # which is only read and printed
]
EXACT, LAST_DIGITS = Tolerance(0, 0), Tolerance(1e-2, 1e-7)


def literal(type, random):
    if isinstance(type, FloatType):
        special = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, float("inf"), float("nan"), 1e30, 1e-40]
        number = random.choice([*special, *(random.uniform(-n, n) for n in (1, 1, 4, 4, 300, 1e5))])
        return f"0x{type.format.encode(number):X}"
    edge = 1 << type.width >> 1
    number = random.choice([0, 1, -1, 2, 3, -7, edge, edge - 1, random.getrandbits(type.width)])
    return str(type.wrap(number))


def random_types(op, random):
    """Of the operands and the results, or None where these do not make a valid op."""

    def fitting(field):
        return [type for type in INTEGERS + FLOATS if field.constraint.accepts(type)]

    first, i1 = random.choice(fitting(op.schema.operands[-1])), INTEGERS[0]

    def like_first(field):
        types = fitting(field)
        return first if first in types else i1 if types == [i1] else random.choice(types)

    if issubclass(op, Cast):
        results = [type for type in fitting(op.schema.results[0]) if op.converts(first, type)]
        return ([first], [random.choice(results)]) if results else None
    first = random.choice(fitting(op.schema.operands[0 if op is not arith.Select else -1]))
    operands = [like_first(field) for field in op.schema.operands]
    if op is arith.Select:
        operands[0] = i1
    return operands, [like_first(field) for field in op.schema.results]


def random_properties(op, random):
    if predicates := getattr(op, "predicates", ()):
        return f"predicate = {random.randrange(len(predicates))}"
    choices = {
        "overflowFlags": f"overflowFlags = #arith.overflow<{random.choice(['nsw', 'nuw'])}>",
        "isExact": "isExact",
        "roundingmode": f"roundingmode = {random.randrange(5)} : i32",
    }
    names = op.schema.property_names
    return ", ".join(
        text for key, text in choices.items() if key in names and random.random() < 0.4
    )


def random_use(op, random):
    """The op on constants, of which one may be an argument instead."""
    while not (types := random_types(op, random)):
        pass
    operands, results = types
    unknown = random.choice([None, None, *range(len(operands))])
    lines = [
        f"%c{n} = arith.constant {literal(type, random)} : {type}"
        for n, type in enumerate(operands)
        if n != unknown
    ]
    parameter = "" if unknown is None else f"%c{unknown}: {operands[unknown]}"
    names, returned = (
        ", ".join(f"%c{n}" for n in range(len(operands))),
        ", ".join(map(str, results)),
    )
    properties = random_properties(op, random)
    signature = f"({', '.join(map(str, operands))}) -> ({returned})"
    lines.append(f'%r:{len(results)} = "{op.name}"({names}) {{{properties}}} : {signature}')
    lines.append(f"return {', '.join(f'%r#{n}' for n in range(len(results)))} : {returned}")
    return "\n".join([f"func.func @main({parameter}) -> ({returned}) {{", *lines, "}"])


@pytest.mark.parametrize("op", OPS, ids=lambda op: op.name)
def test_folding_gives_what_running_does(op):
    compared = 0
    for seed in seeds(12):
        before = parse(random_use(op, Random(f"{op.name} {seed}")))
        run_pass(after := before.clone(), "canonicalize")
        tolerance = EXACT if op.dialect == "arith" else LAST_DIGITS
        comparison = compare_modules(before, after, tolerance=tolerance)["main"]
        assert comparison.verdict != "different", f"{comparison}\n{before}\n{after}"
        compared += comparison.verdict == "same"
    assert compared
