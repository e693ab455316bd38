"""For each binary op, the arith op that computes the same once the width is known."""

from collections.abc import Mapping

from pyopt.dialects import arith, index

COUNTERPARTS: Mapping[type[index.Binary], type[arith.BinaryForm]] = {
    index.Add: arith.AddI, index.Sub: arith.SubI, index.Mul: arith.MulI,
    index.DivS: arith.DivSI, index.DivU: arith.DivUI, index.FloorDivS: arith.FloorDivSI,
    index.CeilDivS: arith.CeilDivSI, index.CeilDivU: arith.CeilDivUI,
    index.RemS: arith.RemSI, index.RemU: arith.RemUI,
    index.MaxS: arith.MaxSI, index.MaxU: arith.MaxUI,
    index.MinS: arith.MinSI, index.MinU: arith.MinUI,
    index.ShL: arith.ShLI, index.ShRS: arith.ShRSI, index.ShRU: arith.ShRUI,
    index.And: arith.AndI, index.Or: arith.OrI, index.XOr: arith.XOrI,
}  # fmt: skip
