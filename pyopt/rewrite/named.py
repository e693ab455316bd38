"""Sets of patterns that go by name, so that a set is imported only by a run that applies it.

A set is declared once, at the top level of its module, and its name is `"module:member"`. It is a
`Pattern`, a `PatternSet`, or a function that takes the set's options and gives patterns.

| To offer it as | Write |
|---|---|
| An op for `transform.apply_patterns` | A row in `pyopt.schedules.pattern_sets` |
| Such an op, in a plugin | `patterns = name` in a `transform.PatternDescriptor` |
| A pass | `patterns = name` in a `pyopt.passes.patterns.PatternPass` |
| One mode of a pass | `flag = Mode(name, help)` in a `pyopt.passes.patterns.ModalPass` |
"""

from pkgutil import resolve_name

from pyopt.rewrite.patterns import Pattern, PatternSet


def named_patterns(name: str, /, **options: object) -> PatternSet:
    found = resolve_name(name)
    if isinstance(found, Pattern | PatternSet):
        members = PatternSet(found)
        return PatternSet(each.configured(**options) for each in members) if options else members
    return PatternSet(found(**options))
