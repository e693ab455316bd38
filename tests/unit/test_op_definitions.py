"""What must hold of every op that pyopt defines."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from importlib import import_module
from inspect import signature
from pathlib import Path

import pytest

import pyopt
from pyopt.dialects import (
    affine,
    bufferization,
    cf,
    linalg,
    llvm,
    memref,
    scf,
    shape,
    shaped,
    tensor,
    vector,
)
from pyopt.ir.registry import DIALECTS, all_ops, definitions_in
from pyopt.ir.symbols import symbols_in

PACKAGES = {
    name: dialect.module
    for name, dialect in DIALECTS.items()
    if dialect.module and dialect.module.startswith("pyopt.dialects.")
}


@pytest.mark.parametrize("package", [*PACKAGES.values(), "pyopt.dialects.shaped"])
def test_no_import_hides_a_definition_of_a_dialect(package):
    """At run time, `import *` also brings what a module has imported. Type checkers do not."""
    exported = vars(import_module(package))
    for home in star_imported_by(package):
        for name, item in vars(import_module(home)).items():
            if not name.startswith("_") and getattr(item, "__module__", None) == home:
                assert exported[name] is item, f"{home}.{name}"


def star_imported_by(package):
    with open(import_module(package).__file__) as lines:
        return [line.split()[1] for line in lines if line.endswith(" import *\n")]


@pytest.mark.parametrize("dialect", PACKAGES)
def test_a_dialect_exports_its_ops(dialect):
    package = import_module(PACKAGES[dialect])
    for kind in definitions_in(dialect).values():
        assert getattr(package, kind.__name__) is kind


# Creating.

RARE_OPS = """
func.func @f(%v: vector<4xf32>, %on: vector<4xi1>, %m: memref<8xf32>, %i: index, %p: !llvm.ptr,
             %byte: i8, %n: i64, %bound: f64, %seed: i32, %t: tensor<2x2xf32>) {
  %0 = bufferization.alloc_tensor(%i) : tensor<?xf32>
  %1 = builtin.unrealized_conversion_cast %i : index to i64
  vector.maskedstore %m[%i], %on, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  "llvm.intr.memset"(%p, %byte, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %2 = llvm.intr.atan2(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %3 = linalg.fill_rng_2d ins(%bound, %bound, %seed : f64, f64, i32) outs(%t : tensor<2x2xf32>)
    -> tensor<2x2xf32>
  %4 = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>,
    affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
    ins(%t, %t : tensor<2x2xf32>, tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  transform.apply_patterns to %root {
    transform.apply_patterns.vector.transfer_to_scf
  } : !transform.any_op
  %0 = transform.cast %root : !transform.any_op to !transform.any_op
  %1:4 = transform.structured.tile_reduction_using_for %0 by tile_sizes = [4] : (!transform.any_op)
    -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
}"""

# For an op with a `create` of its own: the arguments that would make it again.
ARGUMENTS = {
    affine.DelinearizeIndex: lambda op: (
        op.linear_index, op.basis, len(op.basis) == len(op.results)
    ),
    affine.LinearizeIndex: lambda op: (op.multi_index, op.basis, op.disjoint),
    affine.For: lambda op: (op.lower, op.upper, op.step, op.inits),
    affine.If: lambda op: (op.tested,),
    affine.Load: lambda op: (op.memref, op.subscripts),
    affine.Write: lambda op: (op.value, op.memref, op.subscripts),
    affine.Parallel: lambda op: (
        [each.lower for each in op.ranges()],
        [each.upper for each in op.ranges()],
        op.steps,
        op.reductions,
        op.result_types,
    ),
    bufferization.Dealloc: lambda op: (op.duties, op.retained),
    cf.Jump: lambda op: op.edges,
    cf.TwoWayBranch: lambda op: (op.condition, *op.edges, op.weights),
    cf.ManyWayBranch: lambda op: (op.flag, op.edges[0], op.cases),
    linalg.NamedOp: lambda op: (op.inputs, op.inits),
    linalg.Generic: lambda op: (op.inputs, op.inits, op.indexing_maps, op.iterator_types),
    linalg.Rearrangement: lambda op: (op.input, op.init, getattr(op, op.list_name)),
    llvm.Alloca: lambda op: (op.element, op.count, op.alignment, op.result.type),
    llvm.Call: lambda op: (symbols_in(op.parent.parent)[op.callee], op.operands),
    llvm.GetElementPtr: lambda op: (op.base, op.element, op.indices),
    memref.SubView: lambda op: (op.source, *op.box, op.dropped_dims),
    scf.For: lambda op: (op.lower_bound, op.upper_bound, op.step, op.inits),
    scf.Forall: lambda op: (op.lower_bounds, op.upper_bounds, op.steps, op.inits, op.mapping),
    scf.If: lambda op: (op.condition, op.result_types),
    scf.InParallel: lambda op: (),
    scf.Parallel: lambda op: (op.lower_bounds, op.upper_bounds, op.steps),
    shape.ConstShape: lambda op: (op.shape.listed(), op.result.type),
    shaped.Expand: lambda op: (op.source, op.groups, op.result.type, op.output_shape),
    tensor.Empty: lambda op: (op.sizes, op.result.type.element, op.result.type.encoding),
    tensor.Pad: lambda op: (op.source, op.low, op.high, op.region.clone(), op.result.type),
    vector.ExtractStridedSlice: lambda op: (op.source, op.offsets, op.sizes),
    vector.InsertStridedSlice: lambda op: (op.value, op.dest, op.offsets),
    vector.Load: lambda op: (op.result.type, op.base, op.indices),
    vector.Mask: lambda op: (op.region.entry.first.clone(), op.mask, op.passthru),
    vector.TransferRead: lambda op: (
        op.result.type, op.base, op.indices, op.padding, op.permutation_map, op.in_bounds, op.mask
    ),
    vector.TransferWrite: lambda op: (
        op.value, op.base, op.indices, op.permutation_map, op.in_bounds, op.mask
    ),
}  # fmt: skip


@cache
def examples():
    """Ops by their class, from each input of a lit test that has one of a new class."""
    found, unseen = defaultdict(list), set(all_ops())
    files = sorted(Path(__file__).parent.parent.glob("**/*.mlir"))
    for text in [
        RARE_OPS,
        *(part for f in files for part in f.read_bytes().decode("latin1").split("// -----")),
    ]:
        words = re.findall(r"[\w.]+", re.sub("//.*", "", text))
        if unseen.intersection(words) and "expected-error" not in text:
            with suppress(pyopt.DiagnosticError):
                for op in pyopt.parse(text, allow_unregistered=True).walk():
                    found[type(op)].append(op)
                    unseen.discard(op.name)
    return dict(found)


def owner_of_create(kind):
    return next(base for base in kind.__mro__ if "create" in vars(base))


def like(kind):
    """Examples of the op, or else of those with the same fields and the same `create`."""

    def layout(each):
        return [*map(type, each.schema.fields.values()), *each.schema.fields, owner_of_create(each)]

    alike = (ops for other, ops in examples().items() if layout(other) == layout(kind))
    return examples().get(kind) or next(alike, [])


def fields_of(op):
    names = [name for name, field in op.schema.fields.items() if field in op.schema.properties]
    return {name: getattr(op, name) for name in names} | op.schema.disassemble(op, ())


def create_again(kind, op):
    fields, owner = fields_of(op), owner_of_create(kind)
    if owner is linalg.NamedOp:
        settings = {field.name: fields[field.name] for field in op.schema.properties}
        return kind.create(*ARGUMENTS[owner](op), **settings)
    if owner in ARGUMENTS:
        return kind.create(*ARGUMENTS[owner](op))
    if owner is not pyopt.Operation:
        return kind.create(
            *(fields[name] for name in signature(kind.create).parameters if name in fields)
        )
    return kind.create(*[fields.pop(name) for name in kind.schema.positional], **fields)


def own_ops(dialect):
    kinds = definitions_in(dialect).values()
    return [kind for kind in kinds if issubclass(kind, pyopt.Operation)]


@pytest.mark.parametrize("dialect", PACKAGES)
def test_every_op_can_be_created(dialect):
    for kind in own_ops(dialect):
        if issubclass(kind, linalg.NamedOp) and kind not in examples():
            continue  # see the next test
        made = []
        for op in like(kind):
            with suppress(KeyError):  # a call of a value has no function to be created from
                made.append((op, create_again(kind, op)))
        same = [
            type(new) is kind and (new.operands, new.result_types) == (op.operands, op.result_types)
            for op, new in made
        ]
        assert any(same), f"no lit test has a {kind.name} that its create makes again"
        if owner_of_create(kind) is pyopt.Operation:
            assert all(same), kind.name
            assert all(new.properties == op.properties for op, new in made if type(op) is kind)


def test_every_named_linalg_op_is_created_with_its_body():
    for kind in own_ops("linalg"):
        if issubclass(kind, linalg.NamedOp) and kind not in examples():
            elements = (
                "i32" if "unsigned" in kind.name else "i1" if kind is linalg.Select else "f32"
            )
            type = pyopt.parse_type(f"tensor<?x{elements}>")
            *inputs, init = pyopt.Block([type] * kind.formula.num_operands).arguments
            op = kind.create(inputs, [init])
            assert op.result_types == (type,) and len(op.yielded) == 1


def test_inferred_result_types_are_those_of_the_text():
    inferring = set()
    for kind, ops in examples().items():
        if kind.is_registered and kind.schema.results and owner_of_create(kind) is pyopt.Operation:
            results = {group.name for group in kind.schema.results}
            for op in ops:
                fields = {name: each for name, each in fields_of(op).items() if name not in results}
                with suppress(TypeError):
                    if op.results and kind.create(**fields).result_types == op.result_types:
                        inferring.add(kind.name)
    assert inferring >= set(
        """
        arith.addui_extended arith.cmpi arith.constant bufferization.clone complex.create
        linalg.pack linalg.softmax memref.collapse_shape memref.extract_strided_metadata
        memref.load memref.transpose tensor.collapse_shape tensor.concat tensor.extract_slice
        tensor.from_elements vector.deinterleave vector.extract vector.gather vector.scatter
        vector.to_elements vector.transpose
        """.split()  # noqa: SIM905
    )


@pytest.mark.parametrize("dialect", PACKAGES)
def test_every_op_has_a_summary(dialect):
    """It is the first line of the op's own docstring, and ends as a sentence does."""
    summaries = {kind.name: (kind.__doc__ or "").partition("\n")[0] for kind in own_ops(dialect)}
    assert not [name for name, summary in summaries.items() if not summary.endswith(".")]
