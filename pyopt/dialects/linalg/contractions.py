"""Matrix products and their relatives."""

from collections import Counter
from collections.abc import Sequence

from pyopt.dialects import arith, complex
from pyopt.dialects.linalg.formula import Formula
from pyopt.dialects.linalg.named import NamedOp, WithCast, WithOwnMaps
from pyopt.dialects.linalg.structured import MAPS, PARALLEL, REDUCTION
from pyopt.ir import AffineMap, Attribute, Block, Operation, Value
from pyopt.ir.constraints import SHAPED
from pyopt.ir.fields import Property, Results, SubRegion
from pyopt.ir.types import ShapedType, i1, shape_of
from pyopt.syntax import Reader

_MULTIPLY_ADD = {(arith.MulF, arith.AddF), (arith.MulI, arith.AddI), (complex.Mul, complex.Add)}


class Contraction(NamedOp):
    """Sums the products of two operands, each indexed by plain loops."""

    has_fixed_body = True

    def verify_regions(self) -> None:
        super().verify_regions()
        if (len(self.inputs), len(self.inits)) != (2, 1):
            raise self.error("expected op with 2 inputs and 1 output", named=False)
        if self.is_all_parallel:
            raise self.error("expected at least 1 reduction", named=False)
        if not all(map.is_projected_permutation for map in self.indexing_maps):
            raise self.error("expected indexing maps to be projected permutations", named=False)
        if not _multiplies_and_adds(self.body):
            raise self.error("expected add/mul op in the body", named=False)


def is_multiply_add(multiply: Operation | None, add: Operation | None) -> bool:
    """Whether these are the product and the sum of one kind of number, booleans included."""
    if isinstance(multiply, arith.AndI) and isinstance(add, arith.OrI):
        return add.result.type is i1
    return (type(multiply), type(add)) in _MULTIPLY_ADD


def _multiplies_and_adds(body: Block) -> bool:
    """Like upstream's verifier, this lets the sum be converted too."""
    lhs, rhs, accumulator = body.arguments
    add = before_conversions(body.terminator.operands[0]).owner
    terms = [before_conversions(operand) for operand in add.operands] if add else []
    if len(terms) != 2 or accumulator not in terms:
        return False
    terms.remove(accumulator)
    multiply = terms[0].owner
    if multiply is None or not is_multiply_add(multiply, add):
        return False
    return set(map(before_conversions, multiply.operands)) == {lhs, rhs}


def before_conversions(value: Value) -> Value:
    """Looks through ops that have one operand and no effect."""
    seen = set()  # dominance is not yet verified, so there may be a cycle
    while (op := value.owner) and len(op.operands) == 1 and not op.all_effects() and op not in seen:
        seen.add(op)
        value = op.operands[0]
    return value


class Contract(WithOwnMaps, WithCast, Contraction, name="linalg.contract"):
    """Any contraction: the maps must be given, and the loops follow from them."""

    formula = Formula("C[...] += A[...] * B[...]")
    default_maps = ()

    given_maps = Property(MAPS, "indexing_maps")
    outputs = Results(SHAPED)
    region = SubRegion("one", "combiner")

    @property
    def iterator_types(self) -> Sequence[str]:
        output = self.indexing_maps[-1] if self.indexing_maps else AffineMap.identity(0)
        return tuple(
            PARALLEL if i in output.used_dims else REDUCTION for i in range(output.num_dims)
        )

    @classmethod
    def check_settings(cls, reader: Reader, given: dict[str, Attribute]) -> dict[str, Attribute]:
        if "indexing_maps" not in given:
            raise reader.error("expected 'indexing_maps' attribute")
        return super().check_settings(reader, given)

    def verify_self(self) -> None:
        if fault := self._find_unfit_map() or self._find_unfit_loop():
            raise self.error(fault, named=False)

    def _find_unfit_map(self) -> str | None:
        for map, type in zip(self.indexing_maps[:3], self.operand_types, strict=False):
            if not map.is_projected_permutation:
                return "provided affine_map is not a projected permutation"
            if not isinstance(type, ShapedType) and map.results:
                return "affine_map specifies shaped access while operand has non-shaped type"
            if len(map.results) != len(shape_of(type)):
                return "ranks of shaped operand and results of corresponding affine_map differ"
            if map.num_dims != self.indexing_maps[0].num_dims:
                return "iteration spaces of provided affine_maps differ"
        return None

    def _find_unfit_loop(self) -> str | None:
        maps = self.indexing_maps
        reads = Counter(loop for map in maps[:2] for loop in map.used_dims)
        written = {loop for map in maps[2:3] for loop in map.used_dims}
        reduced = [i for i in range(maps[0].num_dims if maps else 0) if i not in written]
        for loop in reduced:
            if reads[loop] == 0:
                return f"iteration space dim at index {loop} not used to access any operand"
            if reads[loop] == 1:
                return (
                    f"iteration space dim at index {loop} is neither a contracting dim "
                    "nor of parallel iteration type"
                )
        return None if reduced else "'indexing_maps' do not specify a contracting dimension"


class Matmul(WithOwnMaps, WithCast, Contraction, name="linalg.matmul"):
    """Adds the product of two matrices to the output."""

    formula = Formula("C[m, n] += A[m, k] * B[k, n]")

    def verify_self(self) -> None:
        for map, usual in zip(self.indexing_maps, self.default_maps[:2], strict=False):
            if not set(map.results) <= set(usual.results):
                raise self.error("Unexpected dim expression in map result.")
            if len(map.results) < 2 and map.dim_positions != (map.num_dims - 1,):
                raise self.error("Invalid broadcast requested, should be (d2).")


class BatchedMatmul(WithOwnMaps, WithCast, Contraction):
    """The loops are b, m, n and k. An input may be transposed, or lack any dimension but k."""

    def verify_self(self) -> None:
        maps, usual = self.indexing_maps, self.default_maps
        if len(maps) != 3:
            raise self.error("Indexing_map attribute must have 3 affine maps.")
        b, m, n, k = range(4)
        self._verify_input(maps[0], usual[0], broadcasts=[(k,), (b, k), (m, k)])
        self._verify_input(maps[1], usual[1], broadcasts=[(k,), (b, k), (k, n)])
        results, loops = maps[2].results, usual[2].selected_dims
        if len(results) != len(loops):
            raise self.error(f"expects {len(loops)} dims, but got ({len(results)}).")
        if not all(loop in result.dims for result, loop in zip(results, loops, strict=True)):
            raise self.error("Invalid output map result dimension.")

    def _verify_input(
        self, map: AffineMap, usual: AffineMap, broadcasts: Sequence[tuple[int, ...]]
    ) -> None:
        if not set(map.results) <= set(usual.results):
            raise self.error(
                "Unexpected result dim expression (outside the set of default result dims)."
            )
        if len(map.results) > 3:
            raise self.error("no. of result dim expressions exceeds 3.")
        if len(map.results) < 3 and map.selected_dims not in broadcasts:
            raise self.error("Invalid broadcast requested.")
        if len(map.results) == 3 and map.selected_dims[0] != 0:
            raise self.error("Invalid batch dimension expression.")


class BatchMatmul(BatchedMatmul, name="linalg.batch_matmul"):
    """A matrix product for each item of a batch."""

    formula = Formula("C[b, m, n] += A[b, m, k] * B[b, k, n]")


class BatchReduceMatmul(BatchedMatmul, name="linalg.batch_reduce_matmul"):
    """Sums the matrix products of a batch."""

    formula = Formula("C[m, n] += A[b, m, k] * B[b, k, n]", loops="b m n k")


class Dot(Contraction, name="linalg.dot"):
    """Adds the dot product of two vectors to the output."""

    formula = Formula("C[] += A[k] * B[k]")


class Matvec(Contraction, name="linalg.matvec"):
    """Adds a matrix times a vector to the output."""

    formula = Formula("C[m] += A[m, k] * B[k]")


class Vecmat(Contraction, name="linalg.vecmat"):
    """Adds a vector times a matrix to the output."""

    formula = Formula("C[n] += A[k] * B[k, n]")


class BatchMatvec(Contraction, name="linalg.batch_matvec"):
    """A matrix times a vector, for each item of a batch."""

    formula = Formula("C[b, m] += A[b, m, k] * B[b, k]")


class BatchVecmat(Contraction, name="linalg.batch_vecmat"):
    """A vector times a matrix, for each item of a batch."""

    formula = Formula("C[b, n] += A[b, k] * B[b, k, n]")


class Mmt4D(Contraction, name="linalg.mmt4d"):
    """The product of two tiled matrices, the second one transposed."""

    formula = Formula(
        "C[m, n, m0, n0] += A[m, k, m0, k0] * B[n, k, n0, k0]", loops="m n k m0 n0 k0"
    )


class BatchMmt4D(Contraction, name="linalg.batch_mmt4d"):
    """A `linalg.mmt4d` for each item of a batch."""

    formula = Formula(
        "C[b, m, n, m0, n0] += A[b, m, k, m0, k0] * B[b, n, k, n0, k0]", loops="b m n k m0 n0 k0"
    )


class QuantizedMatmul(NamedOp, name="linalg.quantized_matmul"):
    """A matrix product that first subtracts each factor's zero point."""

    formula = Formula("C[m, n] += (A[m, k] - ZA) * (B[k, n] - ZB)")


class QuantizedBatchMatmul(NamedOp, name="linalg.quantized_batch_matmul"):
    """A `linalg.quantized_matmul` for each item of a batch."""

    formula = Formula("C[b, m, n] += (A[b, m, k] - ZA) * (B[b, k, n] - ZB)")
