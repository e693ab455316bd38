"""From an FX graph to linalg on tensors, by way of torch-mlir."""

import re
import subprocess
import sys

from torch.fx import GraphModule

from pyopt.builders import Scalar, Shaped, generic, loops
from pyopt.dialects import arith, tm_tensor
from pyopt.dialects.builtin import Module
from pyopt.frontends.pytorch.graphs import CannotCompile
from pyopt.reading import parse
from pyopt.rewrite import Builder

try:
    from torch_mlir import fx, ir
    from torch_mlir.extras import fx_decomp_util
except ImportError:
    raise ImportError(
        "compiling a PyTorch model needs torch-mlir. Install it with: pip install torch-mlir",
        name="torch_mlir",
    ) from None

default_decompositions = fx_decomp_util.get_decomposition_table

# In a process of its own, since some graphs crash it.
_TO_LINALG = [
    *(sys.executable, "-m", "torch_mlir.tools.opt"),
    "--torchdynamo-export-to-torch-backend-pipeline",
    "--torch-backend-to-linalg-on-tensors-backend-pipeline",
    "--mlir-print-debuginfo",
    "--mlir-print-op-on-diagnostic=false",
]


def import_graph(graph: GraphModule) -> Module:
    """`@main` has a parameter for each of the graph's inputs. Locations are in the model's code."""
    try:
        module = fx.stateless_fx_import(graph, output_type="raw")
    except Exception as error:  # it raises all kinds
        raise CannotCompile(f"torch-mlir cannot import the graph: {error}") from error
    # PyTorch's guards see to it that a dynamic size is never broadcast from 1.
    [main] = module.body.operations
    main.attributes["torch.assume_strict_symbolic_shapes"] = ir.UnitAttr.get(module.context)
    text = module.operation.get_asm(enable_debug_info=True)
    done = subprocess.run(_TO_LINALG, input=text, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise CannotCompile(_cause(done.stderr, text))
    imported = parse(done.stdout, "<torch-mlir>")
    for op in imported.walk():
        if isinstance(op, tm_tensor.Sort):
            _make_nan_greatest(op)
        elif isinstance(op, tm_tensor.Scatter):
            _wrap_negative_indices(op)
    return imported


def _cause(complaints: str, text: str) -> str:
    if unknown := sorted({*re.findall(r'torch\.operator "torch\.([^"]+)"', text)}):
        return f"torch-mlir does not know {', '.join(unknown)}"
    if error := re.search(r".*error: .{,300}", complaints):
        return f"torch-mlir cannot lower the graph: {error[0]}"
    operators = sorted({*re.findall(r"= torch\.(aten\.[\w.]+)", text)})
    return f"torch-mlir crashes on the graph, which has {', '.join(operators)}"


# Two places where what torch-mlir makes is not what PyTorch does.


def _make_nan_greatest(op: tm_tensor.Sort) -> None:
    """A plain comparison leaves a row that has a NaN in disorder."""
    end = op.body.terminator
    if (test := end.operands[0].defined_by(arith.CmpF)) and test.predicate in ("ole", "oge"):
        greater = Scalar(Builder.at(end), test.rhs if test.predicate == "ole" else test.lhs)
        end.set_operands([(greater.is_nan() | test.result).value])


def _wrap_negative_indices(op: tm_tensor.Scatter) -> None:
    """They count from the end."""
    builder, (row, column) = Builder.at(op), loops(2)
    indices, whole = Shaped(builder, op.inputs[1]), Shaped(builder, op.dests[0])
    sizes = [builder.as_value(whole.size(dim)) for dim in op.dimension_map]

    def wrapped(number: Scalar, index: Scalar) -> Scalar:
        size = number.like(0)
        for each, candidate in enumerate(sizes):
            size = (number == each).select(candidate, size)
        return (index < 0).select(index + size.cast(index.type), index)

    op.set_operand(1, generic([column], indices[row, column], wrapped).value)
