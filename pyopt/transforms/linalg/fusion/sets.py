"""The selections of patterns that passes run, each in upstream's order."""

from pyopt.dialects import affine, linalg, tensor
from pyopt.dialects.affine.canonicalize.maps import compose_maps
from pyopt.dialects.linalg.canonicalize import copies, relayouts, shapes
from pyopt.dialects.shaped.canonicalize import reshapes as shaped_reshapes
from pyopt.dialects.tensor.canonicalize import reshapes as tensor_reshapes
from pyopt.rewrite import Pattern
from pyopt.transforms.linalg.fusion import collapsing, expansion, operands, pads
from pyopt.transforms.linalg.fusion.constants import transpose_constant
from pyopt.transforms.linalg.fusion.control import Control
from pyopt.transforms.linalg.fusion.elementwise import fuse_with_producer
from pyopt.transforms.linalg.fusion.wide import fuse_with_all_producers


def elementwise_patterns(control: Control) -> list[Pattern]:
    return [
        fuse_with_all_producers.configured(control=control),
        fuse_with_producer.configured(control=control),
        operands.inline_fill,
        operands.inline_constant,
        operands.forget_unread_inits,
        operands.drop_unneeded_operands,
        operands.drop_unused_accumulation,
    ]


def expansion_patterns(control: Control) -> list[Pattern]:
    of_pads = pads.pad_before_collapse, pads.expand_before_pad
    patterns = expansion.expand_producer, *of_pads, expansion.expand_over_collapsed_input
    return [each.configured(control=control) for each in patterns]


def collapsing_patterns(control: Control) -> list[Pattern]:
    of_pads = pads.pad_before_expand, pads.collapse_before_pad
    patterns = collapsing.collapse_over_expanded_operand, *of_pads, collapsing.collapse_producer
    return [each.configured(control=control) for each in patterns]


def all_patterns(control: Control) -> list[Pattern]:
    """Fusion through expansion, and the canonical patterns that tidy up after it."""
    tidying = [
        compose_maps.narrowed(affine.Apply),
        copies.erase_identity.narrowed(linalg.Generic),
        *(
            each.narrowed(tensor.CollapseShape | tensor.ExpandShape)
            for each in shaped_reshapes.patterns
        ),
        *tensor_reshapes.patterns,
        shapes.erase_op_on_empty_memref,
        shapes.move_cast_to_init,
        relayouts.relayout_of_casts,
        shapes.infer_static_sizes,
    ]
    return [
        *elementwise_patterns(control),
        *expansion_patterns(control),
        expansion.expand_before_collapse,
        *(each.narrowed() for each in tidying),
        transpose_constant.configured(control=control),
    ]
