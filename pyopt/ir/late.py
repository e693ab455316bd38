"""The two modules that lower layers use, though they lie above. `pyopt/__init__.py` names them."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar, cast

if TYPE_CHECKING:
    from pyopt.ir.operation import Operation

T = TypeVar("T")


class Late(Generic[T]):
    """A module that follows the protocol `T`. It is imported when it is first needed."""

    home: str

    def load(self) -> T:
        return cast(T, import_module(self.home))


class Printing(Protocol):
    def to_text(self, op: Operation) -> str: ...

    def to_excerpt(self, op: Operation, generic: bool) -> str: ...

    def to_html(self, op: Operation) -> str: ...


class OldSpellings(Protocol):
    OLD_OPS: Mapping[str, type[Operation]]

    def find_old_op(self, name: str) -> type[Operation] | None:
        """What reads the op that once had this name."""

    def upgrade(self, root: Operation) -> bool:
        """Bring IR that does not verify up to date, and say whether anything in it was old."""


PRINTING = Late[Printing]()
OLD_SPELLINGS = Late[OldSpellings]()
