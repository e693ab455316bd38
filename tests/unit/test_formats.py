"""The format language, on a dialect that uses all of it."""

from typing import Literal

import pytest

import pyopt
from pyopt.ir import Effect, Type
from pyopt.ir.attribute_kinds import (
    ANY_ATTRIBUTE,
    BOOL,
    I64,
    I64_ARRAY,
    STRING,
    case_kind,
    numbered_cases,
)
from pyopt.ir.constraints import I1, INDEX, RANKED_TENSOR
from pyopt.ir.enums import Enumeration
from pyopt.ir.fields import (
    Flag,
    MixedOperands,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
    SubRegion,
)
from pyopt.ir.type_rules import all_types_match, derived, same_operands_and_result_type
from pyopt.ops import BinaryForm
from pyopt.syntax import CustomOp, DialectAttr, DialectType, ForwardingForm, Notation

COLOUR = Enumeration("fmt.colour", ("red", "green"))


class Box(DialectType, name="fmt.box"):
    syntax = "`<` $size `of` $item (`,` $side^)? `>`"

    size: int
    item: Type
    side: Literal["left", "right"] = "left"

    def verify(self):
        if self.size < 0:
            raise ValueError("a box cannot have a negative size")


class Token(DialectType, name="fmt.token"):
    pass


class Ring(DialectAttr, name="fmt.ring"):
    syntax = "`<` struct($modulus, $label) `>`"

    modulus: int
    label: str | None = None


class Shape(DialectAttr, name="fmt.shape"):
    syntax = "`<` `[` $sizes `]` `>`"

    sizes: tuple[int, ...]


class Add(CustomOp, name="fmt.add"):
    syntax = "$colour $lhs `,` $rhs (`exact` $exact^)? attr-dict `:` type($result)"
    traits = (same_operands_and_result_type,)

    lhs = Operand()
    rhs = Operand()
    colour = Property(case_kind(COLOUR))
    exact = Flag()
    fast = OptionalProperty(BOOL, implied=False)
    result = Result()


class Pick(CustomOp, name="fmt.pick"):
    syntax = """
        $way `,` $source $offsets `[` $indices `]` (`,` $mask^)?
        (`else` $other^ `:` type($other))? attr-dict `:` type($source)
    """
    traits = (derived("result is an element", result=lambda source: source.element),)

    way = Property(numbered_cases(("up", "down")))
    source = Operand(RANKED_TENSOR)
    offsets = MixedOperands("static_offsets")
    indices = Operands(INDEX)
    mask = OptionalOperand(I1)
    other = OptionalOperand()
    result = Result()


class Range(Notation):
    rule = 'integer "to" integer'

    def read(self, reader, low, high):
        return low, high

    def write(self, p, low, high):
        return f"{low} to {high}"


class Yield(ForwardingForm, name="fmt.yield"):
    is_terminator = True
    values = Operands()


class Scope(CustomOp, name="fmt.scope"):
    syntax = """
        symbol($label) custom<Range>($low, $high) oilist(`dims` `=` $dims | `eager` $eager)
        (`tag` $tag^) : (`untagged`)? (`->` type($outputs)^)? $body attr-dict-with-keyword
    """
    notations = (Range,)
    implicit_terminator = Yield

    label = Property(STRING)
    low = Property(I64)
    high = Property(I64)
    dims = OptionalProperty(I64_ARRAY)
    eager = Flag()
    tag = OptionalProperty(STRING)
    outputs = Results()
    body = SubRegion(blocks="one")


class Literal_(CustomOp, name="fmt.literal"):
    syntax = "$value attr-dict `:` type($result)"

    value = Property(ANY_ATTRIBUTE)
    result = Result()


class Constant(CustomOp, name="fmt.constant"):
    syntax = "attr-dict $value"
    traits = (all_types_match("value", "result"),)
    effects = Effect.NONE

    value = Property(ANY_ATTRIBUTE)
    result = Result()


class Call(CustomOp, name="fmt.call"):
    syntax = "`(` $arguments `)` attr-dict `:` functional-type($arguments, results)"

    arguments = Operands()
    outputs = Results()


class Blend(BinaryForm, name="fmt.blend"):
    """A ready-made form ties the types of further operands too."""

    syntax = "$lhs `,` $rhs `,` $weight attr-dict `:` type($result)"

    weight = Operand()


def in_function(line):
    arguments = "%arg0: f32, %arg1: tensor<4xf32>, %arg2: index, %arg3: i1"
    return f"module {{\n  func.func @f({arguments}) {{\n    {line}\n    return\n  }}\n}}\n"


@pytest.mark.parametrize(
    "line",
    [
        "%0 = fmt.add <red> %arg0, %arg0 : f32",
        "%0 = fmt.add <green> %arg0, %arg0 exact {fast = true, x} : f32",
        "%0 = fmt.pick up, %arg1 [1, %arg2][] : tensor<4xf32>",
        "%0 = fmt.pick down, %arg1 [][%arg2, %arg2], %arg3 else %arg0 : f32 : tensor<4xf32>",
        "fmt.scope @s 1 to 4 untagged {\n    }",
        'fmt.scope @s -1 to 4 dims = [1, 2] eager tag "t" {\n    } attributes {x}',
        "%0 = fmt.scope @s 1 to 4 untagged -> f32 {\n      fmt.yield %arg0 : f32\n    }",
        "%0 = fmt.literal 1 : i32 : !fmt.box<2 of !fmt.box<3 of f32, right>>",
        '%0 = fmt.literal #fmt.ring<modulus = 7, label = "r"> : tensor<2x!fmt.token>',
        "%0 = fmt.literal [#fmt.shape<[]>, #fmt.shape<[1, 2]>, #fmt.ring<modulus = 2>] {x} : i1",
        "%0 = fmt.constant 1.500000e+00 : f32",
        "%0:2 = fmt.call(%arg0, %arg2) : (f32, index) -> (i1, i1)",
        "fmt.call() : () -> ()",
        "%0 = fmt.blend %arg0, %arg0, %arg0 {x} : f32",
    ],
)
def test_what_is_read_is_printed(line):
    text = in_function(line)
    assert str(pyopt.parse(text)) == text


def test_clauses_come_in_any_order_and_defaults_are_left_out():
    loose = in_function("fmt.scope @s 1 to 4 eager dims = [1] untagged {}")
    assert "dims = [1] eager untagged" in str(pyopt.parse(loose))
    assert str(pyopt.parse_type("!fmt.box< 2 of f32 , left>")) == "!fmt.box<2 of f32>"


def test_types_are_values_with_fields():
    assert pyopt.parse_type("!fmt.box<2 of f32>") is Box(2, pyopt.parse_type("f32"))
    assert pyopt.parse_attribute('#fmt.ring<label = "x", modulus = 3>') is Ring(3, "x")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%0 = fmt.add <blue> %arg0, %arg0 : f32", "to be one of: red, green"),
        ("%0 = fmt.pick up, %arg0 [][] : f32", "invalid kind of type specified"),
        ("fmt.scope @s 1 to 4 eager eager untagged {}", "can appear at most once"),
        ("fmt.scope @s 1 4 untagged {}", "custom op 'fmt.scope' expected 'to'"),
        ("%0 = fmt.literal unit : !fmt.box<-1 of f32>", "cannot have a negative size"),
        ("%0 = fmt.literal unit : !fmt.crate", "unknown type `crate`"),
        ("%0 = fmt.literal #fmt.ring<> : i1", "missing required parameter: modulus"),
        ("%0 = fmt.literal unit : memref<2x!fmt.token>", "invalid memref element type"),
    ],
)
def test_errors(line, message):
    with pytest.raises(pyopt.DiagnosticError, match=message):
        pyopt.parse(in_function(line))


@pytest.mark.parametrize(
    ("dialect", "text", "message"),
    [
        ("untyped", "$values attr-dict", "leaves out the type of values"),
        ("misspelt", "$valves attr-dict", "'\\$valves' is not one of its fields"),
        ("ambiguous", "$values attr-dict `:` type($values) `,` type(results)", "cannot be parsed"),
    ],
)
def test_a_bad_format_is_a_located_error(dialect, text, message):
    class Bad(CustomOp, name=f"{dialect}.op"):
        syntax = text
        values = Operands()

    with pytest.raises(pyopt.DiagnosticError, match=f"<string>:1:1: error: .*{message}"):
        pyopt.parse(f"{dialect}.op")
    assert pyopt.parse(in_function("fmt.call() : () -> ()"))


def test_an_op_without_a_syntax_has_the_generic_form():
    class Bare(CustomOp, name="bare.op"):
        pass

    assert '"bare.op"() : () -> ()' in str(pyopt.parse('"bare.op"() : () -> ()'))
    with pytest.raises(pyopt.DiagnosticError, match="has no custom assembly form"):
        pyopt.parse("bare.op")
