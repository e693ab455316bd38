"""Operand bundles: `["align"(%p, %n : !llvm.ptr, i64)]`."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from pyopt.ir import Operation, Value
from pyopt.ir.attribute_kinds import I32_ARRAY, STRING, array_of
from pyopt.ir.fields import OptionalProperty, Property
from pyopt.ir.spelling import quoted
from pyopt.syntax import Printer


class Bundle(NamedTuple):
    tag: str
    values: list[Value]


class HasBundles(Operation):
    """The values in its bundles are its last operands."""

    bundle_keys = ("op_bundle_sizes", "op_bundle_tags")

    bundle_sizes = Property[Sequence[int]](I32_ARRAY, "op_bundle_sizes", ())
    bundle_tags = OptionalProperty(array_of(STRING, "array attribute"), "op_bundle_tags")

    @property
    def bundles(self) -> list[Bundle]:
        values = iter(self.operands[len(self.operands) - sum(self.bundle_sizes) :])
        pairs = zip(self.bundle_tags or (), self.bundle_sizes, strict=True)
        return [Bundle(tag, list(islice(values, size))) for tag, size in pairs]

    def print_bundles(self, p: Printer) -> str:
        texts = [
            f"{quoted(tag)}({p.typed(values) if values else ''})" for tag, values in self.bundles
        ]
        return f" [{', '.join(texts)}]" if texts else ""

    def verify_bundles(self) -> None:
        sizes, tags = self.bundle_sizes, self.bundle_tags or ()
        if len(sizes) != len(tags):
            message = f"expected {len(sizes)} operand bundle tags, but actually got {len(tags)}"
            raise self.error(message, named=False)
        if min(sizes, default=0) < 0 or sum(sizes) > len(self.operands):
            raise self.error("'op_bundle_sizes' does not match the operands")


def bundle_fields(written: list[Any] | None) -> dict[str, Any]:
    """The fields for what the rule `llvm_bundles` gives."""
    bundles = [Bundle(tag.text, values or []) for tag, values in written or ()]
    return {
        "bundle_operands": [value for bundle in bundles for value in bundle.values],
        "bundle_sizes": [len(bundle.values) for bundle in bundles],
        "bundle_tags": [bundle.tag for bundle in bundles] or None,
    }
