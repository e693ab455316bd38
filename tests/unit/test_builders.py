"""Each case gives a builder call and its NumPy meaning. It is tried on tensors and on memrefs, with
static and with dynamic sizes.
"""

import shutil
import subprocess

import ml_dtypes
import numpy as np
import pytest

import pyopt
from pyopt import builders as b
from pyopt.dialects import linalg, tensor

m, n, k = b.loops(3)
s, t = b.symbols(2)
ELEMENTS = {"float32": "f32", "float64": "f64", "int8": "i8", "int32": "i32", "bool": "i1"}
ELEMENTS["complex64"] = "complex<f32>"
random = np.random.default_rng(0)


def floats(*shape):
    return random.uniform(0.5, 2, shape).astype(np.float32)


def ints(*shape, dtype=np.int32):
    return random.integers(-100, 100, shape).astype(dtype)


def windows(image, filter, strides, dilations):
    """N x OH x OW x C x KH x KW"""
    spans = [(size - 1) * step + 1 for size, step in zip(filter.shape, dilations, strict=False)]
    view = np.lib.stride_tricks.sliding_window_view(image, spans, axis=(1, 2))
    return view[:, :: strides[0], :: strides[1], :, :: dilations[0], :: dilations[1]]


def conv(image, filter, strides=(1, 1), dilations=(1, 1)):
    return np.einsum("nhwcij,ijcf->nhwf", windows(image, filter, strides, dilations), filter)


def depthwise(image, filter, strides=(1, 1), dilations=(1, 1)):
    split = np.einsum("nhwcij,ijcm->nhwcm", windows(image, filter, strides, dilations), filter)
    return split.reshape(*split.shape[:3], -1)


def multiply_add(x, y, total):
    return total + x * y


def centred(image, filter, size):
    output, where = b.New(fill=0)[m], {s: size, m: image.size(0)}
    return b.generic([image[m + n - s // 2], filter[n]], output, multiply_add, where=where)


def argmax(x):
    def body(value, position, best, place):
        return b.max(value, best), b.select(value > best, b.cast(position, "i32"), place)

    return b.generic([x[m, n], n], [b.New(fill=-np.inf)[m], b.New("i32", fill=0)[m]], body)


STEPS = {"strides": (2, 3), "dilations": (3, 2)}
CASES = {
    "add": (b.add, np.add, floats(2, 3), floats(2, 3)),
    "add-integers": (b.add, np.add, ints(4), ints(4)),
    "add-row": (b.add, np.add, floats(2, 3), floats(3)),
    "add-into": (lambda x, y, o: b.add(x, y, out=o), lambda x, y, o: x + y, *floats(3, 4)),
    "add-indexed": (
        lambda x, y: b.add(x[m], y[n, m]),
        lambda x, y: x[:, None] + y.T,
        floats(2),
        floats(3, 2),
    ),
    "broadcast-into": (
        lambda x, o: b.tanh(x[m], out=o[n, m]),
        lambda x, o: np.tanh(x) + 0 * o,
        floats(2),
        floats(3, 2),
    ),
    "sub-from-number": (lambda x: b.sub(1, x), lambda x: 1 - x, floats(3)),
    "mul": (b.mul, np.multiply, floats(3), floats()),
    "div": (b.div, np.divide, floats(3), floats(3)),
    "max": (b.max, np.maximum, floats(2, 3), floats(2, 3)),
    "max-integers": (lambda x: b.max(x, 0), lambda x: np.maximum(x, 0), ints(9)),
    "min": (b.min, np.minimum, ints(5), ints(5)),
    "tanh": (b.tanh, np.tanh, floats(2, 3, 4)),
    "exp": (b.exp, np.exp, floats(3)),
    "log": (b.log, np.log, floats(3)),
    "sqrt": (b.sqrt, np.sqrt, floats()),
    "select": (
        lambda c, x: b.select(c, 2, x),
        lambda c, x: np.where(c, 2, x),
        ints(6) > 0,
        ints(6),
    ),
    "cast": (lambda x: b.cast(x, "f64"), np.float64, ints(4)),
    "cast-boolean": (lambda x: b.cast(x, "f32"), np.float32, ints(6) > 0),
    "operators": (
        lambda x, y: b.pointwise(lambda p, q: -p / (1 + b.exp(2 * q - p)), x, y),
        lambda x, y: -x / (1 + np.exp(2 * y - x)),
        floats(4),
        floats(4),
    ),
    "comparisons": (
        lambda x: [
            b.pointwise(f, x) for f in (lambda v: -v < 1, lambda v: v == 1, lambda v: v >= 1)
        ],
        lambda x: [-x < 1, x == 1, x >= 1],
        np.arange(-2, 3, dtype=np.int32),
    ),
    "matmul": (b.matmul, np.matmul, floats(2, 3), floats(3, 4)),
    "matmul-complex": (b.matmul, np.matmul, floats(2, 3) * 1j, floats(3, 4) + 1j),
    "matmul-into": (b.matmul, lambda x, y, o: o + x @ y, floats(2, 3), floats(3, 4), floats(2, 4)),
    "matmul-widening": (
        lambda x, y: b.matmul(x, y, "i32"),
        lambda x, y: np.int32(x) @ np.int32(y),
        ints(2, 3, dtype=np.int8),
        ints(3, 4, dtype=np.int8),
    ),
    "matmul-min-plus": (
        lambda x, y: b.matmul(x, y, b.New(fill=np.inf), body=lambda p, q, r: b.min(r, p + q)),
        lambda x, y: (x[:, :, None] + y).min(1),
        floats(2, 3),
        floats(3, 4),
    ),
    "conv": (b.conv_nhwc, conv, floats(2, 5, 6, 3), floats(2, 3, 3, 4)),
    "conv-steps": (
        lambda x, w: b.conv_nhwc(x, w, **STEPS),
        lambda x, w: conv(x, w, **STEPS),
        floats(1, 9, 12, 2),
        floats(2, 3, 2, 4),
    ),
    "conv-into": (
        b.conv_nhwc,
        lambda x, w, o: o + conv(x, w),
        floats(1, 4, 4, 2),
        floats(2, 2, 2, 3),
        floats(1, 3, 3, 3),
    ),
    "depthwise": (b.depthwise_conv_nhwc, depthwise, floats(2, 4, 5, 3), floats(2, 2, 3, 1)),
    "depthwise-steps": (
        lambda x, w: b.depthwise_conv_nhwc(x, w, **STEPS),
        lambda x, w: depthwise(x, w, **STEPS),
        floats(1, 9, 12, 3),
        floats(2, 3, 3, 2),
    ),
    "depthwise-into": (
        b.depthwise_conv_nhwc,
        lambda x, w, o: o + depthwise(x, w),
        floats(1, 4, 4, 2),
        floats(2, 2, 2, 3),
        floats(1, 3, 3, 6),
    ),
    "formula": (
        lambda x, y: b.compute("O[m] += A[m, k] * X[k]", X=y, A=x),
        np.matmul,
        floats(2, 3),
        floats(3),
    ),
    "formula-assigning": (
        lambda x: b.compute("O[j, i] = exp(A[i, j]) + 1", A=x),
        lambda x: np.exp(x).T + 1,
        floats(2, 3),
    ),
    "argmax": (argmax, lambda x: [x.max(1), np.int32(x.argmax(1))], floats(3, 5)),
    "counters": (
        lambda x: b.generic([x[k], 2 * k + 1], b.New()[k], lambda v, i: v + b.cast(i, "f32")),
        lambda x: x + np.float32([1, 3, 5]),
        floats(3),
    ),
    "pooling": (
        lambda x: b.generic([x[2 * m + n]], b.New(fill=0)[m], b.max, where={n: 3}),
        lambda x: np.stack([x[0:6:2], x[1:7:2], x[2:8:2]]).max(0),
        floats(8),
    ),
    "overlapping-writes": (
        lambda x, y: b.generic([x[m], y[n]], b.New(fill=0)[m + n], multiply_add),
        np.convolve,
        floats(5),
        floats(3),
    ),
    "padded": (
        lambda x: b.generic([x[m, n - 1].padded(7)], b.New()[m, n], lambda v: v, where={n: 5}),
        lambda x: np.pad(x, [(0, 0), (1, 1)], constant_values=7),
        floats(2, 3),
    ),
    "symbol-number": (
        lambda x, w: centred(x, w, 3),
        lambda x, w: np.correlate(x, w, "same"),
        floats(7),
        floats(3),
    ),
    "symbol-dimension": (
        lambda x, w: centred(x, w, w.size(0)),
        lambda x, w: np.correlate(x, w, "same"),
        floats(7),
        floats(5),
    ),
    "symbol-reverses": (
        lambda x: b.generic(
            [x[s - 1 - m]], b.New()[m], lambda v: v, where={s: x.size(0), m: x.size(0)}
        ),
        np.flip,
        floats(4),
    ),
    "symbol-vanishes": (
        lambda x: b.generic([x[m + s]], b.New()[m], lambda v: v, where={s: 0, m: 2}),
        lambda x: x[:2],
        floats(4),
    ),
    "symbol-divides": (
        lambda x: b.generic(
            [x[m // s, m % s]], b.New()[m], lambda v: v, where={s: x.size(1), m: 6}
        ),
        np.ravel,
        floats(2, 3),
    ),
}
VARIANTS = [(kind, sizes) for kind in ("tensor", "memref") for sizes in ("static", "dynamic")]


def listed(results):
    return results if isinstance(results, list) else [results]


def build(case, kind, sizes):
    builder, _, *arrays = CASES[case]
    shapes = ["".join(f"{n if sizes == 'static' else '?'}x" for n in a.shape) for a in arrays]
    elements = [ELEMENTS[array.dtype.name] for array in arrays]
    types = [f"{kind}<{shape}{element}>" for shape, element in zip(shapes, elements, strict=True)]
    function = b.Function("main", *types)
    return function.returns(*listed(builder(*function.arguments)))


@pytest.mark.parametrize(("kind", "sizes"), VARIANTS)
@pytest.mark.parametrize("case", CASES)
def test_matches_numpy_before_and_after_passes(case, kind, sizes):
    _, reference, *arrays = CASES[case]
    module = pyopt.parse(str(build(case, kind, sizes)))
    for passes in ("", "linalg-fuse-elementwise-ops,canonicalize,cse"):
        pyopt.run_pipeline(module, f"builtin.module({passes})")
        results = pyopt.run_function(module, "main", *(array.copy() for array in arrays))
        for got, wanted in zip(results, listed(reference(*arrays)), strict=True):
            assert not np.ma.is_masked(got)
            np.testing.assert_allclose(got, wanted, rtol=1e-5, atol=1e-6, strict=True)


@pytest.mark.llvm
@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")
@pytest.mark.parametrize(("kind", "sizes"), VARIANTS)
def test_mlir_opt_accepts(kind, sizes):
    text = "// -----\n".join(f"// {case}\n{build(case, kind, sizes)}" for case in CASES)
    command = ["mlir-opt-22", "--split-input-file"]
    done = subprocess.run(command, input=text, text=True, capture_output=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("func.func") == len(CASES)


@pytest.mark.parametrize(("kind", "sizes"), VARIANTS)
def test_random_indices_mean_what_plain_loops_do(kind, sizes):
    draw = np.random.default_rng(1).integers
    for _ in range(40):
        (p, q, r), (size, rows, columns, by) = draw(-2, 3, 3).tolist(), draw(1, 6, 4).tolist()
        index = [
            p * m + q * n + r - s // 2,
            (p * m + n + r) // by + q * s,
            (m + q * n) % by + r - s,
            (m + p * n) // s + r,
            m * s + q * n,
        ][draw(5)]
        function = b.Function("f", f"{kind}<{size if sizes == 'static' else '?'}xi32>")
        [x], array = function.arguments, ints(size)
        where = {s: x.size(0), m: rows, n: columns}
        if index in (m, n):
            continue  # a loop that stands alone must be as long as the dimension
        output = b.generic([x[index].padded(7)], b.New()[m, n], same, where=where)
        [got] = pyopt.run_function(function.returns(output), "f", array)
        for point in np.ndindex(rows, columns):
            position = index.evaluate(point, [size])
            assert got[point] == (array[position] if 0 <= position < size else 7), index


def only_generic(module):
    [op] = module.walk(linalg.Generic)
    return [each.body.partition(" -> ")[2] for each in op.indexing_maps], list(op.iterator_types)


def test_maps_are_simplified_and_unused_loops_left_out():
    function = b.Function("f", "tensor<8xf32>")
    index = (4 * k + 2) // 2 - k - 1
    b.generic([function.arguments[0][index]], b.New("tensor<8xf32>")[k], lambda x: x)
    assert only_generic(function.module) == (["(d0)", "(d0)"], ["parallel"])


def test_static_symbol_is_substituted():
    module = build("symbol-dimension", "tensor", "static")
    assert only_generic(module) == (["(d0 + d1)", "(d1)", "(d0)"], ["parallel", "reduction"])
    assert "low[2] high[2]" in str(module)


def test_dynamic_symbol_moves_the_access_into_the_body():
    module = build("symbol-dimension", "tensor", "dynamic")
    assert only_generic(module) == (["(d1)", "(d0)"], ["parallel", "reduction"])
    assert isinstance(module.walk(tensor.Extract)[0].parent, linalg.Generic)


def test_a_loop_is_parallel_only_if_it_never_writes_an_element_twice():
    maps, iterators = only_generic(build("depthwise-steps", "tensor", "static"))
    assert maps[-1] == "(d0, d1, d2, d3 * 2 + d4)"
    assert iterators == ["parallel"] * 5 + ["reduction"] * 2
    assert only_generic(build("overlapping-writes", "tensor", "static"))[1] == ["reduction"] * 2


def test_sizes_of_one_stretch_and_a_given_type_is_kept():
    function = b.Function("f", "tensor<2x1xf32>", "tensor<1x3xf32>", "f32")
    x, y, scale = function.arguments
    result = b.mul(b.add(x, y), scale, out="tensor<?x3xf32>")
    assert str(result.value.type) == "tensor<?x3xf32>"
    [got] = pyopt.run_function(function.returns(result), "f", [[1.0], [2]], [[10.0, 20, 30]], 2.0)
    assert got.tolist() == [[22, 42, 62], [24, 44, 64]]


def test_an_argument_can_be_a_symbol_or_a_size():
    function = b.Function("f", "index", "index")
    step, count = function.arguments
    where, builder = {s: step, m: count}, function.builder
    steps = b.generic([m * s], b.New()[m], lambda i: i, where=where, builder=builder)
    assert pyopt.run_function(function.returns(steps), "f", 5, 3)[0].tolist() == [0, 5, 10]


@pytest.mark.parametrize("dtype", [bool, np.int16, ">f4", ml_dtypes.bfloat16, np.complex64])
def test_constants(dtype):
    array = np.arange(6).reshape(2, 3).T.astype(dtype)
    function = b.Function("f")
    module = pyopt.parse(str(function.returns(function.constant(array))))
    assert pyopt.run_function(module, "f")[0].tolist() == array.tolist()


def test_builders_work_inside_a_pattern():
    @pyopt.pattern
    def spell_out(op: linalg.Add, rewriter):
        x, y = (b.Shaped(rewriter, value) for value in op.inputs)
        return b.add(x, y).value

    module = pyopt.parse("""
        func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
          %0 = linalg.add ins(%x, %x : tensor<?xf32>, tensor<?xf32>)
                          outs(%x : tensor<?xf32>) -> tensor<?xf32>
          return %0 : tensor<?xf32>
        }""")
    before = module.clone()
    assert pyopt.apply_greedily(module, [spell_out])
    module.verify()
    assert not module.walk(linalg.Add)
    assert pyopt.compare_modules(before, module)["f"].verdict == "same"


def same(x):
    return x


MISUSES = {
    "the loop d2 has the sizes 2 in .* and 3 in": lambda a, **_: b.matmul(a, a),
    "1 indices for 2 dimensions": lambda a, **_: a[m],
    "4 indices for 2 dimensions": lambda a, **_: b.conv_nhwc(a, a),
    "made of loops, symbols and integers": lambda a, **_: a[m, 1:],
    "multiplies or divides by a loop": lambda a, **_: a[m * n, n],
    "divides by 0": lambda v, **_: b.generic([v[m // s]], v[m], b.add, where={s: 0}),
    "reaches 4, outside dimension 0": lambda v, **_: b.generic([v[m + 1]], v[m], b.add),
    "reaches -1": lambda d, **_: b.generic([d[m - 1]], d[m], b.add),
    "reaches 4": lambda v, **_: b.generic([v[m % 5]], b.New()[m], same, where={m: 6}),
    "smaller than the window": lambda v, **_: b.generic([v[m + n]], b.New()[m], same, where={n: 5}),
    "nothing gives the size of the loop d1": lambda v, **_: b.generic([v[m]], b.New()[m, n], same),
    "no value for the symbol s1": lambda v, **_: b.generic([v[m + t]], v[m], b.add),
    "must be known now": lambda d, z, **_: b.generic([d[m]], d[m + s], b.add, where={s: z}),
    "of the type 'index'": lambda v, **_: b.generic([v[m + s]], v[m], b.add, where={s: v}),
    "needs a `fill`": lambda a, **_: b.generic([a[m, n]], b.New()[m], same),
    "all tensors or all memrefs": lambda v, r, **_: b.add(v, r),
    "must be indexed operands": lambda v, **_: b.generic([v], v[m], b.add),
    "gives 'f32', but .* holds 'i32'": lambda d, **_: b.tanh(d, out="i32"),
    "gives 2 values for 1 outputs": lambda d, **_: b.pointwise(lambda x: (x, x), d),
    "must give scalars or numbers": lambda d, **_: b.pointwise(lambda x: None, d),
    "requires the same type": lambda d, **_: b.pointwise(lambda x: x + b.cast(x, "f64"), d),
    "0.5 is not a value of the type 'i32'": lambda i, **_: b.mul(i, 0.5),
    "choose with select": lambda v, **_: b.pointwise(lambda x: max(x, 0), v),
    "more dimensions than": lambda a, v, **_: b.tanh(a, out=v[m]),
    "must be positive": lambda v, **_: b.compute("O[w] = I[w*sw]", I=v, strides=[0]),
    "the formula reads A, not B": lambda v, **_: b.compute("O[m] = A[m]", B=v),
    "expected a Shaped": lambda v, **_: b.add(v, np.ones(4)),
}


@pytest.mark.parametrize("message", MISUSES)
def test_misuse_is_explained_and_adds_nothing(message):
    types = {"a": "tensor<2x3xf32>", "v": "tensor<4xf32>", "d": "tensor<?xf32>", "z": "index"}
    types |= {"r": "memref<4xf32>", "i": "tensor<4xi32>"}
    function = b.Function("f", *types.values())
    before = str(function.module)
    with pytest.raises((ValueError, TypeError), match=message):
        MISUSES[message](**dict(zip(types, function.arguments, strict=True)))
    assert str(function.module) == before
    assert not any(argument.value.is_used for argument in function.arguments)


def test_functions_share_a_module_but_no_values_or_names():
    first = b.Function("first", "tensor<2xf32>")
    second = b.Function("second", "tensor<2xf32>", module=first.module)
    with pytest.raises(ValueError, match="already has a symbol named 'first'"):
        b.Function("first", module=first.module)
    with pytest.raises(ValueError, match="not a value of @second"):
        second.returns(*first.arguments)
    with pytest.raises(ValueError, match="not in scope here"):
        b.add(*first.arguments, *second.arguments)
    first.module.verify()
