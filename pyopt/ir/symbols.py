"""Symbols: ops with a `sym_name`, which other ops refer to as `@name`."""

from collections.abc import Container, Iterator, Mapping

from pyopt.ir.attributes import ArrayAttr, Attribute, DictionaryAttr, StringAttr, SymbolRefAttr
from pyopt.ir.operation import Operation

VISIBILITIES = ("public", "private", "nested")

SOURCE_NAME = "pyopt.source_name"
"""The attribute that holds the first name of a symbol that lowering had to rename."""


def symbol_name(op: Operation) -> str | None:
    name = op.properties.get("sym_name") or op.attributes.get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


def source_name(op: Operation) -> str | None:
    """The name by which users know the symbol."""
    name = op.attributes.get(SOURCE_NAME)
    return name.value if isinstance(name, StringAttr) else symbol_name(op)


def is_symbol(op: Operation) -> bool:
    """An op without a definition may mean anything by its name."""
    return op.is_registered and symbol_name(op) is not None


def is_public(symbol: Operation) -> bool:
    return symbol.all_attributes.get("sym_visibility") in (None, StringAttr("public"))


def is_private(symbol: Operation) -> bool:
    """Whether only the ops of its own symbol table can refer to it."""
    return symbol.all_attributes.get("sym_visibility") is StringAttr("private")


def make_private(symbol: Operation) -> None:
    is_declared = "sym_visibility" in symbol.schema.property_names
    holder = symbol.properties if is_declared else symbol.attributes
    holder["sym_visibility"] = StringAttr("private")


def symbols_in(table: Operation) -> dict[str, Operation]:
    """The symbols directly inside a symbol table, such as a module. Names must be unique."""
    symbols: dict[str, Operation] = {}
    for op in table.regions[0].entry:
        if (name := symbol_name(op)) is not None and symbols.setdefault(name, op) is not op:
            raise op.error(f"redefinition of symbol named '{name}'", named=False).with_note(
                symbols[name].location, "see existing symbol definition here"
            )
    return symbols


def fresh_name(stem: str, taken: Container[str], suffixes: Iterator[int]) -> str:
    """The stem if it is free, and else the first of `stem_0`, `stem_1`, ... that is."""
    name = stem
    while name in taken:
        name = f"{stem}_{next(suffixes)}"
    return name


def rename_symbols(table: Operation, names: Mapping[str, str]) -> None:
    """Give symbols of the table new names, where they are defined and where they are used."""

    def renamed(value: Attribute) -> Attribute:
        if isinstance(value, SymbolRefAttr):
            return SymbolRefAttr(names.get(value.root, value.root), value.nested)
        if isinstance(value, ArrayAttr):
            return ArrayAttr(tuple(map(renamed, value.items)))
        if isinstance(value, DictionaryAttr):
            return DictionaryAttr(tuple((key, renamed(each)) for key, each in value.items))
        return value

    for outer in table.regions[0].entry:
        if (name := symbol_name(outer)) is not None and name in names:
            holder = outer.properties if "sym_name" in outer.properties else outer.attributes
            holder["sym_name"] = StringAttr(names[name])
        if outer.is_symbol_table:
            continue
        for op in outer.walk():
            for holder in op.properties, op.attributes:
                holder.update({key: renamed(value) for key, value in holder.items()})


def nearest_symbol_table(op: Operation) -> Operation | None:
    table = op.parent
    while table is not None and not table.is_symbol_table:
        table = table.parent
    return table


def lookup_symbol(op: Operation, name: str) -> Operation | None:
    """What `@name` means at this op, or inside it if it is a symbol table itself."""
    table = op if op.is_symbol_table else nearest_symbol_table(op)
    return symbols_in(table).get(name) if table else None


def verify_symbol_uses(table: Operation) -> None:
    """What ties the ops of a symbol table together, once each is valid by itself.

    Like upstream, this finishes a region and then enters those inside it, the last first.
    """
    symbols, regions = symbols_in(table), list(table.regions)
    while regions:
        for block in regions.pop().blocks:
            for op in block:
                op.verify_symbol_uses(symbols)
                if op.regions and not op.is_symbol_table:
                    regions += op.regions


def verify_symbol(op: Operation) -> None:
    """What every op that defines a symbol must verify."""
    visibility = op.properties.get("sym_visibility")
    if isinstance(visibility, StringAttr) and visibility.value not in VISIBILITIES:
        choices = ", ".join(f'"{each}"' for each in VISIBILITIES)
        raise op.error(f"visibility expected to be one of [{choices}], but got {visibility}")
    if op.parent and op.parent.is_registered and not op.parent.is_symbol_table:
        raise op.error("symbol's parent must have the SymbolTable trait")
