"""The ops between products are limited by memory, so their innermost loops should walk along it."""

from pyopt.dialects import linalg
from pyopt.rewrite import Decline, NoMatch, Rewriter, pattern
from pyopt.transforms.linalg.interchange import interchange


@pattern
def walk_along_rows(op: linalg.StructuredOp, rewriter: Rewriter) -> None:
    """for h, w, kh, kw: O[h, w] = max(O[h, w], I[h + kh, w + kw])  ->  for h, kh, kw, w: ...

    Each element still meets its operands in the old order, but neighbours now go in one vector.
    """
    if op.is_all_parallel or len(op.inits) != 1 or not op.is_on_tensors:
        raise NoMatch("it is not a reduction into one tensor")
    [output] = op.init_maps
    if not output.is_projected_permutation or not output.results:
        raise Decline("its output is a scalar, or is not indexed by plain loops")
    row = output.selected_dims[-1]
    if row == op.num_loops - 1:
        raise NoMatch("its innermost loop walks along the output already")
    if any(row in index.dims for map in op.indexing_maps for index in map.results[:-1]):
        raise Decline("that loop would jump between the rows of an input")
    if any(each.is_observable() for each in op.body):
        raise Decline("its body has effects, whose order would change")
    if not isinstance(generic := op, linalg.Generic):
        rewriter.replace(op, generic := linalg.as_generic(op))
    others = [loop for loop in range(generic.num_loops) if loop != row]
    interchange(generic, rewriter, [*others, row])
