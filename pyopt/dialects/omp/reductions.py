"""How the threads' partial results start, and are combined."""

from pyopt.dialects.omp.loops import Yield
from pyopt.ir import Region, Type
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE, STRING, type_kind
from pyopt.ir.fields import OptionalProperty, Property, SubRegion
from pyopt.ir.symbols import verify_symbol
from pyopt.syntax import CustomOp


class DeclareReduction(CustomOp, name="omp.declare_reduction"):
    """Names a neutral element, and a way to combine two values.

    `atomic` does the same as `combiner`, in one step and in memory.
    """

    syntax = """
        symbol($sym_name) `:` $type attr-dict-with-keyword (`alloc` $alloc^)? `init` $init
        `combiner` $combiner (`atomic` $atomic^)? (`cleanup` $cleanup^)?
        (`data_ptr_ptr` $data_ptr_ptr^)?
    """
    is_isolated = True

    sym_name = Property(STRING)
    type = Property(type_kind(Type, "any type attribute"))
    byref_element_type = OptionalProperty(ANY_ATTRIBUTE)
    alloc = SubRegion()
    init = SubRegion()
    combiner = SubRegion()
    atomic = SubRegion()
    cleanup = SubRegion()
    data_ptr_ptr = SubRegion()

    def verify_self(self) -> None:
        verify_symbol(self)

    def verify_regions(self) -> None:
        self._verify("initializer", self.init, 2 if self.alloc.blocks else 1)
        self._verify("reduction", self.combiner, 2)

    def _verify(self, noun: str, region: Region, count: int) -> None:
        if not region.blocks or region.entry.argument_types != (self.type,) * count:
            arguments = "one argument" if count == 1 else "two arguments"
            raise self.error(f"expects {noun} region with {arguments} of the reduction type")
        for end in (block.terminator for block in region.blocks):
            if isinstance(end, Yield) and end.operand_types != (self.type,):
                raise self.error(f"expects {noun} region to yield a value of the reduction type")
