"""The parallel loop on tensors, whose iterations each write a part of shared outputs."""

from collections.abc import Sequence
from typing import Any, Self

from pyopt.dialects.scf.grids import ParallelLoop
from pyopt.dialects.scf.headers import Bindings, Items, Space, bind, print_bindings, print_space
from pyopt.ir import Attribute, Block, BlockArgument, Effect, Mixed, Operation, Region, Type, Value
from pyopt.ir.attribute_kinds import array_of, attribute_kind
from pyopt.ir.attributes import OpaqueAttr
from pyopt.ir.constraints import RANKED_TENSOR
from pyopt.ir.field_checks import check_mixed_list
from pyopt.ir.fields import MixedOperands, Operands, OptionalProperty, SubRegion
from pyopt.ir.interfaces import Carried
from pyopt.ir.locations import UNKNOWN_LOCATION, Location
from pyopt.ir.traits import verify_terminators
from pyopt.ir.types import index
from pyopt.ir.values import constant_int
from pyopt.syntax import CustomOp, Printer, Reader

# Mappings belong to other dialects, as `#gpu.thread<x>` does.
MAPPINGS = array_of(attribute_kind(OpaqueAttr, "mapping"), "Device Mapping array attribute")


class InParallel(CustomOp, name="scf.forall.in_parallel"):
    """Holds the insertions into the shared outputs."""

    syntax = "$region attr-dict"
    is_terminator = has_graph_regions = True
    needs_terminators = False
    parents = ("scf.forall",)
    effects = Effect.NONE

    region = SubRegion(blocks="one")

    @classmethod
    def create(cls, location: Location = UNKNOWN_LOCATION) -> Self:
        return cls(regions=[Region(Block())], location=location)

    @property
    def body(self) -> Block:
        return self.region.entry

    def verify_self(self) -> None:
        loop = self.parent
        assert isinstance(loop, Forall)
        shared = set(loop.iter_args)
        for op in self.body:
            if op.name != "tensor.parallel_insert_slice":
                raise self.error("expected only ParallelCombiningOpInterface ops")
            if not shared.issuperset(op.operands[1:2]):
                raise op.error("may only insert into an output block argument")


class Forall(ParallelLoop, name="scf.forall"):
    """A parallel loop whose iterations each write a part of shared tensors."""

    form = "_SCF_FORALL"
    empty_terminator = InParallel.create

    lower_bounds = MixedOperands("staticLowerBound")
    upper_bounds = MixedOperands("staticUpperBound")
    steps = MixedOperands("staticStep")
    inits = Operands(RANKED_TENSOR)
    mapping = OptionalProperty(MAPPINGS)

    @classmethod
    def create(
        cls,
        lower_bounds: Sequence[Mixed],
        upper_bounds: Sequence[Mixed],
        steps: Sequence[Mixed],
        inits: Sequence[Value] = (),
        mapping: Attribute | Sequence[Attribute] | None = None,
    ) -> Self:
        """A loop whose body holds just an empty `InParallel`."""
        types = [init.type for init in inits]
        body = Block([*[index] * len(steps), *types])
        body.insert(InParallel.create())
        return cls.build(
            lower_bounds=lower_bounds,
            upper_bounds=upper_bounds,
            steps=steps,
            inits=inits,
            mapping=mapping,
            outputs=types,
            region=Region(body),
        )

    @property
    def iter_args(self) -> list[BlockArgument]:
        """The shared outputs, as the body sees them."""
        return self.body.arguments[self.rank :]

    @property
    def terminator(self) -> InParallel:
        assert isinstance(self.body.last, InParallel)
        return self.body.last

    def carried(self) -> list[Carried]:
        parts = zip(self.inits, self.iter_args, self.results, strict=True)
        return [Carried(init, argument, None, result) for init, argument, result in parts]

    @property
    def is_normalized(self) -> bool:
        """Whether every dimension counts from 0 in steps of 1."""
        starts, steps = map(constant_int, self.lower_bounds), map(constant_int, self.steps)
        return set(starts) <= {0} and set(steps) <= {1}

    @classmethod
    def parse_head(
        cls,
        reader: Reader,
        variables: Items,
        space: Space | Items,
        shared: tuple[Bindings, Sequence[Type] | None] | None,
    ) -> dict[str, Any]:
        if not isinstance(space, Space):
            space = Space([0] * len(variables), space, [1] * len(variables))
        bindings, types = shared or ([], None)
        return {
            "lower_bounds": reader.mixed(space.lower),
            "upper_bounds": reader.mixed(space.upper),
            "steps": reader.mixed(space.steps),
            "inits": bind(reader, variables, bindings, types or ()),
            "outputs": types,
        }

    def print(self, p: Printer) -> str:
        text = f" ({p.join(self.induction_variables)}) "
        if self.is_normalized:
            text += f"in ({p.mixed(self.upper_bounds)})"
        else:
            text += print_space(p, self.lower_bounds, self.upper_bounds, self.steps)
        if inits := self.inits:
            text += f" shared_outs{print_bindings(p, self.iter_args, inits)} -> ({p.types(inits)})"
        body = p.region(self.region, arguments=False, terminators=bool(inits))
        return f"{text} {body}{p.attributes(self, 'mapping')}"

    def verify_self(self) -> None:
        rank, inits = self.rank, self.inits
        if len(self.results) != len(inits):
            raise self.error(
                f"produces {len(self.results)} results, but has only {len(inits)} outputs"
            )
        if len(self.body.arguments) != rank + len(inits):
            raise self.error(f"region expects {rank} arguments")
        for variable in self.induction_variables:
            if variable.type is not index:
                raise self.error(f"expects {variable.index}-th block argument to be an index")
        for position, argument in enumerate(self.iter_args):
            if argument.type is not inits[position].type:
                raise self.error(
                    f"type mismatch between {position}-th output and corresponding block argument"
                )
        if self.mapping and sum(not _is_mask(each) for each in self.mapping) != rank:
            raise self.error("mapping attribute size must match op rank")
        check_mixed_list(self, "lower_bounds", "lower bound", rank)
        check_mixed_list(self, "upper_bounds", "upper bound", rank)
        check_mixed_list(self, "steps", "step", rank)

    def verify_regions(self) -> None:
        verify_terminators(self, InParallel)
        first = len(self.operands) - len(self.results)
        for result, init in zip(self.results, self.inits, strict=True):
            if result.type is not init.type:
                raise self.error(
                    f"expected type of operand #{first + result.index} ('{init.type}') "
                    f"to match type of corresponding result ('{result.type}')"
                )


def _is_mask(mapping: OpaqueAttr) -> bool:
    """A mask picks the active threads, and maps no dimension."""
    return mapping.body.startswith("mask<")


def outside_in_parallel(op: Operation) -> Operation:
    """The op before which to compute an operand for this one. `in_parallel` has no room for it."""
    return op.parent if isinstance(op.parent, InParallel) else op
