"""The part of the llvm dialect that lowering emits, or that people write beside it."""

from pyopt.dialects.llvm.aggregates import *
from pyopt.dialects.llvm.arithmetic import *
from pyopt.dialects.llvm.atomics import *
from pyopt.dialects.llvm.attributes import *
from pyopt.dialects.llvm.branches import *
from pyopt.dialects.llvm.calls import *
from pyopt.dialects.llvm.casts import *
from pyopt.dialects.llvm.comparisons import *
from pyopt.dialects.llvm.constants import *
from pyopt.dialects.llvm.function import *
from pyopt.dialects.llvm.globals import *
from pyopt.dialects.llvm.intrinsics.base import *
from pyopt.dialects.llvm.intrinsics.numbers import *
from pyopt.dialects.llvm.intrinsics.runtime import *
from pyopt.dialects.llvm.intrinsics.vectors import *
from pyopt.dialects.llvm.memory import *
from pyopt.dialects.llvm.types import *
