"""Types."""

from pyopt.ir import DYNAMIC, AffineMap, Attribute, Type
from pyopt.ir.attributes import (
    DictionaryAttr,
    IntegerAttr,
    OpaqueAttr,
    StridedLayoutAttr,
    StringAttr,
)
from pyopt.ir.enums import EnumAttr
from pyopt.ir.registry import DIALECTS
from pyopt.ir.types import (
    AnyMemRefType,
    ComplexType,
    FloatType,
    FunctionType,
    IntegerType,
    MemRefType,
    NumberType,
    OpaqueType,
    TensorType,
    TupleType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)
from pyopt.syntax.grammar import rule
from pyopt.syntax.parametric import DialectAttr, DialectType
from pyopt.syntax.reader import Reader
from pyopt.syntax.tokens import Token

_VECTOR_ELEMENT = NumberType | OpaqueType | DialectType
_TENSOR_ELEMENT = _VECTOR_ELEMENT | ComplexType | VectorType
_LAYOUT = AffineMap | StridedLayoutAttr
_MEMORY_SPACE = IntegerAttr | StringAttr | DictionaryAttr | EnumAttr | DialectAttr


def _is_unfit(type: Type, container: str) -> bool:
    """Only a type's own dialect can make it fit for a memref or a vector."""
    if isinstance(type, DialectType):
        return not (type.fits_in_memref if container == "memref" else type.fits_in_vector)
    return isinstance(type, OpaqueType) and type.dialect not in DIALECTS


def _sizes(shape: Token) -> list[bytes]:
    return [size.strip() for size in shape.value.split(b"x")[:-1]]


def _shape(reader: Reader, shape: Token) -> tuple[int, ...] | None:
    """None for `*x`."""
    sizes = _sizes(shape)
    if sizes == [b"*"]:
        return None
    if not all(size == b"?" or size.isdigit() for size in sizes):
        raise reader.error_at(shape.offset, "expected non-function type")
    if any(size != b"?" and int(size) >= 2**63 for size in sizes):
        raise reader.error_at(shape.offset, "invalid dimension")
    return tuple([DYNAMIC if size == b"?" else int(size) for size in sizes])


@rule
def tensor_type(reader: Reader, sizes: Token, element: Type, encoding: Attribute | None) -> Type:
    if not isinstance(element, _TENSOR_ELEMENT):
        raise reader.error_at(sizes.offset, "invalid tensor element type")
    if (shape := _shape(reader, sizes)) is not None:
        return reader.within_limits(TensorType(shape, element, encoding))
    if encoding is not None:
        raise reader.error_at(sizes.offset, "cannot apply encoding to unranked tensor")
    return UnrankedTensorType(element)


@rule
def memref_type(
    reader: Reader, sizes: Token, element: Type, extras: list[Attribute] | None
) -> Type:
    try:
        return reader.within_limits(_memref(_shape(reader, sizes), element, extras or []))
    except ValueError as error:
        raise reader.error_at(sizes.offset, str(error)) from None


def _memref(shape: tuple[int, ...] | None, element: Type, extras: list[Attribute]) -> Type:
    if not isinstance(element, _TENSOR_ELEMENT | AnyMemRefType) or _is_unfit(element, "memref"):
        raise ValueError("invalid memref element type")
    layout: Attribute | None = None
    space: Attribute | None = None
    for extra in extras:
        if not isinstance(extra, _LAYOUT):
            if space is not None:
                raise ValueError("multiple memory spaces specified in memref type")
            space = extra
        elif shape is None:
            raise ValueError("cannot have affine map for unranked memref type")
        elif space is not None:
            raise ValueError("expected memory space to be last in memref type")
        else:
            layout = extra
    is_foreign = isinstance(space, OpaqueAttr) and space.dialect in DIALECTS
    if space is not None and not is_foreign and not isinstance(space, _MEMORY_SPACE):
        raise ValueError("unsupported memory space Attribute")
    if isinstance(space, IntegerAttr) and space.value == 0:
        space = None
    if shape is None:
        return UnrankedMemRefType(element, space)
    if isinstance(layout, StridedLayoutAttr) and len(layout.strides) != len(shape):
        raise ValueError("expected the number of strides to match the rank")
    if isinstance(layout, AffineMap):
        if layout.num_dims != len(shape):
            counts = f"{len(shape)} != {layout.num_dims}"
            raise ValueError(f"memref layout mismatch between rank and affine map: {counts}")
        layout = None if layout.is_identity else layout
    return MemRefType(shape, element, layout, space)


@rule
def vector_type(reader: Reader, shape: Token, element: Type) -> Type:
    sizes = _sizes(shape)
    if b"?" in sizes or b"*" in sizes:
        raise reader.error_at(shape.offset, "expected non-function type")
    if not isinstance(element, _VECTOR_ELEMENT) or _is_unfit(element, "vector"):
        message = "failed to verify 'elementType': VectorElementTypeInterface instance"
        raise reader.error_at(shape.offset, message)
    numbers = tuple(int(size.strip(b"[]")) for size in sizes)
    if 0 in numbers:
        listed = ", ".join(map(str, numbers))
        message = f"vector types must have positive constant sizes but got {listed}"
        raise reader.error_at(shape.offset, message)
    scalable = frozenset(i for i, size in enumerate(sizes) if size.startswith(b"["))
    return VectorType(numbers, element, scalable)


@rule
def complex_type(reader: Reader, part: Type) -> Type:
    if not isinstance(part, IntegerType | FloatType):
        raise reader.error_here("invalid element type for complex")
    return ComplexType(part)


@rule
def tuple_type(reader: Reader, members: list[Type] | None) -> Type:
    return reader.within_limits(TupleType(tuple(members or ())))


@rule
def function_type(reader: Reader, inputs: list[Type], results: list[Type]) -> Type:
    return reader.within_limits(FunctionType(tuple(inputs), tuple(results)))


@rule
def type_list(reader: Reader, types: list[Type] | None) -> list[Type]:
    return types or []


@rule
def lone_type(reader: Reader, token: Token) -> list[Type]:
    return [token.value]
