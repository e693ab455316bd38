"""The state of one parse, and what a form's `parse` may ask of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import lark

from pyopt.ir import (
    Attribute,
    Block,
    BlockArgument,
    Diagnostic,
    DiagnosticError,
    Mixed,
    Operation,
    Type,
    Value,
)
from pyopt.ir.diagnostics import error_at
from pyopt.ir.elements import ExternalResources, Resource
from pyopt.ir.floats import FORMATS
from pyopt.ir.interning import Interned
from pyopt.ir.limits import MAX_ATTRIBUTE_SIZE, MAX_NESTING
from pyopt.ir.locations import Location, SourcePosition
from pyopt.ir.source import Source
from pyopt.ir.types import (
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    NoneType,
    TensorType,
    index,
)
from pyopt.syntax import dialect_symbols, grammar, op_lookup
from pyopt.syntax.custom import terminal_of
from pyopt.syntax.errors import syntax_error
from pyopt.syntax.formats.elements import FormatError
from pyopt.syntax.lexer import next_token_start
from pyopt.syntax.repeats import Repeats
from pyopt.syntax.scanning import StringToken
from pyopt.syntax.scopes import RegionScope, ValueNames
from pyopt.syntax.tokens import Span, Token, ValueRef

T = TypeVar("T")
R = TypeVar("R", bound=Interned)

_BUILTIN_NAMES: dict[object, str] = {
    ComplexType: "complex",
    FunctionType: "function",
    IndexType: "index",
    IntegerType: "integer",
    MemRefType: "memref",
    TensorType: "tensor",
}
_MAX_INTEGER_WIDTH = 2**24 - 1


class Argument(NamedTuple):
    """A block argument as the text gives it."""

    ref: ValueRef
    type: Type
    location: Location | Token | None = None  # a token is an alias that is defined further down


class Reader:
    def __init__(self, source: Source, allow_unregistered: bool, grammar: grammar.Grammar) -> None:
        self.grammar = grammar
        self.source = source
        self.allow_unregistered = allow_unregistered
        self.value_names = ValueNames(self)
        self.scopes = [RegionScope()]
        self.open_ops: list[tuple[Any, int]] = []  # the class and offset of each, outermost first
        self.next_arguments: Sequence[Argument] = ()
        self.phrases: dict[bytes, Token] = {}
        self.repeats: Repeats | None = Repeats(self)
        self.aliases: dict[str, Attribute] = {}
        self.symbols: dict[str, Any] = {}  # dialects' types and attributes, by their text
        self.resources: dict[str, Resource] = {}
        self.external_resources: ExternalResources = {}
        self.distinct: dict[int, Attribute] = {}
        self.affine_variables: dict[str, Any] = {}
        self.affine_operators = 0  # so far in the map or set being read
        self.late_locations: list[tuple[Operation | BlockArgument, Token]] = []
        self.checked: set[tuple[object, ...]] = set()  # ops with properties, as seen before
        self._forms: dict[bytes, tuple[Any, Token]] = {}
        self._measures: dict[Interned, tuple[int, int]] = {}
        self._spans: list[Span] = []

    # For forms.

    def value(self, ref: ValueRef, type: Type) -> Value:
        """The value that `%name` stands for, which must have this type."""
        return self.value_names.use(ref, type)

    def values(
        self, refs: Sequence[ValueRef] | None, types: Sequence[Type] | Type | None = index
    ) -> list[Value]:
        """As `value`, with a type for each or one for all. None is an empty list."""
        refs, use = refs or (), self.value_names.use
        if isinstance(types, Type):
            return [use(ref, types) for ref in refs]
        types = types or ()
        if len(refs) != len(types):
            raise self.error(
                "number of operands and types do not match: "
                f"got {len(refs)} operands and {len(types)} types",
                refs[0] if refs else None,
            )
        return list(map(use, refs, types))

    def mixed(self, items: Iterable[int | ValueRef]) -> list[Mixed]:
        """A `mixed_list` with its values resolved."""
        return [item if isinstance(item, int) else self.value(item, index) for item in items]

    def expect(self, found: object, kind: type[T]) -> T:
        """`found`, which the form needs to be a type or attribute of this kind."""
        if isinstance(found, kind):
            return found
        if not isinstance(found, Type):
            raise self.error("invalid kind of attribute specified")
        name = _BUILTIN_NAMES.get(kind)
        detail = f": expected builtin.{name}, but found '{found}'" if name else ""
        end = Token("", offset=self._spans[-1].previous_end)  # types come last, maybe lines later
        raise self.error(f"invalid kind of type specified{detail}", end)

    def choice(self, word: Token, key: str, cases: Sequence[str]) -> str:
        """The case of the attribute `key` that a keyword or a string names."""
        if isinstance(word, StringToken):
            if word.text not in cases:
                raise self.error(f'invalid {key} attribute specification: "{word.text}"', word)
            return word.text
        if word.value not in cases:
            raise self.error(
                "expected string or keyword containing one of the following enum values for "
                f"attribute '{key}' [{', '.join(cases)}]",
                word,
            )
        return str(word.value)

    def name_arguments(self, arguments: Sequence[Argument]) -> None:
        """From `parse_head`: the entry block of the region that follows has these arguments."""
        self.next_arguments = arguments

    def insert(self, op: Operation) -> None:
        """Add an op to the current block. A form that stands for several ops calls this itself."""
        scope = self.scopes[-1]
        if scope.block is None:
            scope.block = scope.region.append(Block())
        op.location = self.op_location
        scope.block.insert(op)

    @property
    def op_location(self) -> Location:
        return SourcePosition(self.source, self.open_ops[-1][1])

    def error(self, message: str, at: Token | None = None) -> DiagnosticError:
        """An error in the custom form being read, at a token or else at the op's name."""
        definition, offset = self.open_ops[-1]
        offset = at.offset if at and at.offset >= 0 else offset
        subject = f"custom op '{definition.name}' " if issubclass(definition, Operation) else ""
        return self.error_at(offset, subject + message)

    def error_after_name(self, message: str) -> DiagnosticError:
        """As `error`, at the token that follows the op's name."""
        _, offset = self.open_ops[-1]
        return self.error(message, Token("", offset=next_token_start(self.source.text, offset)))

    def error_ahead(self, message: str) -> DiagnosticError:
        """As `error`, at the token that follows the form."""
        return self.error(message, Token("", offset=self.next_offset))

    @property
    def next_offset(self) -> int:
        """Where the token after what has just been read starts."""
        return self._spans[-1].token_start

    # For the lexer and the core rules.

    def parse(self, rule: str, span: Span) -> Any:
        context = grammar.current_reader.set(self)
        self._spans.append(span)
        try:
            return self._run_parser(rule, span)
        except lark.UnexpectedToken as error:
            raise syntax_error(error, span) from None
        finally:
            self._spans.pop()
            grammar.current_reader.reset(context)

    def _run_parser(self, rule: str, span: Span) -> Any:
        return self.grammar.parser.parse(span, rule)

    @contextmanager
    def apart(self) -> Iterator[ValueNames]:
        """Read in a fresh scope, which sees no outer names and adds to no outer block."""
        outer = self.value_names, self.scopes, self.open_ops, self.next_arguments
        self.value_names, self.scopes = ValueNames(self), [RegionScope()]
        self.open_ops = self.open_ops.copy()
        try:
            yield self.value_names
        finally:
            self.value_names, self.scopes, self.open_ops, self.next_arguments = outer

    def location(self, offset: int) -> Location:
        return SourcePosition(self.source, offset)

    def error_at(self, offset: int, message: str) -> DiagnosticError:
        return error_at(self.location(offset), message)

    def error_here(self, message: str) -> DiagnosticError:
        """An error at the end of what has just been read."""
        return self.error_at(self._spans[-1].previous_end, message)

    def errors_at(self, offsets: Iterable[int], message: str) -> DiagnosticError:
        return DiagnosticError(*(Diagnostic("error", self.location(at), message) for at in offsets))

    def open_op(self, word: bytes, offset: int) -> Token:
        """Start on a custom op. The token, which takes the name's place, selects its form."""
        if word not in self._forms:
            definition = op_lookup.custom_op(self, word.decode(), offset)
            self._forms[word] = definition, self._terminal(definition, offset)
        definition, token = self._forms[word]
        self.open_ops.append((definition, offset))
        return token

    def parse_fields(self, definition: Any, offset: int, start: int, end: int) -> Any:
        """A dialect's type or attribute, whose name is at `offset` and whose fields follow."""
        if len(self._spans) > MAX_NESTING:
            raise self.error_at(offset, f"type or attribute nests more than {MAX_NESTING} deep")
        span = Span(self, start, end, lead=self._terminal(definition, offset))
        self.open_ops.append((definition, offset))
        item = self.parse("parameters", span)
        self.open_ops.pop()
        return item

    def _terminal(self, definition: Any, offset: int) -> Token:
        try:
            terminal = terminal_of(definition)
            self.grammar.require(terminal, definition.name.partition(".")[0])
        except FormatError as error:
            raise self.error_at(offset, str(error)) from None
        except lark.GrammarError as error:
            message = (
                f"the syntax of '{definition.name}' or of its dialect cannot be parsed: {error}"
            )
            raise self.error_at(offset, message) from None
        return Token(terminal)

    def scalar_type(self, word: bytes, offset: int) -> Token:
        if word not in self.phrases:
            self.phrases[word] = Token("TYPE", self._scalar_type(word.decode(), offset))
        return self.phrases[word]

    def _scalar_type(self, word: str, offset: int) -> Type:
        if word in FORMATS:
            return FloatType(word)
        if word in ("index", "none"):
            return index if word == "index" else NoneType()
        signedness, _, width = word.partition("i")
        if not width.isdigit() or signedness not in ("", "s", "u"):
            raise self.error_at(offset, "expected non-function type")
        if len(width) > 8 or int(width) > _MAX_INTEGER_WIDTH:
            raise self.error_at(offset, f"integer bitwidth is limited to {_MAX_INTEGER_WIDTH} bits")
        return IntegerType(int(width), signedness)  # type: ignore[arg-type]

    def named_type(self, token: Token, is_alias: bool) -> Token:
        token.value = (
            self.alias(token).value if is_alias else dialect_symbols.dialect_type(self, token)
        )
        return token

    def alias(self, token: Token) -> Any:
        if token.value not in self.aliases:
            message = f"undefined symbol alias id '{token.value[1:]}'"
            raise self.error_at(token.offset + len(token.value), message)
        return self.aliases[token.value]

    def resource(self, name: str) -> Resource:
        return self.resources.setdefault(name, Resource(name))

    def within_limits(self, item: R) -> R:
        """A composite type or attribute. Through aliases, a few lines could make it enormous."""
        if item not in self._measures:
            parts = [self._measures.get(part, (0, 1)) for part in item.parts()]
            depth = 1 + max((depth for depth, _ in parts), default=0)
            size = 1 + sum(size for _, size in parts)
            if depth > MAX_NESTING:
                raise self.error_here(f"type or attribute nests more than {MAX_NESTING} deep")
            if size > MAX_ATTRIBUTE_SIZE:
                raise self.error_here(f"type or attribute has more than {MAX_ATTRIBUTE_SIZE} parts")
            self._measures[item] = depth, size
        return item
