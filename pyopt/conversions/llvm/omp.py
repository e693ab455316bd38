"""omp to llvm. The ops stay, with the types of the llvm dialect."""

from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import omp
from pyopt.rewrite import NoMatch, PatternSet

patterns = PatternSet()


@patterns.add
def convert_openmp_types(
    op: omp.Construct | omp.LoopNest | omp.Yield | omp.DeclareReduction, b: Lowering
) -> None:
    """`omp.loop_nest (%i) : index` -> `omp.loop_nest (%i) : i64`"""
    entries = [region.entry for region in op.regions if region.blocks]
    types = [*op.operand_types, *(type for block in entries for type in block.argument_types)]
    if list(map(b.type, types)) == types:
        raise NoMatch("its types are legal")
    op.set_operands(b.values(op.operands))
    for block in entries:
        b.retype_arguments(block)
    if isinstance(op, omp.DeclareReduction):
        b.update(op, type=b.type(op.type))
