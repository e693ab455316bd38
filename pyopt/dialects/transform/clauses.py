"""The form of most transform ops: a target, then lists that each follow a keyword."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Self

from pyopt.dialects.transform.base import HANDLE, Signature, TransformOp
from pyopt.ir import DYNAMIC, Mixed, Operation
from pyopt.ir.constraints import I32_ARRAY
from pyopt.ir.fields import SEGMENT_SIZES, Operand, join_mixed
from pyopt.syntax import Printer, Reader, Token, ValueRef, rule


class Scalable(NamedTuple):
    """`[4]` among the entries: that many times `vector.vscale`."""

    size: int


class WrittenClause(NamedTuple):
    keyword: str
    entries: list[int | Scalable | ValueRef] | ValueRef


@rule
def transform_scalable(reader: Reader, size: int) -> Scalable:
    return Scalable(size)


@rule
def transform_clause(reader: Reader, keyword: list[Token], entries: Any) -> WrittenClause:
    return WrittenClause(" ".join(token.value for token in keyword), entries or [])


class Clause:
    """`keyword [4, %size]`, and the names of the fields in which an op keeps it.

    An op that lacks the field for some kind of entry does not allow that kind.
    """

    def __init__(
        self,
        keyword: str,
        integers: str,
        handles: str = "",
        packed: str = "",
        scalable: str = "",
        is_required: bool = False,
    ) -> None:
        self.keyword = keyword
        self.integers = integers  # with `DYNAMIC` in place of each handle
        self.handles = handles
        self.packed = packed  # `keyword *(%all)`: one handle to all the entries
        self.scalable = scalable  # a flag for each entry
        self.is_required = is_required

    def __get__(self, op: Operation, owner: object = None) -> list[Mixed]:
        """As a member of an op's class, it reads as the list of its entries."""
        return join_mixed(getattr(op, self.integers) or (), getattr(op, self.handles, ()))

    def read(self, written: WrittenClause) -> dict[str, Any] | None:
        """The values of the fields, or None for an entry that is not allowed."""
        if isinstance(entries := written.entries, ValueRef):
            return {self.integers: [], self.packed: entries} if self.packed else None
        flags = [int(isinstance(entry, Scalable)) for entry in entries]
        handles = [entry for entry in entries if isinstance(entry, ValueRef)]
        if (any(flags) and not self.scalable) or (handles and not self.handles):
            return None
        plain = [entry.size if isinstance(entry, Scalable) else entry for entry in entries]
        integers = [DYNAMIC if isinstance(entry, ValueRef) else entry for entry in plain]
        fields = {self.integers: integers, self.handles: handles, self.scalable: flags}
        return {name: value for name, value in fields.items() if name}

    def print(self, op: Operation, p: Printer) -> str:
        if packed := getattr(op, self.packed, None):
            return f" {self.keyword} *({p[packed]})"
        texts = [p.mixed([entry]) for entry in self.__get__(op)]
        if flags := getattr(op, self.scalable, None):
            texts = [f"[{text}]" if flag else text for text, flag in zip(texts, flags, strict=True)]
        return f" {self.keyword} [{', '.join(texts)}]" if texts or self.is_required else ""

    def verify(self, op: Operation) -> None:
        wanted = list(getattr(op, self.integers) or ()).count(DYNAMIC)
        if len(getattr(op, self.handles, ())) != wanted:
            raise op.error(f"expected {wanted} dynamic {self.keyword} values")
        if self.__get__(op) and getattr(op, self.packed, None):
            raise op.error(f"{self.keyword} and {self.packed} are mutually exclusive")


class FunctionalForm(TransformOp):
    """`op %target keyword [4, %size] keyword *(%sizes) : (types) -> types`"""

    form = "_TRANSFORM_FUNCTIONAL"
    clauses: ClassVar[Sequence[Clause]] = ()

    target = Operand(HANDLE)

    @classmethod
    def parse(cls, reader: Reader, target: ValueRef, *parts: Any) -> Self:
        written_clauses, signature = parts
        fields: dict[str, Any] = {"target": target}
        unread = {clause.keyword: clause for clause in cls.clauses}
        for written in written_clauses:
            clause = unread.pop(written.keyword, None)
            if not (given := clause and clause.read(written)):
                raise reader.error(f"unexpected '{written.keyword}' clause")
            fields |= given
        return cls._from_fields(reader, fields, signature)

    @classmethod
    def _from_fields(cls, reader: Reader, fields: dict[str, Any], signature: Signature) -> Self:
        """The signature lists the operands' types in the order of the fields, not of the text."""
        groups = [fields.pop(group.name, []) for group in cls.schema.operands]
        refs = [[group] if isinstance(group, ValueRef) else group for group in groups]
        op = cls.from_signature(reader, [ref for each in refs for ref in each], signature, **fields)
        if cls.schema.has_segments:
            op.properties[SEGMENT_SIZES] = I32_ARRAY.wrap([len(each) for each in refs])
        return op

    def print(self, p: Printer) -> str:
        return f" {p[self.target]}{self.print_clauses(p)}{self.print_signature(p)}"

    def print_clauses(self, p: Printer) -> str:
        return "".join(clause.print(self, p) for clause in self.clauses)

    def is_in_syntax(self, key: str) -> bool:
        in_clause = any(key in (clause.integers, clause.scalable) for clause in self.clauses)
        return in_clause or key == SEGMENT_SIZES or super().is_in_syntax(key)

    def verify_self(self) -> None:
        for clause in self.clauses:
            clause.verify(self)
