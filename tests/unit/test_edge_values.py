"""Every lowering of arithmetic gives what the interpreter gives, at the ends of each range."""

import itertools

import numpy as np
import pytest

import pyopt
from pyopt.passes import run_pass
from pyopt.runtime.errors import Fault

DTYPES = {
    "i8": np.int8, "i32": np.int32, "index": np.int64, "f32": np.float32, "f64": np.float64,
    "complex<f32>": np.complex64, "complex<f64>": np.complex128,
}  # fmt: skip


def edges(type):
    if type in ("i8", "i32", "index"):
        least, greatest = (int(getattr(np.iinfo(DTYPES[type]), end)) for end in ("min", "max"))
        return [least, least + 1, least + 2, -7, -2, -1, 0, 1, 2, 7, greatest - 1, greatest]
    info = np.finfo(DTYPES[type])
    if "complex" in type:
        sizes = [0, info.smallest_normal * 2, 1e-10, 0.75, 3, info.max**0.75, info.max / 1.5]
        return [complex(x, y) for x in (*sizes, -1, -sizes[-1]) for y in (*sizes, -2)]
    sizes = [0.0, info.smallest_subnormal, 1e-10, 1e-4, 0.5, 1, 2.5, 88, info.max, np.inf]
    return [np.nan, *sizes, *(-np.array(sizes))]


def sweep(lines, type, flag="", keep=lambda a, b: True, result=None):
    """The results of each line, as the interpreter gives them and as machine code does."""
    pairs = [pair for pair in itertools.product(edges(type), repeat=2) if keep(*pair)]
    inputs = [np.array(column, DTYPES[type]) for column in zip(*pairs, strict=True)]
    result = result or type
    given, made = (f"tensor<{len(pairs)}x{each}>" for each in (type, result))

    def each(template):
        return ", ".join(template.replace("#", str(i)) for i in range(len(lines)))

    body = "\n".join(f"%r{i} = {line}" for i, line in enumerate(lines))
    module = pyopt.parse(f"""
      !r = {result}
      #m = affine_map<(i) -> (i)>
      func.func @main(%x: {given}, %y: {given}) -> ({each(made)}) {{
        %e = tensor.empty() : {made}
        {each("%t#")} = linalg.generic
            {{indexing_maps = [{"#m, " * (len(lines) + 1)}#m], iterator_types = ["parallel"]}}
            ins(%x, %y : {given}, {given}) outs({each("%e")} : {each(made)}) {{
        ^bb0(%a: {type}, %b: {type}, {each("%o#: !r")}):
          {body}
          linalg.yield {each("%r#")} : {each("!r")}
        }} -> ({each(made)})
        return {each("%t#")} : {each(made)}
      }}""")
    expected = pyopt.run_function(module, None, *inputs)
    if flag:
        run_pass(module, *flag.split("="))
        assert not any(line.split()[0] + " " in str(module) for line in lines)
    actual = pyopt.compile(module).main(*inputs)
    for line, want, got in zip(
        lines, expected, actual if len(lines) > 1 else [actual], strict=True
    ):
        defined = ~np.ma.getmaskarray(want)
        yield line, np.array(pairs)[defined], np.asarray(want)[defined], got[defined]


def require(line, pairs, want, got, agree):
    assert not [
        (line, *each) for each in zip(*(c[~agree] for c in (pairs, want, got)), strict=True)
    ]


def same_bits(*arguments, **options):
    for line, pairs, want, got in sweep(*arguments, **options):
        same = (want == got) & (np.signbit(want) == np.signbit(got))
        require(line, pairs, want, got, same | ((want != want) & (got != got)))


def same_digits(*arguments, ulps=8, **options):
    """Of a complex number, those of its larger part. One that overflows may be anything."""
    for line, pairs, want, got in sweep(*arguments, **options):
        info = np.finfo(want.dtype)
        with np.errstate(all="ignore"):
            size = np.maximum(abs(want.real), abs(want.imag))
            close = abs(want - got) <= ulps * info.eps * np.maximum(size, info.smallest_normal)
        special = ~np.isfinite(want)
        same = np.iscomplexobj(want) | (want == got) | (np.isnan(want) & np.isnan(got))
        require(line, pairs, want, got, np.where(special, same, close))


def unary(dialect, names, type):
    return [f"{dialect}.{name} %a : {type}" for name in names.split()]


def binary(dialect, names, type=""):
    return [f"{dialect}.{name} %a, %b {type and ':'} {type}" for name in names.split()]


def divisible(type):
    return lambda a, b: b != 0 and (a, b) != (edges(type)[0], -1)


@pytest.mark.parametrize("type", ["i8", "index"])
def test_integers(type):
    rounding = binary("arith", "ceildivsi ceildivui floordivsi maxsi maxui minsi minui", type)
    plain = binary("arith", "addi subi muli divsi divui remsi remui shli shrsi shrui", type)
    counts = unary("math", "absi ctlz cttz ctpop", type) + binary("math", "ipowi", type)
    same_bits(rounding + plain + counts, type, keep=divisible(type))
    same_bits(rounding, type, "arith-expand", keep=divisible(type))


def test_the_index_dialect():
    names = "divs divu ceildivs ceildivu floordivs rems remu maxs minu shl shrs shru mul"
    same_bits(binary("index", names), "index", keep=divisible("index"))


def test_affine_divisions():
    exprs = [f"a {kind} {by}" for kind in ("floordiv", "ceildiv", "mod") for by in (7, "b")]
    lines = [f"affine.apply affine_map<(a)[b] -> ({each})>(%a)[%b]" for each in exprs]
    same_bits(lines, "index", keep=lambda a, b: b > 0)
    for line, pairs, want, _ in sweep(lines[2:3], "index"):
        assert list(want) == [-(-int(a) // 7) for a, _ in pairs], line


def test_outlined_functions():
    lines = ["math.ipowi %a, %b : i8", "math.ctlz %a : i8"]
    same_bits(lines, "i8", "convert-math-to-funcs=convert-ctlz", keep=lambda a, b: a or b >= 0)


@pytest.mark.parametrize("type", ["f32", "f64"])
def test_floats(type):
    extrema = binary("arith", "maximumf minimumf", type)
    rounding = unary("math", "absf ceil floor trunc round roundeven sqrt", type)
    same_bits(extrema + rounding + binary("arith", "addf subf mulf divf remf", type), type)
    same_bits(extrema, type, "arith-expand")
    same_digits(binary("arith", "maxnumf minnumf", type), type, "arith-expand")
    functions = "exp exp2 expm1 log log2 log10 log1p rsqrt cbrt erf erfc tanh sinh asinh atan"
    same_digits(unary("math", functions, type) + binary("math", "powf atan2", type), type)
    same_digits(unary("math", "expm1 log1p", type), type, "convert-math-to-llvm")


@pytest.mark.parametrize("part", ["f32", "f64"])
@pytest.mark.parametrize("flag", ["convert-complex-to-llvm", "convert-complex-to-standard"])
def test_complex_magnitudes_and_quotients(flag, part):
    type = f"complex<{part}>"
    same_digits(unary("complex", "abs", type), type, flag, lambda a, b: not b, result=part)
    same_digits(binary("complex", "div", type), type, flag)


@pytest.mark.parametrize("type", ["complex<f32>", "complex<f64>"])
def test_complex_functions(type):
    names = "sign exp expm1 log log1p sqrt rsqrt sin cos tan tanh"
    same_digits(unary("complex", names, type), type, keep=lambda a, b: not b)


@pytest.mark.parametrize("narrow", ["bf16", "f8E8M0FNU", "f4E2M1FN"])
def test_casts_of_narrow_floats(narrow):
    numbers = np.array([2.0**-127, 1e-30, 0.3, 1, 1.25, 1.5, 1.75, 3, 5, 1.00390625, 1e38], "f4")
    module = pyopt.parse(f"""func.func @main(%x: vector<11xf32>) -> vector<11xf32> {{
      %narrow = arith.truncf %x : vector<11xf32> to vector<11x{narrow}>
      %wide = arith.extf %narrow : vector<11x{narrow}> to vector<11xf32>
      return %wide : vector<11xf32> }}""")
    [want] = pyopt.run_function(module, None, numbers)
    run_pass(module, "arith-expand", "include-bf16 include-f8e8m0 include-f4e2m1")
    assert "truncf" not in str(module)
    np.testing.assert_array_equal(pyopt.run_function(module, None, numbers)[0], want)


def test_outlined_powers_of_floats():
    module = pyopt.parse("""func.func @main(%x: f64, %n: i8) -> f64 {
      %r = math.fpowi %x, %n : f64, i8
      return %r : f64 }""")
    run_pass(module, "convert-math-to-funcs")
    for x, n in itertools.product((-2.0, 0.5, -1.0), edges("i8")):
        assert pyopt.run_function(module, None, x, n) == [x**n]


@pytest.mark.parametrize(
    "loop",
    [
        "scf.for %i = %zero to %end step %ten : i8 {}",
        "scf.for unsigned %i = %zero to %last step %ten : i8 {}",
        "affine.for %i = 9223372036854775800 to 9223372036854775807 step 4 {}",
    ],
)
def test_a_counter_that_wraps_is_a_fault(loop):
    module = pyopt.parse(f"""func.func @main(%zero: i8, %end: i8, %last: i8, %ten: i8) {{
      {loop}
      return }}""")
    with pytest.raises(Fault, match="counter that overflows"):
        pyopt.run_function(module, None, 0, 127, -1, 10)


def test_a_symbol_that_divides_must_be_positive():
    module = pyopt.parse("""func.func @main(%a: index, %b: index) -> index {
      %r = affine.apply affine_map<(a)[b] -> (a floordiv b)>(%a)[%b]
      return %r : index }""")
    with pytest.raises(Fault, match="divides by s0, which is negative"):
        pyopt.run_function(module, None, 7, -2)
