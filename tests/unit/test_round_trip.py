"""Printing a type or an attribute and parsing the text gives the same object back."""

from hypothesis import given, settings
from hypothesis import strategies as st

from pyopt.ir import DYNAMIC, AffineMap, attributes, types
from pyopt.ir.affine import Constant, Dim, IntegerSet, Symbol
from pyopt.ir.affine.expr import combine
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.floats import FORMATS
from pyopt.syntax.parser import parse_attribute, parse_type

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def tuples(items, min_size=0, max_size=3):
    return st.lists(items, min_size=min_size, max_size=max_size).map(tuple)


integer_types = st.builds(types.IntegerType, st.integers(2, 130), st.sampled_from(["", "s", "u"]))
# A decimal literal is read as a double, so wider formats do not come back from their text.
float_types = st.sampled_from([types.FloatType(n) for n, f in FORMATS.items() if f.width <= 64])
number_types = integer_types | float_types | st.sampled_from([types.i1, types.index])
sizes = st.integers(0, 2**40) | st.just(DYNAMIC)


@st.composite
def vector_types(draw):
    shape = draw(tuples(st.integers(1, 64)))
    scalable = frozenset(i for i in range(len(shape)) if draw(st.booleans()))
    return types.VectorType(shape, draw(number_types), scalable)


element_types = number_types | st.builds(types.ComplexType, float_types) | vector_types()


@st.composite
def memref_types(draw):
    shape = draw(tuples(sizes))
    strides = tuples(sizes | st.integers(-9, -1), len(shape), len(shape))
    layout = draw(st.none() | st.builds(attributes.StridedLayoutAttr, strides, sizes))
    space = draw(st.none() | st.builds(attributes.IntegerAttr.of, st.integers(1, 9)))
    return types.MemRefType(shape, draw(element_types), layout, space)


strings = st.builds(attributes.StringAttr, st.text(max_size=8))
any_types = st.recursive(
    element_types
    | st.builds(types.TensorType, tuples(sizes), element_types, st.none() | strings)
    | st.builds(types.UnrankedTensorType, element_types)
    | memref_types(),
    lambda inner: (
        st.builds(types.TupleType, tuples(inner))
        | st.builds(types.FunctionType, tuples(inner), tuples(inner))
    ),
    max_leaves=6,
)


def numbers_of(type):
    bits = st.integers(0, 2**type.width - 1)
    if isinstance(type, types.FloatType):
        return bits.map(lambda each: attributes.FloatAttr(each, type))
    return bits.map(lambda each: attributes.IntegerAttr.of(each, type))


@st.composite
def dense_elements(draw):
    type = types.TensorType(draw(tuples(st.integers(0, 3))), draw(number_types))
    return DenseElementsAttr.of(type, draw(tuples(numbers_of(type.element), type.size, type.size)))


names = st.text(min_size=1, max_size=6)
any_attributes = st.recursive(
    number_types.flatmap(numbers_of)
    | strings
    | dense_elements()
    | st.builds(attributes.TypeAttr, any_types)
    | st.builds(attributes.SymbolRefAttr, names, tuples(names))
    | st.builds(attributes.DenseArrayAttr, tuples(st.integers(-(2**63), 2**63 - 1)))
    | st.just(attributes.UNIT),
    lambda inner: (
        st.builds(attributes.ArrayAttr, tuples(inner))
        | st.builds(attributes.DictionaryAttr.of, st.dictionaries(names, inner, max_size=3))
    ),
    max_leaves=6,
)

symbolic = st.builds(Constant, st.integers(-9, 9)) | st.builds(Symbol, st.integers(0, 1))
expressions = st.recursive(
    st.builds(Dim, st.integers(0, 2)) | symbolic,
    lambda inner: (
        st.builds(combine, st.just("+"), inner, inner)
        | st.builds(combine, st.sampled_from(["*", "floordiv", "ceildiv", "mod"]), inner, symbolic)
    ),
    max_leaves=8,
)
affine_attributes = st.builds(AffineMap, st.just(3), st.just(2), tuples(expressions)) | st.builds(
    IntegerSet, st.just(3), st.just(2), tuples(st.tuples(expressions, st.booleans()), min_size=1)
)


@seeded
@given(any_types)
def test_types(type):
    assert parse_type(str(type)) is type


@seeded
@given(any_attributes)
def test_attributes(attribute):
    assert parse_attribute(str(attribute)) is attribute


@seeded
@given(affine_attributes)
def test_affine_text_settles(attribute):
    """A sum prints without parentheses, so reading it may regroup it, but only once."""
    read = parse_attribute(str(attribute))
    assert parse_attribute(str(read)) is read


@seeded
@given(expressions, st.lists(st.integers(1, 50), min_size=5, max_size=5))
def test_affine_text_keeps_values(expression, point):
    [read] = parse_attribute(str(AffineMap(3, 2, (expression,)))).results
    try:
        wanted = expression.evaluate(point[:3], point[3:])
    except ZeroDivisionError:
        return
    assert read.evaluate(point[:3], point[3:]) == wanted
