"""Reads a format string into elements, and settles the spaces between them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, ClassVar, TypeGuard

from pyopt.syntax.formats.elements import (
    Clauses,
    Element,
    FormatError,
    Group,
    Literal,
    Rules,
    Run,
    Slot,
    Variable,
    fingerprint,
)
from pyopt.syntax.formats.notations import Notation

_WORD = re.compile(r"`[^`]*`|\$?[\w-]+|\S")


class Format:
    """A definition's `syntax`, compiled. Subclasses say what the names in it refer to."""

    extends: ClassVar[str]  # the rule of the grammar of which this is another alternative

    def __init__(self, definition: Any, terminal: str = "") -> None:
        self.definition = definition
        try:
            self.elements = _Parser(definition.syntax, self).whole()
        except FormatError as error:
            raise FormatError(f"in the syntax of '{definition.name}': {error}") from None
        _place_spaces(self.elements.leaves())
        _narrow_attributes(self.elements.elements)
        rules = Rules()
        text = self.elements.rule(rules)
        self.terminal = terminal or f"_{self.extends}_{fingerprint(text)}".upper()
        head = [f"%declare {self.terminal}", f"%extend {self.extends}: {self.terminal} {text}"]
        self.grammar = [*map(str.rstrip, head), *rules]

    def variable(self, name: str, arguments: Sequence[str]) -> Variable:
        """For `$field`, a bare word such as `attr-dict`, or a directive such as `type($field)`."""
        raise NotImplementedError


class _Parser:
    def __init__(self, syntax: str, format: Format) -> None:
        self.words: list[str] = _WORD.findall(syntax)[::-1]
        self.format = format
        self.anchors: list[Element] = []

    def whole(self) -> Run:
        run = self._run()
        if self.words or self.anchors:
            raise FormatError(f"unexpected '{self.words[-1] if self.words else '^'}'")
        return run

    def _take(self, word: str) -> bool:
        return self.words[-1:] == [word] and bool(self.words.pop())

    def _next(self, wanted: str = "") -> str:
        if not self.words or wanted not in ("", self.words[-1]):
            raise FormatError(f"expected '{wanted}'" if wanted else "it ends too soon")
        return self.words.pop()

    def _run(self) -> Run:
        elements = []
        while self.words and self.words[-1] not in ")|":
            elements.append(self._element())
            if self._take("^"):
                self.anchors.append(elements[-1])
        return Run(elements)

    def _element(self) -> Element:
        match word := self._next():
            case "(":
                return self._group()
            case "oilist":
                return Clauses([_with_all_present(run) for run in self._list("|", self._run)])
            case "struct":
                return Clauses([self._entry(name) for name in self._list(",", self._next)], ",")
            case "custom":
                return self._custom()
        if word[0] == "`":
            return Literal(word[1:-1].replace("\\n", "\n"))
        is_call = word[0] != "$" and not word.startswith("attr-dict") and self.words[-1:] == ["("]
        is_call &= word not in ("operands", "results")
        return self.format.variable(word, self._list(",", self._next) if is_call else ())

    def _list(self, separator: str, item: Any) -> list[Any]:
        self._next("(")
        items = [item()]
        while self._take(separator):
            items.append(item())
        self._next(")")
        return items

    def _entry(self, name: str) -> Run:
        value = self.format.variable(name, ())
        return _with_all_present(Run([Literal(name[1:]), Literal("="), value]))

    def _group(self) -> Group:
        outer, self.anchors = self.anchors, []
        then, otherwise = self._run(), None
        self._next(")")
        if self._take(":"):
            [otherwise] = self._list("", self._run)
        self._next("?")
        anchors, self.anchors = self.anchors, outer
        if len(anchors) != 1 or not isinstance(anchor := anchors[0], Variable):
            raise FormatError("an optional group needs one field marked with '^'")
        _with_all_present(then)
        if isinstance(first := then.elements[0], Variable):
            first.may_be_absent = False
        return Group(anchor, then, otherwise)

    def _custom(self) -> Variable:
        _, name, _ = self._next("<"), self._next(), self._next(">")
        known: dict[str, type[Notation]] = {n.__name__: n for n in self.format.definition.notations}
        if name not in known:
            raise FormatError(f"'{name}' is not among its notations")
        slots: list[Slot] = []
        context: list[Slot] = []

        def argument() -> None:
            is_context = self._take("ref")
            [element] = self._list("", self._element) if is_context else [self._element()]
            if not isinstance(element, Variable):
                raise FormatError(f"the arguments of {name} must be fields or their types")
            (context if is_context else slots).extend(element.slots)

        self._list(",", argument)
        return Variable(known[name](), *slots, context=context)


def _with_all_present(run: Run) -> Run:
    """Once an optional run has begun, only its operands and lists may be absent, and no types."""
    for element in run.elements:
        if isinstance(element, Variable) and element.is_spaced and element.may_be_absent:
            [slot] = element.slots
            is_list = slot.is_list and not slot.key.startswith("type(")
            element.may_be_absent = is_list or element.rule_text == "VALUE"
    return run


def _place_spaces(leaves: Iterable[Element]) -> None:
    """Spaces follow from the format alone, whichever of its groups are then written."""
    is_open = after_punctuation = False  # `is_open`: just after a bracket, or an explicit blank
    for leaf in leaves:
        if isinstance(leaf, Variable):
            if leaf.is_spaced:
                leaf.space = "" if is_open and after_punctuation else " "
                is_open = False
            after_punctuation &= leaf.notation is None
        elif isinstance(leaf, Literal) and leaf.text in ("", " "):
            is_open, after_punctuation = True, not leaf.text
        elif isinstance(leaf, Literal) and leaf.text != "\n":
            hugs = leaf.text in tuple(">)}]," if after_punctuation else "<>(){}[],")
            leaf.space = "" if is_open or hugs else " "
            is_open = leaf.text in tuple("<({[")
            after_punctuation = not (leaf.text[0].isalpha() or leaf.text[0] == "_")


def _narrow_attributes(elements: Sequence[Element]) -> None:
    """A lone `{...}` could be an attribute or attr-dict, and `1 : i32` have either's colon."""
    for earlier, later in pairwise(elements):
        if getattr(earlier, "rule_text", "") == "attributes" and _is_attribute(later):
            later.rule_text = "bare_attribute"
    colon_may_follow = False
    for element in reversed(elements):
        leaves = list(element.leaves())
        last, first = leaves[-1], leaves[0]
        if colon_may_follow and _is_attribute(last):
            last.rule_text = "attribute_before_colon"
        is_optional = first is not element or (isinstance(first, Variable) and first.may_be_absent)
        is_colon = isinstance(first, Literal) and first.text == ":"
        colon_may_follow = is_colon or (colon_may_follow and is_optional)


def _is_attribute(element: Element) -> TypeGuard[Variable]:
    return isinstance(element, Variable) and element.rule_text == "attribute"
