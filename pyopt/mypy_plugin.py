"""A mypy plugin that gives `build`, `create`, `with_fields` and `update` the fields of their op.

Python's annotations cannot say that a method's keywords are the members of a class.
"""

from collections.abc import Callable, Collection, Mapping
from itertools import takewhile
from typing import TypeGuard

from mypy.nodes import (
    ARG_NAMED,
    ARG_NAMED_OPT,
    ARG_OPT,
    AssignmentStmt,
    CallExpr,
    NameExpr,
    TempNode,
    Var,
)
from mypy.plugin import ClassDefContext, MethodSigContext, Plugin
from mypy.subtypes import find_member
from mypy.types import CallableType, Instance, Type, TypeVarType, get_proper_type

_OPERATION = "pyopt.ir.operation.Operation"
_METADATA = "pyopt"
_REWRITER = "pyopt.rewrite.rewriter.Rewriter"
_FIELD = "pyopt.ir.fields.Field"
_OPERANDS = "pyopt.ir.fields.OperandGroup"
_SINGLE = {f"pyopt.ir.fields.{name}" for name in ("Operand", "SubRegion", "Successor")}

Hook = Callable[[MethodSigContext], CallableType]


class FieldsPlugin(Plugin):
    def get_method_signature_hook(self, fullname: str) -> Hook | None:
        hooks = {"build": _build, "create": _create, "with_fields": _with_fields, "update": _update}
        return hooks.get(fullname.rpartition(".")[2])

    def get_base_class_hook(self, fullname: str) -> Callable[[ClassDefContext], None]:
        return _record_order


def plugin(version: str) -> type[Plugin]:
    return FieldsPlugin


def _record_order(definition: ClassDefContext) -> None:
    """mypy's cache sorts a class's members by name. A bare annotation gives a field no place."""
    if definition.cls.info.has_base(_OPERATION):
        assigned = [
            target.name
            for statement in definition.cls.defs.body
            if isinstance(statement, AssignmentStmt) and not isinstance(statement.rvalue, TempNode)
            for target in statement.lvalues
            if isinstance(target, NameExpr)
        ]
        definition.cls.info.metadata[_METADATA] = {"assigned": assigned}


def _build(call: MethodSigContext) -> CallableType:
    fields = _fields(call.default_signature.ret_type)
    needed = [name for name, field in fields.items() if field.type.fullname in _SINGLE]
    return _with_keywords(call.default_signature, _taken(fields), needed)


def _create(call: MethodSigContext) -> CallableType:
    """Only leading operands are checked by position: types do not show which properties follow."""
    signature = call.default_signature
    if not signature.is_var_arg:
        return signature  # the op's own
    fields = _fields(signature.ret_type)
    leading = list(takewhile(lambda name: _is(fields[name], _OPERANDS), fields))
    taken = _taken(fields)
    signature = signature.copy_modified(
        arg_names=[*leading, *signature.arg_names],
        arg_kinds=[*[ARG_OPT] * len(leading), *signature.arg_kinds],
        arg_types=[*[taken.pop(name) for name in leading], *signature.arg_types],
    )
    return _with_keywords(signature, taken)


def _with_fields(call: MethodSigContext) -> CallableType:
    return _with_keywords(call.default_signature, _taken(_fields(call.type)))


def _update(call: MethodSigContext) -> CallableType:
    """It assigns, so a Python property with a setter will do as well as a field."""
    if not (_is(call.type, _REWRITER) and call.args[0]):
        return call.default_signature
    op = get_proper_type(call.api.get_expression_type(call.args[0][0]))
    keywords = _taken(_fields(op))
    if keywords and isinstance(op, Instance) and isinstance(call.context, CallExpr):
        for name in filter(None, call.context.arg_names):
            if name not in keywords and (member := find_member(name, op, op, is_lvalue=True)):
                keywords[name] = member
    return _with_keywords(call.default_signature, keywords)


def _with_keywords(
    signature: CallableType, keywords: Mapping[str, Type], needed: Collection[str] = ()
) -> CallableType:
    """With these in place of `**`. There are none if the op's type does not say which op it is."""
    if not keywords or not signature.is_kw_arg:
        return signature
    kinds = [ARG_NAMED if name in needed else ARG_NAMED_OPT for name in keywords]
    return signature.copy_modified(
        arg_names=[*signature.arg_names[:-1], *keywords],
        arg_kinds=[*signature.arg_kinds[:-1], *kinds],
        arg_types=[*signature.arg_types[:-1], *keywords.values()],
    )


def _fields(op: Type) -> dict[str, Instance]:
    """As `Schema` gathers them."""
    op = get_proper_type(op)
    if isinstance(op, TypeVarType):
        return _fields(op.upper_bound)
    if not _is(op, _OPERATION):
        return {}
    lineage = [base for base in reversed(op.type.mro) if base.fullname != _OPERATION]
    members: dict[str, Type | None] = dict.fromkeys(
        name for base in lineage for name in base.metadata.get(_METADATA, {}).get("assigned", ())
    )
    members |= {
        name: get_proper_type(symbol.node.type) if isinstance(symbol.node, Var) else None
        for base in lineage
        for name, symbol in base.names.items()
    }
    return {name: type for name, type in members.items() if _is(type, _FIELD)}


def _taken(fields: Mapping[str, Instance]) -> dict[str, Type]:
    return {name: t for name, field in fields.items() if (t := find_member("takes", field, field))}


def _is(type: Type | None, base: str) -> TypeGuard[Instance]:
    return isinstance(type, Instance) and type.type.has_base(base)
