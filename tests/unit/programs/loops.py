"""Steps that call a function of loops and small buffers, for the passes on those."""

from programs.buffers import buffer_for, leave
from programs.writer import step

ROW = "memref<12xi32>"
INDICES = "\n".join(f"%c{n} = arith.constant {n} : index" for n in range(10))


def call_on_row(w, x, body):
    """The body may change the buffer %a, and use the indices %c0 to %c9 and %n."""
    row, count = buffer_for(w, x, [12], "i32", plain=True), w.index(w.random.randint(0, 8))
    lines = [f"func.func private @NAME(%a: {ROW}, %n: index) {{", INDICES, *body, "return\n}"]
    callee = w.symbol("\n".join(lines))
    w.lines.append(f"func.call {callee}({row.name}, {count}) : ({ROW}, index) -> ()")
    return leave(w, row, x)


@step(0)
def parallel_loops(w, x):
    """Each loop is free of races, but may read what other iterations of the one before wrote."""
    choice = w.random.choice
    lower, upper, stride = map(choice, (["%c0", "%c1"], ["%c7", "%n"], ["%c1", "%c2"]))
    space = f"({lower}) to ({upper}) step ({stride})"
    body = [f"{name} = memref.alloca() : {ROW}" for name in ("%s", "%t")]
    body += [f"memref.copy %a, {name} : {ROW} to {ROW}" for name in ("%s", "%t")]
    for source, target in ("%a", "%s"), ("%s", "%t"), (choice(["%s", "%t"]), "%a"):
        read, written = (choice(["%i", "%i", "%i", "%j"]) for _ in range(2))
        load = choice(
            [
                *[f"%v = memref.load {source}[{read}] : {ROW}"] * 3,
                f"""%lanes = vector.load {source}[{read}] : {ROW}, vector<2xi32>
                    %v = vector.reduction <add>, %lanes : vector<2xi32> into i32""",
            ]
        )
        body.append(f"""scf.parallel (%i) = {space} {{
            %j = arith.addi %i, %c2 : index
            {load}
            %w = arith.addi %v, %v : i32
            memref.store %w, {target}[{written}] : {ROW}
        }}""")
    return call_on_row(w, x, body)


@step(0)
def small_buffer(w, x):
    return shuffle_through(w, x, "memref<2x3xi32>", ["%b = memref.alloca() : memref<2x3xi32>"])


@step(0)
def view_with_layout(w, x):
    offset, strides = w.random.randint(0, 2), w.random.choice([[3, 1], [1, 4], [5, 2]])
    type = f"memref<2x3xi32, strided<{strides}, offset: {offset}>>"
    box = f"offset: [{offset}], sizes: [2, 3], strides: {strides}"
    view = f"%b = memref.reinterpret_cast %row to {box} : {ROW} to {type}"
    return shuffle_through(w, x, type, [f"%row = memref.alloca() : {ROW}", view])


def shuffle_through(w, x, type, body):
    """Sends six elements through the buffer %b, which gives them back in another order."""
    places = [(row, column) for row in range(2) for column in range(3)]
    for n, (row, column) in enumerate(places):
        body.append(f"%in{n} = memref.load %a[%c{n}] : {ROW}")
        body.append(f"memref.store %in{n}, %b[%c{row}, %c{column}] : {type}")
    dialect = w.random.choice(["memref", "memref", "affine"])
    for n, (row, column) in enumerate(w.random.sample(places, len(places))):
        body.append(f"%out{n} = {dialect}.load %b[%c{row}, %c{column}] : {type}")
        body.append(f"memref.store %out{n}, %a[%c{n}] : {ROW}")
    return call_on_row(w, x, body)
