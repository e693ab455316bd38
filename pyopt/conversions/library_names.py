"""Keeps a module's own symbols apart from those of the libraries that its code is linked with.

Lowered code calls `malloc` and `erf`, LLVM adds calls of `memset` and `exp2`, and it takes any
function named `abs` for C's. So a definition may not keep such a name.
"""

import re
from collections.abc import Mapping

from pyopt.conversions import libm
from pyopt.dialects import llvm, memref
from pyopt.ir import Operation
from pyopt.ir.attributes import StringAttr
from pyopt.ir.symbols import SOURCE_NAME, rename_symbols, symbols_in

_MORE_MATH = """
    cabs copysign exp10 fdim fmax fmaximum fmaximum_num fmin fminimum fminimum_num fmod frexp hypot
    ilogb ldexp lgamma llrint llround logb lrint lround modf nan nearbyint nextafter nexttoward
    remainder remquo rint scalbln scalbn sincos tgamma
""".split()  # noqa: SIM905
_RESERVED = re.compile(
    rf"""
    ({"|".join([*libm.FUNCTIONS.values(), *_MORE_MATH])})(f|l|f128)?
    | (m|c|re|v|aligned_)alloc | reallocf | (posix_)?memalign | free | abort | _?[eE]xit | atexit
    | mem(chr|rchr|cmp|cpy|ccpy|pcpy|move|set) | b(cmp|copy|zero) | stpn?cpy | wcslen
    | str(n?(cat|cmp|cpy|dup|len)|l(cat|cpy)|r?chr|c?spn|pbrk|str|to(d|f|ld|u?ll?))
    | (l|ll)?abs | f[fl]s(l|ll)? | ato(f|i|l|ll) | is(ascii|digit) | toascii
    | v?(f|s|sn)?i?printf | f?put[cs] | putchar | fwrite | perror
    | print(Newline|Comma|Open|Close|String|[IU]64|F(16|32|64)|BF16) | memrefCopy
    | __[a-z]+\d  # what a C compiler supplies, such as __truncsfhf2
    | GOMP_\w+ | omp_get_(thread_num|num_threads)
    | (llvm|pyopt)\..*
    """,
    re.VERBOSE,
)


def rename_library_symbols(module: Operation) -> None:
    """`func.func @exp` -> `func.func @exp_ attributes {pyopt.source_name = "exp"}`"""
    symbols = symbols_in(module)
    renamed: dict[str, str] = {}
    for name, op in list(symbols.items()):
        if _RESERVED.fullmatch(name) and is_definition(op):
            renamed[name] = fresh = _free_name(name, symbols)
            symbols[fresh] = op
            op.attributes[SOURCE_NAME] = StringAttr(name)
    if renamed:
        rename_symbols(module, renamed)


def is_definition(symbol: Operation) -> bool:
    """Whether the function or the variable is the module's own, rather than only declared."""
    if isinstance(symbol, memref.Global):
        return symbol.initial_value is not None
    if isinstance(symbol, llvm.Global) and not symbol.region.blocks:
        return symbol.value is not None or symbol.linkage not in ("external", "extern_weak")
    return any(region.blocks for region in symbol.regions) and not symbol.is_symbol_table


def _free_name(name: str, taken: Mapping[str, Operation]) -> str:
    fresh = name.replace(".", "_") + "_"
    while fresh in taken:
        fresh += "_"
    return fresh
