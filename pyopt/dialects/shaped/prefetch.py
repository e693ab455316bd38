"""What `memref.prefetch` and `affine.prefetch` share."""

from typing import ClassVar

from pyopt.ir import Effect
from pyopt.ir.attribute_kinds import BOOL, I32
from pyopt.ir.fields import Property
from pyopt.syntax import CustomOp, Notation, Printer, Reader, Token


class _Hint(Notation):
    """A boolean, as one of two words."""

    rule = "NAME"
    words: ClassVar[tuple[str, str]]  # for false and for true
    complaint: ClassVar[str]

    def read(self, reader: Reader, word: Token) -> bool:
        if word.value not in self.words:
            raise reader.error(self.complaint)
        return bool(self.words.index(word.value))

    def write(self, p: Printer, value: bool) -> str:
        return self.words[value]


class Intent(_Hint):
    words = ("read", "write")
    complaint = "rw specifier has to be 'read' or 'write'"


class Cache(_Hint):
    words = ("instr", "data")
    complaint = "cache type has to be 'data' or 'instr'"


HINTS_SYNTAX = """
    custom<Intent>($is_write) `,` `locality` `<` $locality `>` `,` custom<Cache>($is_data_cache)
"""


class Prefetching(CustomOp):
    effects = Effect.WRITE  # so that it is never dropped

    is_write = Property(BOOL, "isWrite")
    is_data_cache = Property(BOOL, "isDataCache")
    locality = Property(
        I32.where("whose minimum value is 0 whose maximum value is 3", range(4).__contains__),
        "localityHint",
    )
