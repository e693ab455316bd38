"""The constant that the region of a global computes."""

from collections.abc import Sequence
from typing import Any

from pyopt.dialects import llvm
from pyopt.ir import Block, Type, Value
from pyopt.ir.values import constant_int
from pyopt.native.llvm_ir.constants import ZERO, members_of, spell_aggregate
from pyopt.native.llvm_ir.instructions import address_operands, opcode
from pyopt.native.llvm_ir.operands import Operands, as_constant
from pyopt.native.llvm_ir.spelling import Untranslatable, spell_type

Tree = str | dict[Any, Any]
"""A constant's text; or the members that are set, by position, and under None the rest."""

_CASTS = llvm.PtrToInt | llvm.IntToPtr | llvm.Bitcast | llvm.AddrSpaceCast | llvm.Trunc


def spell_initializer(block: Block) -> str:
    operands, trees = Operands({}), dict[Value, Tree]()
    for op in block.without_terminator():
        if isinstance(op, llvm.InsertValue | llvm.InsertElement):
            position = (
                op.position if isinstance(op, llvm.InsertValue) else [constant_int(op.position)]
            )
            trees[op.result] = _inserted(trees[op.operands[0]], position, trees[op.value])
            continue
        if (text := as_constant(op)) is None:
            if not all(each in operands.names for each in op.operands):
                raise Untranslatable(f"'{op.name}' is given an aggregate")
            if isinstance(op, llvm.GetElementPtr):
                text = f"{opcode(op)} ({address_operands(op, operands)})"
            elif isinstance(op, _CASTS):
                text = (
                    f"{opcode(op)} ({operands.typed(op.operand)} to {spell_type(op.result.type)})"
                )
            else:
                raise Untranslatable(f"LLVM has no constant expression for '{op.name}'")
        trees[op.result] = operands.names[op.result] = text
    (result,) = block.terminator.operands
    return _spell(trees[result], result.type)


def _inserted(whole: Tree, position: Sequence[int | None], part: Tree) -> Tree:
    if not position:
        return part
    if (isinstance(whole, str) and whole not in ("undef", "poison", ZERO)) or position[0] is None:
        raise Untranslatable("members must be set in place in an aggregate that starts out blank")
    members = {None: whole} if isinstance(whole, str) else whole
    old = members.get(position[0], members[None])
    return members | {position[0]: _inserted(old, position[1:], part)}


def _spell(tree: Tree, type: Type) -> str:
    if isinstance(tree, str):
        return tree
    members = enumerate(members_of(type))
    return spell_aggregate(
        [_spell(tree[n if n in tree else None], each) for n, each in members], type
    )
