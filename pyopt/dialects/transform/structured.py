"""Ops that find and rewrite linalg ops."""

from collections.abc import Sequence

from pyopt.dialects.transform.base import SIGNATURE, FunctionalForm, ReplacingForm
from pyopt.dialects.transform.types import HANDLE
from pyopt.ir import Type
from pyopt.ir.attribute_kinds import (
    DICTIONARY,
    I64_ARRAY,
    STRING,
    array_of,
    numbered_cases,
    type_kind,
)
from pyopt.ir.fields import OptionalProperty, Result, SubRegion
from pyopt.ir.permutations import is_permutation
from pyopt.ir.types import i32

_INTERFACES = ("LinalgOp", "TilingInterface", "LoopLikeInterface")
_TYPE = type_kind(Type, "any type attribute")


class Match(FunctionalForm, name="transform.structured.match"):
    """The ops inside the one target that pass every filter."""

    syntax = f"""
        (`ops` `{{` $ops^ `}}`)? (`interface` `{{` $interface^ `}}`)? (`attributes` $op_attrs^)?
        (`filter_result_type` `=` $filter_result_type^)?
        (`filter_operand_types` `=` $filter_operand_types^)? `in` $target {SIGNATURE}
    """

    ops = OptionalProperty(array_of(STRING, "string array attribute"))
    interface = OptionalProperty(numbered_cases(_INTERFACES, i32, "An interface to match"))
    op_attrs = OptionalProperty(DICTIONARY)
    filter_result_type = OptionalProperty(_TYPE)
    filter_operand_types = OptionalProperty(array_of(_TYPE, "type array attribute"))
    result = Result(HANDLE)


class ConvertConv2DToImg2Col(FunctionalForm, name="transform.structured.convert_conv2d_to_img2col"):
    """Turns a convolution into a gather of columns and a matrix product."""

    consumes = (0,)

    columns = Result(HANDLE)
    transformed = Result(HANDLE)

    def result_names(self) -> Sequence[str]:
        return "img2col_tensor", "transformed"


class Generalize(ReplacingForm, name="transform.structured.generalize"):
    """Turns a named op into the `linalg.generic` that it stands for."""


class DecomposeInterface(ReplacingForm, name="transform.structured.decompose_interface"):
    """Turns a `linalg.softmax` into the structured ops that it stands for."""


class Interchange(FunctionalForm, name="transform.structured.interchange"):
    """Reorders the loops of a `linalg.generic`."""

    syntax = f"$target (`iterator_interchange` `=` $iterator_interchange^)? {SIGNATURE}"
    consumes = (0,)

    iterator_interchange = OptionalProperty(
        I64_ARRAY.where("whose value is non-negative", lambda values: min(values, default=0) >= 0),
        implied=(),
    )
    result = Result(HANDLE)

    def verify_self(self) -> None:
        order = self.iterator_interchange or ()
        if not is_permutation(order):
            found = ", ".join(map(str, order))
            raise self.error(f"expects iterator_interchange to be a permutation, found {found}")


class FlattenElementwise(ReplacingForm, name="transform.structured.flatten_elementwise"):
    """Merges all loops of an elementwise op into one."""


class Replace(ReplacingForm, name="transform.structured.replace"):
    """Puts a copy of the one op in its body in the place of each target. Neither has operands."""

    syntax = "$target attr-dict-with-keyword $region `:` functional-type(operands, results)"
    is_isolated = has_graph_regions = True
    needs_terminators = False

    region = SubRegion("one", "bodyRegion")

    def verify_self(self) -> None:
        if (op := self.region.entry.first) is None or op.next:
            raise self.error("expected one operation in block")
        if op.operands:
            raise op.error("expected replacement without operands")
        if op.regions and not op.is_isolated:
            raise op.error("expect op that is isolated from above")
