"""The words with which a prefetch says what it is for."""

from typing import ClassVar

from pyopt.syntax import Notation, Printer, Reader, Token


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
