from pyopt.conversions.library_calls import call_library
from pyopt.ir import Operation
from pyopt.passes import Pass
from pyopt.rewrite import convert


class ConvertLinalgToStandardPass(Pass, name="convert-linalg-to-std"):
    """Turn linalg ops on memrefs into calls of a library that you provide.

    A generic op calls its `library_call`. A named op calls a function that is named after it and
    its operands' types, such as `linalg_fill_f32_view4xf32`.
    """

    anchor = "builtin.module"

    def run(self, root: Operation) -> None:
        convert(
            root,
            [call_library.configured(meanings={})],
            is_legal=lambda op: op.dialect in ("affine", "arith", "func", "memref", "scf"),
            must_go=lambda op: op.dialect == "linalg",
            fold=True,
        )
