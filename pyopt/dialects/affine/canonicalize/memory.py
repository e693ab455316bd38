"""Simplifications of loads, stores and transfers."""

from pyopt.dialects import memref
from pyopt.dialects.affine.counters import simplest
from pyopt.dialects.affine.dma import Dma
from pyopt.dialects.affine.memory import AffineAccess, Load, Prefetch, Store
from pyopt.dialects.shaped import ranked_source
from pyopt.ir.affine import Constant
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.symbols import nearest_symbol_table, symbols_in
from pyopt.rewrite import Decline, Folded, PatternSet, Replacement, Revised, Rewriter, fold

patterns = PatternSet()


@fold
def access_through_cast(op: Load | Store | Prefetch) -> Folded:
    """load (cast %m)[%i] -> load %m[%i]"""
    source = ranked_source(op.memref)
    return None if source is None else Revised(memref=source)


@fold
def transfer_through_cast(op: Dma) -> Folded:
    operands = [ranked_source(operand) or operand for operand in op.operands]
    return None if operands == op.operands else Revised(operands)


@fold
def load_of_constant_global(op: Load) -> Folded:
    name = op.memref.defined_by(memref.GetGlobal)
    if not name or not (table := nearest_symbol_table(op)):
        return None
    variable = symbols_in(table).get(name.symbol)
    if not isinstance(variable, memref.Global) or not variable.constant:
        return None
    if not isinstance(contents := variable.initial_value, DenseElementsAttr):
        return None
    if contents.is_splat:
        return contents.element()
    indices = [each.value for each in op.map.results if isinstance(each, Constant)]
    return contents.element_at(indices) if len(indices) == len(op.map.results) else None


@patterns.add
def compose_subscripts(op: AffineAccess, rewriter: Rewriter) -> Replacement:
    """load %m[apply (d0 + 1) (%i)] -> load %m[%i + 1]"""
    if (subscripts := simplest(op.subscripts)) == op.subscripts:
        raise Decline("the subscripts are as simple as they get")
    return op.with_fields(map=subscripts.map, indices=subscripts.operands)
