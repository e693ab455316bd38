"""The reasons why an operand cannot work in place."""

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.graphs import reachable
from pyopt.conversions.bufferize.facts import Facts
from pyopt.conversions.bufferize.model import Insertion, operand_of
from pyopt.conversions.bufferize.timeline import Timeline, parallel_loop_around
from pyopt.dialects import affine, shaped
from pyopt.ir import Mixed, Operation, Value
from pyopt.ir.values import Use, as_mixed


class Overwrite(NamedTuple):
    """The write would come between the definition of some contents and a read of them."""

    write: Use
    read: Use
    definition: Value


class ReadOnly(NamedTuple):
    """The write would go to the buffer of values that must not change."""

    write: Use
    values: Sequence[Value]


class Race(NamedTuple):
    """Every iteration of a parallel loop would write to one buffer."""

    write: Use
    loop: Operation


Conflict = Overwrite | ReadOnly | Race


class ConflictFinder:
    """Says whether two uses would conflict, supposing that they had the same buffer."""

    def __init__(self, facts: Facts, timeline: Timeline) -> None:
        self.facts = facts
        self.timeline = timeline

    def overwrite(self, read: Use, write: Use) -> Overwrite | None:
        reader, writer, timeline = read[0], write[0], self.timeline
        definitions = self.facts.definitions(operand_of(read))
        is_ordered = not any(timeline.may_alternate(reader, writer, each) for each in definitions)
        if is_ordered and (
            read == write
            or timeline.is_before(reader, writer)
            or timeline.are_exclusive(reader, writer)
            or self._is_elementwise(read, write)
        ):
            return None
        made = [alias.value for alias in self.facts.accesses[write].aliases]
        for definition in definitions:
            if made != [definition] and timeline.may_follow(writer, definition):
                is_harmless = self._are_disjoint_subsets(read, write)
                return None if is_harmless else Overwrite(write, read, definition)
        return None

    def race(self, write: Use) -> Race | None:
        """If the buffer comes from outside the parallel loop that the write is in."""
        if (loop := parallel_loop_around(write[0].block)) is None:
            return None

        def sources(value: Value) -> list[Value]:
            if value in self.facts.definitions(value):
                return []
            return [operand_of(use) for use, _ in self.facts.sources.get(value, ())]

        earlier = reachable([operand_of(write)], sources)
        is_shared = any(parallel_loop_around(each.block) is not loop for each in earlier)
        return Race(write, loop) if is_shared else None

    def _is_elementwise(self, read: Use, write: Use) -> bool:
        """Whether one op reads and writes the same elements, each in its turn."""
        model = self.facts.program.model(read[0]) if read[0] is write[0] else None
        if not (model and model.is_elementwise(read[1], write[1])):
            return False
        first, second = operand_of(read), operand_of(write)
        return self._is_update_of(first, second) or self._is_update_of(second, first)

    def _is_update_of(self, value: Value, origin: Value) -> bool:
        """Whether it may be the origin's buffer, with every element at the same indices."""
        seen, pending, earliest = {value}, [value], self.timeline.defined_at(origin)
        while pending and origin not in seen:
            value = pending.pop()
            for use, alias in self.facts.sources.get(value, ()):
                source = operand_of(use)
                is_whole = alias.is_whole and all(a is b for a, b in alias.provided)
                is_alike = source.type is value.type or value.defined_by(shaped.Cast)
                if is_whole and is_alike and source not in seen:
                    seen.add(source)
                    if self.timeline.defined_at(source) >= earliest:
                        pending.append(source)
        return origin in seen

    def _are_disjoint_subsets(self, read: Use, write: Use) -> bool:
        """The rules that let a slice be taken out, updated and put back, all in place."""
        (reader, read_at), (writer, written_at) = read, write
        # An insertion does not read the box that it fills.
        insertion, written = self.facts.program.insertion(reader), operand_of(write)
        if (
            insertion
            and read_at == insertion.dest
            and self._lies_in_box(written, reader, insertion)
        ):
            return True
        # The insertions of one parallel terminator fill boxes that do not meet.
        is_parallel = reader.block is writer.block and reader.parent and reader.parent.is_terminator
        if insertion and is_parallel:
            return reader is writer or self._lies_in_box(operand_of(read), reader, insertion)
        # An insertion changes nothing if its source is in its box already.
        insertion = self.facts.program.insertion(writer)
        return bool(
            insertion
            and written_at == insertion.dest
            and operand_of(read) is writer.operands[insertion.source]
            and self._lies_in_box(operand_of(read), writer, insertion)
        )

    def _lies_in_box(self, value: Value, op: Operation, insertion: Insertion) -> bool:
        """Whether, by whichever way it came, it was taken from the box that the op fills."""
        dest = op.operands[insertion.dest]
        seen, pending, earliest = set(), [value], self.timeline.defined_at(dest)
        while pending:
            if (value := pending.pop()) in seen or _is_box_of(value, dest, insertion.box):
                continue
            seen.add(value)
            sources = self.facts.sources.get(value)
            if not sources or self.timeline.defined_at(value) < earliest:
                return False
            pending += (operand_of(use) for use, _ in sources)
        return True


def _is_box_of(value: Value, whole: Value, box: shaped.Box | None) -> bool:
    if box is None:
        return value is whole and value.owner is not None
    extraction = value.defined_by(shaped.SliceExtraction)
    if extraction is None or extraction.source is not whole:
        return False
    lists = zip(extraction.box, box, strict=True)
    return all(_are_equal(*pair) for each in lists for pair in zip(*each, strict=True))


def _are_equal(first: Mixed, second: Mixed) -> bool:
    if as_mixed(first) == as_mixed(second):
        return True
    if isinstance(first, int) or isinstance(second, int):
        return False
    a, b = first.defined_by(affine.Apply), second.defined_by(affine.Apply)
    return bool(a and b and a.properties == b.properties and a.operands == b.operands)
