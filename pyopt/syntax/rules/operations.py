"""Files, operations, regions and blocks."""

import re
from collections.abc import Sequence
from typing import Any

from pyopt.ir import Attribute, Block, BlockArgument, Operation, Region, Type, Value
from pyopt.ir.attributes import TypeAttr
from pyopt.ir.limits import MAX_NESTING
from pyopt.ir.locations import Location, LocationAttr
from pyopt.ir.opaque import WHOLE_PROPERTIES
from pyopt.ir.types import FunctionType
from pyopt.syntax import op_lookup
from pyopt.syntax.custom import Attributes
from pyopt.syntax.grammar import rule
from pyopt.syntax.properties import check_written_properties, read_properties
from pyopt.syntax.reader import Argument, Reader
from pyopt.syntax.rules.numbers import integer_value
from pyopt.syntax.scanning import StringToken
from pyopt.syntax.scopes import RegionScope
from pyopt.syntax.tokens import Token, ValueRef

_BLANK = rb"(?:\s|//[^\r\n]*+)*"
_RESULT_GROUP = re.compile(rb"//[^\r\n]*|(%[\w$.-]+)(?:" + _BLANK + b":" + _BLANK + rb"(\d+))?")


@rule
def file(reader: Reader, *_: object) -> Block:
    [scope] = reader.scopes
    if undefined := sorted(ref.offset for ref in reader.value_names.undefined().values()):
        raise reader.errors_at(undefined, "use of undeclared SSA value name")
    _check_blocks_defined(reader, scope)
    for owner, alias in reader.late_locations:
        location = reader.aliases.get(alias.value)
        if location is None:
            raise reader.error_at(alias.offset, "operation location alias was never defined")
        if not isinstance(location, LocationAttr):
            raise reader.error_at(alias.offset, f"expected location, but found '{location}'")
        owner.location = location
    block = scope.block or Block()
    block.region = None
    return block


@rule
def alias_definition(reader: Reader, name: Token, value: Attribute) -> None:
    sort = "attribute" if name.value[0] == "#" else "type"
    if name.value in reader.aliases:
        raise reader.error_at(name.offset, f"redefinition of {sort} alias id '{name.value[1:]}'")
    if "." in name.value:
        message = f"{sort} names with a '.' are reserved for dialect-defined names"
        raise reader.error_at(name.offset, message)
    if sort == "type" and not isinstance(value, TypeAttr):
        raise reader.error_at(name.offset, "expected non-function type")
    reader.aliases[name.value] = value


@rule
def operation(
    reader: Reader, results: Token, op: Operation, location: Location | Token | None
) -> Operation:
    reader.insert(op)
    reader.open_ops.pop()
    if location:
        _set_location(reader, op, location)
    text = results.value
    if text and len(op.results) == 1 and b"," not in text and b":" not in text:
        reader.value_names.define(reader.scopes[-1], text, op.results[0], results.offset)
    elif text:
        _name_result_groups(reader, results, op)
    return op


def _name_result_groups(reader: Reader, results: Token, op: Operation) -> None:
    groups = [(m, int(m[2] or 1)) for m in _RESULT_GROUP.finditer(results.value) if m[1]]
    if not all(count for _, count in groups):
        raise reader.error_at(results.offset, "expected named operation to have at least 1 result")
    if not op.results:
        raise reader.error_at(results.offset, "cannot name an operation with no results")
    if (total := sum(count for _, count in groups)) != len(op.results):
        message = f"operation defines {len(op.results)} results but was provided {total} to bind"
        raise reader.error_at(results.offset, message)
    values = iter(op.results)
    for group, count in groups:
        for number in range(count):
            name = group[1] + (b"#%d" % number if number else b"")
            offset = results.offset + group.start()
            reader.value_names.define(reader.scopes[-1], name, next(values), offset)


def _set_location(
    reader: Reader, owner: Operation | BlockArgument, location: Location | Token
) -> None:
    if isinstance(location, Token):
        reader.late_locations.append((owner, location))
    else:
        owner.location = location


@rule
def form(reader: Reader, *parts: object) -> Any:
    op = reader.open_ops[-1][0].parse(reader, *parts)
    if op.properties and (signature := (type(op), *op.properties.items())) not in reader.checked:
        check_written_properties(reader, op, parts)
        reader.checked.add(signature)
    return op


@rule
def head(reader: Reader, *parts: object) -> Any:
    return reader.open_ops[-1][0].parse_head(reader, *parts)


@rule
def generic_name(reader: Reader, name: StringToken) -> type[Operation]:
    definition = op_lookup.generic_op(reader, name.text, name.offset)
    reader.open_ops.append((definition, name.offset))
    return definition


@rule
def generic_form(
    reader: Reader,
    definition: type[Operation],
    refs: list[ValueRef] | None,
    successors: list[Block] | None,
    properties: Attribute | None,
    regions: list[Region] | None,
    attributes: Attributes,
    type: Type,
) -> Operation:
    if not isinstance(type, FunctionType):
        raise reader.error_here("expected function type")
    count = len(refs or ())
    if count != len(type.inputs):
        message = (
            f"expected {count} operand type{' ' if count == 1 else 's'} but had {len(type.inputs)}"
        )
        raise reader.error_here(message)
    operands = reader.values(refs, type.inputs)
    op = definition(operands, type.results, attributes, regions or (), successors or ())
    if properties is None:
        return op
    if not op.is_registered:
        op.properties[WHOLE_PROPERTIES] = properties
    else:
        op.properties.update(read_properties(reader, definition, properties))
    return op


@rule
def region_open(reader: Reader) -> None:
    if len(reader.scopes) > MAX_NESTING:
        raise reader.error_here(f"regions nest more than {MAX_NESTING} deep")
    reader.scopes.append(scope := RegionScope())
    arguments, reader.next_arguments = reader.next_arguments, ()
    if arguments:
        scope.has_named_arguments = True
        _start_block(reader, Block(), arguments, named_by_op=True)


def _start_block(
    reader: Reader, block: Block, arguments: Sequence[Argument], named_by_op: bool = False
) -> None:
    scope = reader.scopes[-1]
    scope.block = scope.region.append(block)
    for ref, type, location in arguments:
        if b"#" in ref.value:
            raise reader.error_at(ref.offset, "result number not allowed in argument list")
        if named_by_op and (earlier := reader.value_names.first_mention(ref)) is not None:
            message = f"region entry argument '{ref.name}' is already in use"
            error = reader.error_at(ref.offset, message)
            raise error.with_note(reader.location(earlier), "previously referenced here")
        argument = block.add_argument(type, reader.location(ref.offset))
        if location:
            _set_location(reader, argument, location)
        reader.value_names.define(scope, ref.value, argument, ref.offset)


@rule
def region(reader: Reader, *_: object) -> Region:
    scope = reader.scopes.pop()
    reader.value_names.forget(scope)
    _check_blocks_defined(reader, scope)
    return scope.region


def _check_blocks_defined(reader: Reader, scope: RegionScope) -> None:
    if scope.undefined_blocks:
        raise reader.errors_at(scope.undefined_blocks.values(), "reference to an undefined block")


@rule
def label(reader: Reader, name: Token, arguments: list[Argument] | None = None) -> None:
    scope = reader.scopes[-1]
    if scope.has_named_arguments and len(scope.region.blocks) == 1 and not scope.region.entry.first:
        raise reader.error_at(name.offset, "invalid block name in region with named arguments")
    block = successor(reader, name)
    if scope.undefined_blocks.pop(block, None) is None:
        raise reader.error_at(name.offset, f"redefinition of block '{name.value}'")
    scope.labels[name.value] = name.offset
    _start_block(reader, block, arguments or ())


@rule
def successor(reader: Reader, name: Token) -> Block:
    scope = reader.scopes[-1]
    if name.value not in scope.blocks:
        scope.blocks[name.value] = Block()
        scope.undefined_blocks[scope.blocks[name.value]] = name.offset
    return scope.blocks[name.value]


@rule
def argument(
    reader: Reader, ref: ValueRef, type: Type, location: Location | Token | None
) -> Argument:
    return Argument(ref, type, location)


@rule
def typed_values(reader: Reader, refs: list[ValueRef], types: list[Type]) -> list[Value]:
    return reader.values(refs, types)


@rule
def indices(reader: Reader, refs: list[ValueRef] | None) -> list[ValueRef]:
    return refs or []


@rule
def mixed_list(reader: Reader, items: list[int | ValueRef] | None) -> list[int | ValueRef]:
    return items or []


@rule
def integers(reader: Reader, items: list[int] | None) -> list[int]:
    return items or []


@rule
def integer(reader: Reader, token: Token, sign: int = 1) -> int:
    value = sign * integer_value(token.value)
    if not -(2**63) <= value < 2**63:
        raise reader.error_at(token.offset, "integer value too large")
    return value


@rule
def negative_integer(reader: Reader, token: Token) -> int:
    return integer(reader, token, -1)
