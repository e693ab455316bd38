"""Replaces the linalg ops that are not one loop nest, and that bufferization cannot take."""

from pyopt.dialects import linalg
from pyopt.rewrite import PatternSet, Rewriter
from pyopt.transforms.linalg.packing.lowering import lower_pack, lower_unpack
from pyopt.transforms.linalg.softmax import decompose_softmax
from pyopt.transforms.linalg.winograd_loops import spell_out_winograd_transform

patterns = PatternSet(spell_out_winograd_transform)


@patterns.add
def spell_out_pack(op: linalg.Pack, rewriter: Rewriter) -> None:
    """pack %a -> transpose (expand_shape (pad %a))"""
    lower_pack(op, rewriter)


@patterns.add
def spell_out_unpack(op: linalg.UnPack, rewriter: Rewriter) -> None:
    """unpack %a -> copy (extract_slice (collapse_shape (transpose %a)))"""
    lower_unpack(op, rewriter)


@patterns.add
def spell_out_softmax(op: linalg.Softmax, rewriter: Rewriter) -> None:
    """softmax %a -> a generic each for the maximum, the powers, their sum and the quotient"""
    decompose_softmax(op, rewriter)
