"""IR to text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pyopt.ir import (
    Attribute,
    Block,
    BlockArgument,
    DiagnosticError,
    Mixed,
    Operation,
    Region,
    Type,
    Value,
)
from pyopt.ir.attributes import spell_dictionary
from pyopt.ir.elements import DenseResourceAttr, ExternalResources, Resource
from pyopt.ir.field_checks import check_counts, check_properties_and_types
from pyopt.ir.limits import bulk_work
from pyopt.ir.locations import Location, spell_nested
from pyopt.ir.opaque import WHOLE_PROPERTIES
from pyopt.ir.registry import DIALECTS
from pyopt.ir.spelling import Spelled, Speller, quoted
from pyopt.ir.types import FunctionType, spell_results
from pyopt.ir.verifier import verify
from pyopt.syntax.aliases import Aliases
from pyopt.syntax.custom import CustomOp
from pyopt.syntax.naming import Namer
from pyopt.syntax.resource_section import resource_section


class PrintOptions(NamedTuple):
    generic: bool = False
    local_scope: bool = False  # no aliases and no resources
    debug_info: bool = False
    hex_above: int | None = 100
    elide_above: int | None = None
    elide_resources_above: int | None = None
    external_resources: ExternalResources | None = None
    name_locations: bool = False  # `loc("x")` names a value `%x`
    unique_names: bool = False  # as in generic form, sibling regions share none
    skip_regions: bool = False
    assume_verified: bool = False  # otherwise invalid IR is printed in generic form
    kept: Any = None  # the input's names and comments, as a `kept.Kept`


class Printer(Speller):
    """`p[x]` is the text of a value, block, type or attribute. Every method returns text too."""

    def __init__(self, root: Operation, options: PrintOptions, aliases: Aliases | None) -> None:
        self.options = options
        self.hex_above, self.elide_above = options.hex_above, options.elide_above
        self.aliases = aliases
        self.definitions: dict[Spelled, str] = {}
        self.resources: dict[Resource, None] = {}
        self.indent = ""
        self._default_dialect = "builtin"
        self._in_op_location = False
        self._namer = self.make_namer(root)
        self._namer.name_all(root)

    def make_namer(self, root: Operation) -> Namer:
        options = self.options
        return Namer(self, options.generic, options.name_locations, options.unique_names)

    def __missing__(self, item: Any) -> str:
        if isinstance(item, Value | Block):
            return "<<UNKNOWN SSA VALUE>>" if isinstance(item, Value) else "^INVALIDBLOCK"
        if isinstance(item, DenseResourceAttr):
            self.resources[item.resource] = None
        if self.aliases is None or not (item.alias_prefix or item in self.aliases.chosen):
            return super().__missing__(item)
        name = self.aliases.name(item)
        if item not in self.definitions:
            self.definitions[item] = item.spell(self)
        if not self._in_op_location:
            self.aliases.need_early(item)
            self[item] = name
        return name

    # For forms.

    def types(self, values: Iterable[Value]) -> str:
        return ", ".join([self[value.type] for value in values])

    def typed(self, values: Sequence[Value]) -> str:
        """`%a, %b : f32, i32`"""
        if len(values) == 1:
            return f"{self[values[0]]} : {self[values[0].type]}"
        return f"{self.join(values)} : {self.types(values)}"

    def mixed(self, items: Iterable[Mixed]) -> str:
        """`%a, 4`, without brackets."""
        return ", ".join([str(item) if isinstance(item, int) else self[item] for item in items])

    def arrow(self, types: Sequence[Type]) -> str:
        """` -> f32` or ` -> (f32, i32)`; nothing where there are no types."""
        return f" -> {spell_results(self, types)}" if types else ""

    def signature(self, op: Operation) -> str:
        """`(operand types) -> result types`"""
        return self[FunctionType(op.operand_types, op.result_types)]

    def attributes(self, op: Operation, *shown: str, keyword: bool = False) -> str:
        """` {...}` with the discardable attributes, and the properties `shown` unless default."""
        entries = op.attributes
        if shown:
            found, defaults = op.properties, op.schema.defaults
            entries = entries | {k: found[k] for k in shown if found.get(k) is not defaults.get(k)}
        return self.dictionary(entries, keyword) if entries else ""

    def dictionary(self, entries: Mapping[str, Attribute], keyword: bool = False) -> str:
        """` {...}`, or ` attributes {...}`; nothing where there are no entries."""
        if not entries:
            return ""
        return f"{' attributes' * keyword} {spell_dictionary(self, sorted(entries.items()))}"

    def argument(
        self, argument: BlockArgument, entries: Mapping[str, Attribute] | None = None
    ) -> str:
        """`%a: f32`, with any attributes and location."""
        text = f"{self[argument]}: {self[argument.type]}"
        if entries:  # upstream makes no aliases for these
            text += f" {spell_dictionary(_Unaliased(self), sorted(entries.items()))}"
        if not self.options.debug_info:
            return text
        location = argument.location.resolve()
        self[location]  # it gets an alias, though it is written out here
        return f"{text} {location.spell(self)}"

    def region(
        self,
        region: Region,
        *,
        arguments: bool = True,
        terminators: bool = True,
        empty_block: bool = False,
    ) -> str:
        """`{...}`. The entry block gets a label to show `arguments`, or an `empty_block`."""
        if self.options.skip_regions:
            return "{...}"
        outer_indent, outer_dialect = self.indent, self._default_dialect
        self._default_dialect = getattr(region.parent, "default_dialect", "")
        self.indent = indent = outer_indent + "  "
        lines = ["{"]
        for number, block in enumerate(region.blocks):
            if number or (arguments and block.arguments) or (empty_block and not block.first):
                lines.append(outer_indent + self._label(block, is_entry=number == 0))
            for op in block:
                if terminators or number or op.next or not op.is_terminator:
                    lines.append(indent + self.statement(op))
        lines.append(outer_indent + "}")
        self.indent, self._default_dialect = outer_indent, outer_dialect
        return "\n".join(lines)

    # The rest.

    def _label(self, block: Block, is_entry: bool) -> str:
        arguments = f"({', '.join(map(self.argument, block.arguments))})" if block.arguments else ""
        if is_entry and not block.use_set:
            return f"{self[block]}{arguments}:"
        sources = sorted((self[each] for each in block.predecessors), key=lambda n: (len(n), n))
        if not sources:
            comment = "  // no predecessors"
        elif len(sources) == 1:
            comment = f"  // pred: {sources[0]}"
        else:
            comment = f"  // {len(sources)} preds: {', '.join(sources)}"
        return f"{self[block]}{arguments}:{comment}"

    def operation(self, op: Operation) -> str:
        location = self._op_location(op.location) if self.options.debug_info else ""
        if self.options.generic or not (isinstance(op, CustomOp) and op.fits_its_form):
            text = self._generic(op)
        elif op.dialect == self._default_dialect and op.name.count(".") == 1:
            text = op.name[len(op.dialect) + 1 :] + op.print(self)
        else:
            text = op.name + op.print(self)
        if not op.results:
            return text + location
        results = self[op.results[0]] if len(op.results) == 1 else self._namer.definitions[op]
        return f"{results} = {text}{location}"

    statement = operation  # an op on a line of its own

    def whole(self, root: Operation) -> str:
        return self.statement(root)

    def _op_location(self, location: Location) -> str:
        self._in_op_location = True
        text = spell_nested(self, location.resolve())
        self._in_op_location = False
        return f" loc({text})"

    def _generic(self, op: Operation) -> str:
        # Aliases are numbered in the order in which these parts are made, not that of the text.
        regions = ", ".join([self.region(region, empty_block=True) for region in op.regions])
        signature = self.signature(op)
        attributes = op.attributes
        if self.options.assume_verified or _passes(_check_fields, op):
            attributes = {**attributes, **op.derived_attributes()}
        for key, value in sorted((op.properties | attributes).items()):
            if key != WHOLE_PROPERTIES:
                self[value]  # which numbers its aliases
        successors = f"[{self.join(op.successors)}]" if op.successors else ""
        return (
            f"{quoted(op.name)}({self.join(op.operands)}){successors}{self._properties(op)}"
            f"{regions and f' ({regions})'}{self.dictionary(attributes)} : {signature}"
        )

    def _properties(self, op: Operation) -> str:
        if WHOLE_PROPERTIES not in op.properties:
            return f" <{self.dictionary(op.properties)[1:]}>" if op.properties else ""
        whole = op.properties[WHOLE_PROPERTIES]
        # Upstream gives no aliases to an unknown op's properties; a known one's would get them.
        return f" <{self[whole] if op.dialect in DIALECTS else whole.spell(_Unaliased(self))}>"


class _Unaliased(Speller):
    """Uses the aliases that the rest of the file calls for, and makes no new ones."""

    def __init__(self, printer: Printer) -> None:
        self.printer = printer
        self.hex_above, self.elide_above = printer.hex_above, printer.elide_above

    def __missing__(self, item: Spelled) -> str:
        aliases = self.printer.aliases
        if (aliases and aliases.borrow(item)) or isinstance(item, DenseResourceAttr):
            return self.printer[item]
        return super().__missing__(item)


def print_chunks(op: Operation, options: PrintOptions) -> list[bytes | memoryview]:
    """The op's text in pieces, so that weights go from the input to the output uncopied."""
    with bulk_work():
        if not options.generic and not options.assume_verified and not _passes(verify, op):
            options = options._replace(generic=True)
        if op.parent is None and not options.local_scope:
            return _print_file(op, options)
        scope = op
        while scope.parent and not (options.local_scope and scope.is_isolated):
            scope = scope.parent
        return [_encode(_printer(scope, options, None).whole(op))]


def to_text(op: Operation, options: PrintOptions | None = None) -> str:
    return b"".join(print_chunks(op, options or PrintOptions())).decode(errors="surrogateescape")


def _check_fields(op: Operation) -> None:
    """Less than `verify`, which may itself print ops for its messages."""
    if op.is_registered:
        check_counts(op)
        check_properties_and_types(op)


def _passes(check: Callable[[Operation], None], op: Operation) -> bool:
    try:
        check(op)
    except DiagnosticError:
        return False
    return True


def _printer(root: Operation, options: PrintOptions, aliases: Aliases | None) -> Printer:
    make: Callable[..., Printer] = options.kept.printer if options.kept else Printer
    return make(root, options, aliases)


def _print_file(op: Operation, options: PrintOptions) -> list[bytes | memoryview]:
    aliases = Aliases()
    printer = _printer(op, options, aliases)
    body = printer.whole(op)
    if aliases.settle():
        printer = _printer(op, options, aliases)
        body = printer.whole(op)
    above: list[str] = []
    below: list[str] = []
    for item, name in aliases.names.items():
        lines = above if aliases.is_early(item) else below
        lines.append(f"{name} = {printer.definitions[item]}\n")
    text = "".join([*above, body, "\n", *below])
    external, limit = options.external_resources or {}, options.elide_resources_above
    return [_encode(text), *resource_section(printer.resources, external, limit)]


def _encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def to_excerpt(op: Operation, generic: bool) -> str:
    """For a message: it needs no aliases, and leaves out large constants."""
    return to_text(op, PrintOptions(generic=generic, local_scope=True, elide_above=16))


def to_html(op: Operation) -> str:
    """Highlighted, and without weights."""
    from pyopt.syntax.highlighting import for_notebook

    text = to_text(op, PrintOptions(elide_above=100, elide_resources_above=0))
    return for_notebook(text.partition("\n{-#\n")[0].rstrip())
