from pyopt.dialects import linalg, tensor
from pyopt.ir import Operation
from pyopt.passes import Pass, option
from pyopt.rewrite import Decline, GreedyConfig, Pattern, apply_greedily
from pyopt.transforms.linalg.fusion.collapsing import collapse_loops
from pyopt.transforms.linalg.fusion.control import always
from pyopt.transforms.linalg.fusion.elementwise import fuse_with_producer
from pyopt.transforms.linalg.fusion.sets import (
    collapsing_patterns,
    elementwise_patterns,
    expansion_patterns,
)

_MOST_INPUTS = 4


class TestLinalgElementwiseFusion(Pass, name="test-linalg-elementwise-fusion-patterns"):
    """Run one part of elementwise fusion, under the names that upstream's tests use."""

    anchor = "func.func"

    fuse_generic_ops: bool = option(False, "Fuse generic ops, however many users a producer has")
    fuse_generic_ops_control: bool = option(False, "Fuse generic ops, up to four inputs")
    fuse_multiuse_producer: bool = option(
        False, "Let the fused op serve the producer's other users"
    )
    fuse_with_reshape_by_expansion: bool = option(False, "Absorb reshapes by splitting loops")
    fuse_with_reshape_by_collapsing: bool = option(False, "Absorb reshapes by merging loops")
    control_fusion_by_expansion: bool = option(False, "Split loops only between linalg ops")
    fuse_with_reshape_by_collapsing_control: bool = option(
        False, "Merge loops, but not for a first operand or result"
    )
    collapse_dimensions_control: tuple[int, ...] = option(
        (), "Merge these loops of every generic op and copy"
    )

    def run(self, root: Operation) -> None:
        if patterns := self._selection():
            apply_greedily(root, patterns, GreedyConfig(top_down=self.fuse_multiuse_producer))

    def _selection(self) -> list[Pattern]:
        if self.fuse_generic_ops:
            return elementwise_patterns(always)
        if self.fuse_generic_ops_control:
            return elementwise_patterns(_has_few_inputs)
        if self.fuse_with_reshape_by_expansion:
            return expansion_patterns(always)
        if self.fuse_with_reshape_by_collapsing:
            return collapsing_patterns(always)
        if self.control_fusion_by_expansion:
            return expansion_patterns(_joins_linalg_ops)
        if self.fuse_with_reshape_by_collapsing_control:
            return collapsing_patterns(_is_not_first)
        if self.fuse_multiuse_producer:
            return [fuse_with_producer.configured(control=always, take_over_results=True)]
        if self.collapse_dimensions_control:
            return [collapse_loops.configured(run=self.collapse_dimensions_control)]
        return []


def _has_few_inputs(producer: Operation, consumer: Operation) -> None:
    assert isinstance(producer, linalg.Generic) and isinstance(consumer, linalg.Generic)
    if len(producer.results) != 1:
        raise Decline("the producer has several results")
    if len({*producer.inputs, *consumer.inputs} - {producer.result}) > _MOST_INPUTS:
        raise Decline(f"the fused op would have more than {_MOST_INPUTS} inputs")


def _joins_linalg_ops(producer: Operation, consumer: Operation) -> None:
    is_collapse = isinstance(producer, tensor.CollapseShape)
    if is_collapse and not producer.operands[0].defined_by(linalg.StructuredOp):
        raise Decline("the collapsed tensor does not come from a linalg op")
    if isinstance(consumer, tensor.ExpandShape):
        uses = consumer.result.uses
        are_inits = (
            isinstance(op, linalg.StructuredOp) and i in op.init_positions for op, i in uses
        )
        if len(uses) != 1 or not all(are_inits):
            raise Decline("the expanded tensor is not just the init of one linalg op")


def _is_not_first(producer: Operation, consumer: Operation) -> None:
    if isinstance(producer, tensor.ExpandShape) and consumer.operands[0] is producer.result:
        raise Decline("the expanded tensor is the first operand")
    if isinstance(consumer, tensor.CollapseShape) and consumer.source.index == 0:
        raise Decline("the collapsed tensor is the first result")
