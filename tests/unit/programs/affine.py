"""A step that calls a function of affine loops."""

from programs.buffers import buffer_for, leave
from programs.writer import Value, step

GRID = "memref<14x14xi32>"
SHIFTED = "memref<13x13xi32, strided<[14, 1], offset: 15>>"


class Nests:
    """Stores that tell every order apart, to arguments, to a view of one, and to a temporary."""

    def __init__(self, rng, is_tame):
        self.rng, self.lines, self.count = rng, [], 0
        self.is_tame = is_tame  # plain bounds and subscripts, on which more passes fire
        self.buffers = {"%a": GRID, "%b": GRID, "%t": GRID}
        self.last_written = "%a"  # what the next statement most often reads
        if not self.is_tame or rng.random() < 0.3:
            self.buffers["%view"] = SHIFTED

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def emit(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def bounds(self, counters):
        if self.is_tame:
            return self.rng.choice(["0 to 4"] * 6 + ["0 to 3", "0 to 1", "0 to %n"])
        choices = ["0 to 4", "1 to 5", "0 to 5 step 2", "2 to 2", "0 to %n", "%n to 4", "1 to %n"]
        choices += ["0 to min affine_map<()[s0] -> (s0, 3)>()[%n]"]
        choices += [f"affine_map<(d0) -> (d0)>({each}) to 4" for each in counters[:1]]
        return self.rng.choice(choices)

    def place(self, buffer, counters):
        rng = self.rng
        picked = rng.sample([*counters, "0", "0"][: max(2, len(counters))], 2)
        if self.is_tame:
            picked = [*counters, "0", "0"][:2] if rng.random() < 0.7 else picked
            subscripts = [f"{each} + {rng.choice([2] * 7 + [3])}" for each in picked]
        else:
            forms = ["{} + 2", "{} + 3", "{} * 2 + 4", "6 - {}", "{} floordiv 2 + 2", "2"]
            subscripts = [rng.choice(forms).format(each) for each in picked]
        return f"{buffer}[{', '.join(subscripts)}] : {self.buffers[buffer]}"

    def statement(self, counters, value):
        value = self.emit(f"arith.muli {value}, %x : i32")
        source = self.rng.choice([*self.buffers, *[self.last_written] * 4])
        loaded = self.emit(f"affine.load {self.place(source, counters)}")
        value = self.emit(f"arith.addi {value}, {loaded} : i32")
        if is_guarded := not self.is_tame and counters and self.rng.random() < 0.2:
            self.lines.append(f"affine.if affine_set<(d0) : (d0 mod 2 == 0)>({counters[-1]}) {{")
        self.last_written = self.rng.choice(list(self.buffers))
        place = self.place(self.last_written, counters)
        self.lines.append(f"affine.store {value}, {place}" + "}" * bool(is_guarded))
        return loaded

    def loop(self, counters, depth, value):
        rng, counter, carried, result = self.rng, self.name(), self.name(), self.name()
        head = f"affine.for {counter} = {self.bounds(counters)}"
        carries = rng.random() < 0.15
        signature = f"iter_args({carried} = {value}) -> i32"
        self.lines.append(f"{result} = {head} {signature} {{" if carries else f"{head} {{")
        counters, last = [*counters, counter], carried if carries and rng.random() < 0.4 else "%x"
        for _ in range(rng.choice([1, 1, 1, 2])):
            is_loop = depth > 1 and rng.random() < 0.85
            last = (
                self.loop(counters, depth - 1, last) if is_loop else self.statement(counters, last)
            )
        if carries:
            self.lines.append(
                f"affine.yield {self.emit(f'arith.addi {carried}, {last} : i32')} : i32"
            )
        self.lines.append("}")
        return result if carries else value

    def text(self, nests, temporary, depths=(1, 2, 2, 2, 3)):
        value, fill = "%x", f"linalg.fill ins(%x : i32) outs(%t : {GRID})"
        for _ in range(nests):
            value = self.loop([], self.rng.choice(depths), value)
            if self.rng.random() < 0.15:
                self.statement([], value)
        head = f"%t = memref.alloc() : {GRID}\n{fill}" if temporary else ""
        head += f"\n%view = memref.subview %a[1, 1] [13, 13] [1, 1] : {GRID} to {SHIFTED}"
        body = "\n".join(self.lines)
        if not temporary:  # so that the function starts with a loop
            head, body = (
                "",
                body.replace("%t[", "%b[").replace("%view", "%a").replace(SHIFTED, GRID),
            )
        arguments = f"%a: {GRID}, %b: {GRID}, %x: i32, %n: index"
        body = f"{head}\n{body}\nreturn {value} : i32"
        return f"func.func private @NAME({arguments}) -> i32 {{\n{body}\n}}"


@step(3)
def affine_nests(w, x):
    nests = Nests(w.random, is_tame=w.chance(0.5))
    return call_nests(w, x, nests.text(w.random.choice([1, 2, 3]), temporary=w.chance(0.6)))


@step(1)
def affine_pipeline(w, x):
    """Nests of one depth, each of which most often reads what the one before has written."""
    return call_nests(w, x, Nests(w.random, is_tame=True).text(4, temporary=True, depths=[2]))


def call_nests(w, x, text):
    callee = w.symbol(text)
    a = buffer_for(w, x, (14, 14), "i32", plain=True)
    b = w.parameter(GRID, w.numbers((14, 14), "i8"))
    operands = f"{a.name}, {b}, {w.constant(3, 'i32')}, {w.index(w.random.choice([-2, 0, 3, 5]))}"
    result = w.write(f"func.call {callee}({operands}) : ({GRID}, {GRID}, i32, index) -> i32")
    w.keep(Value(result, "i32"))
    return leave(w, a, x)
