"""Ops that run a pass, or patterns, on the inside of their payload."""

from typing import Self

from pyopt.dialects.transform.base import HANDLE, ApplyForm, Signature, TransformOp
from pyopt.ir.attributes import DictionaryAttr
from pyopt.ir.constraints import DICTIONARY, I64, STRING
from pyopt.ir.fields import Flag, Operand, Property, Result, SubRegion
from pyopt.ir.spelling import quoted
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, StringToken, ValueRef


class ApplyCSE(ApplyForm, name="transform.apply_cse"):
    pass


class ApplyDCE(ApplyForm, name="transform.apply_dce"):
    pass


class PatternDescriptor(CustomOp):
    """Stands for a set of patterns inside `transform.apply_patterns`."""

    form = "_TRANSFORM_BARE"

    @classmethod
    def parse(cls, reader: Reader, attributes: Attributes) -> Self:
        return cls.build(attributes)

    def print(self, p: Printer) -> str:
        return p.attributes(self)


class CanonicalizationPatterns(PatternDescriptor, name="transform.apply_patterns.canonicalization"):
    pass


class ApplyPatterns(ApplyForm, name="transform.apply_patterns"):
    form = "_TRANSFORM_PATTERNS"
    has_graph_regions = True
    needs_terminators = False

    apply_cse = Flag()
    max_iterations = Property(I64, default=-1)
    max_num_rewrites = Property(I64, default=-1)
    region = SubRegion(blocks="at most one")

    def verify_self(self) -> None:
        for op in (op for block in self.region.blocks for op in block):
            if op.is_registered and not isinstance(op, PatternDescriptor):
                error = self.error(
                    "expected children ops to implement PatternDescriptorOpInterface"
                )
                raise error.with_note(op.location, "op without interface")


class ApplyRegisteredPass(TransformOp, name="transform.apply_registered_pass"):
    form = "_TRANSFORM_PASS"
    in_syntax = ("pass_name", "options")
    consumes = (0,)

    pass_name = Property(STRING)
    options = Property(DICTIONARY, default=DictionaryAttr(()))
    target = Operand(HANDLE)
    result = Result(HANDLE)

    @classmethod
    def parse(
        cls,
        reader: Reader,
        name: StringToken,
        options: Attributes,
        target: ValueRef,
        signature: Signature,
    ) -> Self:
        entries = DictionaryAttr.of(options or {})
        return cls.from_signature(reader, [target], signature, pass_name=name.text, options=entries)

    def print(self, p: Printer) -> str:
        entries = ", ".join(f"{quoted(key)} = {p[value]}" for key, value in self.options.items)
        options = entries and f" with options = {{{entries}}}"
        return f" {quoted(self.pass_name)}{options} to {p[self.target]}{self.print_signature(p)}"
