"""The elements of a format. Each gives its piece of the rule, and reads and writes its text."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from pyopt.syntax.formats.notations import Dictionary, Notation, Plain

if TYPE_CHECKING:
    from pyopt.syntax.reader import Reader

Found = dict[str, Any]
"""What the text has given so far, by the keys of the slots."""

_ONE_SYMBOL = re.compile(r"[\w{}]+|\[[\w{}]+\]")


class FormatError(TypeError):
    """A definition's `syntax` is malformed, or does not fit its fields."""


class Slot(NamedTuple):
    """Something of the subject's that the text gives: a field, or a field's types."""

    key: str
    get: Callable[[Any], Any]
    notation: Notation | None  # None for a flag, which shows only by its group being there
    is_present: Callable[[Any], object] | None = None  # None if it always is
    is_list: bool = False
    is_required: bool = False  # outside a group it is written even if it does not count as present
    get_written: Callable[[Any], Any] | None = None  # what its own notation takes, if not `get`'s


class Rules(dict[str, None]):
    """Lines of grammar. A rule is named for its text, so that equal ones are shared."""

    def define(self, stem: str, text: str, *, transparent: bool = False) -> str:
        name = f"{stem}_{fingerprint(text)}"
        self[f"{'?' * transparent}{name}: {text}"] = None
        return name


def fingerprint(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


class Step(NamedTuple):
    """How an element is printed. Every op of a model goes through these, so they call little."""

    write: Callable[[Any, Any], str]  # of the printer, and of what `get` gives
    get: Callable[[Any], Any] | None = None  # None for the subject itself
    is_shown: Callable[[Any], object] | None = None


class Element:
    space = ""  # what is printed before it
    may_be_absent = False  # the builder then gets None for it

    def rule(self, rules: Rules) -> str:
        """Unless the element is a literal, this gives the builder exactly one child."""
        raise NotImplementedError

    def read(self, reader: Reader, child: Any, found: Found) -> None:
        raise NotImplementedError

    def write(self, p: Any, subject: Any) -> str:
        raise NotImplementedError

    def step(self) -> Step:
        return Step(self.write)

    def leaves(self) -> Iterator[Element]:
        """The literals and variables in it, in order."""
        yield self


class Literal(Element):
    """A keyword, punctuation, or a blank that only the printer heeds."""

    def __init__(self, text: str) -> None:
        self.text = text

    def rule(self, rules: Rules) -> str:
        return f'"{self.text}"' if self.text.strip() else ""

    def write(self, p: Any, subject: Any) -> str:
        return "\n" + p.indent if self.text == "\n" else self.text


class Variable(Element):
    """Slots that one notation writes. It is also shown the `context`, which it does not read."""

    def __init__(
        self, notation: Notation | None, *slots: Slot, context: Sequence[Slot] = ()
    ) -> None:
        self.notation = notation
        self.slots = slots
        self.getters = [slot.get for slot in (*slots, *context)]
        if len(slots) == 1 and notation is (slot := slots[0]).notation:
            self.getters = [slot.get_written or slot.get]
            self.may_be_absent = slot.is_present is not None and not slot.is_required
        self.rule_text = notation.rule if notation else ""
        self._key = slots[0].key if type(notation) is Plain else ""  # if the child is the value

    @property
    def is_spaced(self) -> bool:
        return self.notation is not None and not isinstance(self.notation, Dictionary)

    @cached_property
    def is_present(self) -> Callable[[Any], object]:
        tests = [slot.is_present or (lambda _: True) for slot in self.slots]
        return tests[0] if len(tests) == 1 else lambda subject: any(test(subject) for test in tests)

    def rule(self, rules: Rules) -> str:
        self._is_wrapped = not _ONE_SYMBOL.fullmatch(self.rule_text)
        symbol = rules.define("part", self.rule_text) if self._is_wrapped else self.rule_text
        return f"[{symbol}]" if self.may_be_absent else symbol

    def read(self, reader: Reader, child: Any, found: Found) -> None:
        if self._key:
            found[self._key] = child
            return
        assert self.notation
        read = self.notation.read
        value = read(reader, *child) if self._is_wrapped else read(reader, child)
        if len(self.slots) == 1:
            found[self.slots[0].key] = value
        else:
            found.update(zip([slot.key for slot in self.slots], value or (), strict=True))

    def write(self, p: Any, subject: Any) -> str:
        assert self.notation
        return self.notation.write(p, *[get(subject) for get in self.getters])

    def step(self) -> Step:
        assert self.notation
        if len(self.getters) != 1:
            return Step(self.write)
        [get] = self.getters
        if isinstance(self.notation, Dictionary):
            return Step(self.notation.write, get, get)
        is_shown = (lambda subject: get(subject) is not None) if self.may_be_absent else None
        return Step(self.notation.write, get, is_shown)


class Run(Element):
    """Elements one after the other."""

    def __init__(self, elements: Sequence[Element]) -> None:
        self.elements = elements
        flags = [each for each in elements if isinstance(each, Variable) and not each.notation]
        self._flags = {flag.slots[0].key: True for flag in flags}
        self._visible = [each for each in elements if each not in flags]
        self._readers = [each for each in self._visible if not isinstance(each, Literal)]

    def leaves(self) -> Iterator[Element]:
        for element in self.elements:
            yield from element.leaves()

    def rule(self, rules: Rules) -> str:
        return " ".join(filter(None, [element.rule(rules) for element in self._visible]))

    def read(self, reader: Reader, child: Sequence[Any], found: Found) -> None:
        found |= self._flags
        for element, part in zip(self._readers, child, strict=True):
            if part is not None or not element.may_be_absent:
                element.read(reader, part, found)

    @cached_property
    def _steps(self) -> tuple[list[tuple[Any, ...]], str]:
        """Each with the fixed text before it, and then the text after the last."""
        steps, text = [], ""
        for element in self._visible:
            text += element.space
            if isinstance(element, Literal) and element.text != "\n":
                text += element.text
            else:
                steps.append((text, *element.step()))
                text = ""
        return steps, text

    def write(self, p: Any, subject: Any) -> str:
        text, (steps, end) = "", self._steps
        for before, write, get, is_shown in steps:
            text += before
            if is_shown is None or is_shown(subject):
                text += write(p, get(subject) if get else subject)
        return text + end


class Group(Element):
    """`(then) : (otherwise)?`"""

    def __init__(self, anchor: Variable, then: Run, otherwise: Run | None) -> None:
        self.anchor, self.then, self.otherwise = anchor, then, otherwise
        self.may_be_absent = True

    def leaves(self) -> Iterator[Element]:
        yield from self.then.leaves()
        yield from self.otherwise.leaves() if self.otherwise else ()

    def rule(self, rules: Rules) -> str:
        text = self.then.rule(rules)
        then = rules.define("part", text)
        if self.otherwise and (other := self.otherwise.rule(rules)):
            other = rules.define("part", other)
            return rules.define("either", f"{then} | {other} -> second_branch", transparent=True)
        # Lark writes out every choice of `[x]`s. A keyword lets the parser decide at once instead.
        if text[0] == '"' and text[1].isalpha():
            return rules.define("maybe", f"[{then}]", transparent=True)
        return f"[{then}]"

    def read(self, reader: Reader, child: Any, found: Found) -> None:
        if isinstance(child, Second):
            assert self.otherwise
            self.otherwise.read(reader, child.children, found)
        else:
            self.then.read(reader, child, found)

    def write(self, p: Any, subject: Any) -> str:
        if self.anchor.is_present(subject):
            return self.then.write(p, subject)
        return self.otherwise.write(p, subject) if self.otherwise else ""

    def step(self) -> Step:
        if self.otherwise:
            return Step(self.write)
        return Step(self.then.write, None, self.anchor.is_present)


class Second(NamedTuple):
    """Marks the children of a group's second branch."""

    children: Sequence[Any]


class Clauses(Element):
    """Runs that each start with a keyword. They are optional, and read in any order."""

    def __init__(self, clauses: Sequence[Run], separator: str = "") -> None:
        self.separator = separator
        self.clauses: dict[str, Run] = {}
        for clause in clauses:
            if not isinstance(first := clause.elements[0], Literal):
                raise FormatError("a clause must start with a keyword")
            self.clauses[first.text] = clause

    def leaves(self) -> Iterator[Element]:
        for clause in self.clauses.values():
            yield from clause.leaves()

    def rule(self, rules: Rules) -> str:
        choices = []
        for word, clause in self.clauses.items():
            rest = clause.rule(rules).removeprefix(f'"{word}"')
            rules[f'!word_{fingerprint(word)}: "{word}"'] = None
            choices.append(f"word_{fingerprint(word)}{rest}")
        clause_rule = rules.define("clause", " | ".join(choices))
        repeated = f"[list{{{clause_rule}}}]" if self.separator else f"{clause_rule}*"
        return rules.define("clauses", repeated)

    def read(self, reader: Reader, child: Any, found: Found) -> None:
        seen = set()
        for [word], *children in (child[0] or ()) if self.separator else child:
            if word.value in seen:
                message = "clause can appear at most once in the expansion of the oilist directive"
                raise reader.error(f"`{word.value}` {message}")
            seen.add(word.value)
            self.clauses[word.value].read(reader, children, found)

    def write(self, p: Any, subject: Any) -> str:
        texts = [
            clause.write(p, subject)
            for clause in self.clauses.values()
            if any(isinstance(e, Variable) and e.is_present(subject) for e in clause.leaves())
        ]
        if not self.separator:
            return "".join(texts)
        return f"{self.separator} ".join(text.lstrip() for text in texts)
