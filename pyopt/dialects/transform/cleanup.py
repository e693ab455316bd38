"""Ops that run a pass, or patterns, on the inside of their payload."""

from collections.abc import Mapping

from pyopt.dialects.transform.base import SIGNATURE, ApplyForm, PatternDescriptor, TransformOp
from pyopt.dialects.transform.types import HANDLE
from pyopt.ir import Attribute
from pyopt.ir.attribute_kinds import DICTIONARY, I64, STRING
from pyopt.ir.attributes import DictionaryAttr
from pyopt.ir.fields import Flag, Operand, Property, Result, SubRegion
from pyopt.ir.spelling import quoted
from pyopt.syntax import Notation, Printer, Reader


class ApplyCSE(ApplyForm, name="transform.apply_cse"):
    """Eliminates common subexpressions inside each target."""


class ApplyDCE(ApplyForm, name="transform.apply_dce"):
    """Erases the dead ops inside each target."""


class ApplyPatterns(ApplyForm, name="transform.apply_patterns"):
    """Applies the sets of patterns in its body, and folds, until none applies."""

    syntax = "`to` $target $region attr-dict `:` type($target)"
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


class Options(Notation):
    """A dictionary whose keys are always quoted."""

    rule = "attributes"

    def read(self, reader: Reader, entries: Mapping[str, Attribute]) -> DictionaryAttr:
        return DictionaryAttr.of(entries)

    def write(self, p: Printer, options: DictionaryAttr) -> str:
        return f"{{{', '.join(f'{quoted(key)} = {p[value]}' for key, value in options.items)}}}"


class ApplyRegisteredPass(TransformOp, name="transform.apply_registered_pass"):
    """Runs any pass on each target."""

    syntax = f"""
        $pass_name (`with` `options` `=` custom<Options>($options)^)? `to` $target {SIGNATURE}
    """
    notations = (Options,)
    consumes = (0,)

    pass_name = Property(STRING)
    options = Property(DICTIONARY, default=DictionaryAttr(()))
    target = Operand(HANDLE)
    result = Result(HANDLE)
