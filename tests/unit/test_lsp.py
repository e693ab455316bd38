"""`pyopt-lsp`, through the protocol. In a text, `¦` marks the cursor."""

import asyncio
import itertools
import sys
import time
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from pyopt.workbench.lsp.catalog import describe_ops
from pyopt.workbench.lsp.text import Text
from pyopt.workbench.lsp.worker import Worker, WorkerError

ROOT = Path(__file__).parents[2]
PLUGINS = ["examples/poly.py", "tests/unit/lsp_plugin.py", "missing.py"]
COMMAND = [
    str(Path(sys.executable).with_name("pyopt-lsp")),
    *(f"--load-pass-plugin={ROOT / file}" for file in PLUGINS),
]
NUMBERS = itertools.count()

pytestmark = pytest.mark.asyncio(loop_scope="module")


def make_client():
    client = pytest_lsp.LanguageClient()
    client.published = {}

    @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def publish(params):
        queue = client.published.setdefault((params.uri, params.version), asyncio.Queue())
        queue.put_nowait(params.diagnostics)

    @client.feature(lsp.WINDOW_SHOW_MESSAGE)
    def show_message(params):
        client.messages.append(params.message)

    @client.feature(lsp.WINDOW_SHOW_DOCUMENT)
    def show_document(params):
        client.shown_documents.append(params.uri)
        return lsp.ShowDocumentResult(True)

    return client


@pytest_lsp.fixture(
    scope="module", config=pytest_lsp.ClientServerConfig(COMMAND, client_factory=make_client)
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(lsp.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


def units(text):
    return len(text.encode("utf-16-le")) // 2


class File:
    def __init__(self, client, text):
        self.client, self.version = client, 1
        self.uri = f"file:///nowhere/{next(NUMBERS)}.mlir"
        self.id = lsp.TextDocumentIdentifier(self.uri)
        self.text, lines = text.replace("¦", ""), text.partition("¦")[0].split("\n")
        self.cursor = lsp.Position(len(lines) - 1, units(lines[-1]))
        item = lsp.TextDocumentItem(self.uri, "mlir", self.version, self.text)
        client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def type(self, new, erasing=0):
        self.version += 1
        start = lsp.Position(self.cursor.line, self.cursor.character - erasing)
        change = lsp.TextDocumentContentChangePartial(lsp.Range(start, self.cursor), new)
        identifier = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(identifier, [change]))
        self.cursor = lsp.Position(start.line, start.character + units(new))

    def offset(self, position):
        lines = self.text.split("\n")
        before = lines[position.line].encode("utf-16-le")[: 2 * position.character]
        return len("\n".join([*lines[: position.line], before.decode("utf-16-le")]))

    def at(self, range):
        return self.text[self.offset(range.start) : self.offset(range.end)]

    async def diagnostics(self, with_passes=False):
        """Those of a test file come twice: before its passes have run, and after."""
        queue = self.client.published.setdefault((self.uri, self.version), asyncio.Queue())
        for _ in range(1 + with_passes):
            found = await asyncio.wait_for(queue.get(), 300)
        return sorted(found, key=lambda each: each.range.start)

    async def complaints(self, with_passes=False):
        found = await self.diagnostics(with_passes)
        return [f"{d.range.start.line} {d.severity.name}: {d.message}" for d in found]

    async def hover(self):
        found = await self.client.text_document_hover_async(lsp.HoverParams(self.id, self.cursor))
        return found and found.contents.value

    async def completions(self):
        params = lsp.CompletionParams(self.id, self.cursor)
        return {
            each.label: each for each in await self.client.text_document_completion_async(params)
        }

    async def renamed(self, name):
        params = lsp.RenameParams(self.id, self.cursor, name)
        text, edit = self.text, await self.client.text_document_rename_async(params)
        for each in reversed(edit.changes[self.uri]):
            start, end = self.offset(each.range.start), self.offset(each.range.end)
            text = text[:start] + each.new_text + text[end:]
        return text


def assert_start(found, wanted):
    assert [each[: len(start)] for each, start in zip(found, wanted, strict=False)] == wanted
    assert len(found) == len(wanted), found


WRONG = "func.func @wrong(%x: i8) -> i32 {\n  return %x : i8\n}\n"
BROKEN = {
    "unknown op": ("  %a = arith.nope %x : i8\n  return %a : i8\n}", ["1 Error: custom op"]),
    "half an op": ("  %a = arith.addi %x,\n  return %a : i8\n}", ["1 Error: expected SSA"]),
    "a lone sigil": ("  %\n  return %x : i8\n}", ["1 Error: invalid SSA name"]),
    "open string": ('  "arith.\n  return %x : i8\n}', ["1 Error: expected '\"'"]),
    "open dictionary": ("  %a = arith.addi %x, %x {\n  return %a : i8\n}", ["2 Error: expected"]),
    "unknown value": ("  return %y : i8\n}", ["1 Error: use of undeclared"]),
    "unknown block": ("  cf.br ^y\n}", ["1 Error: reference to an undefined block"]),
    "unknown callee": ("  call @y() : () -> ()\n  return %x : i8\n}", ["1 Error: 'func.call' op"]),
    "missing brace": ("  return %x : i8", ["0 Error: expected '}' to end this 'func.func'"]),
    "loop's head": (
        "  scf.for %i = {\n    scf.yield\n  }\n  return %x : i8\n}",
        ["1 Error: expected SSA operand"],
    ),
    "two in one": (
        "  %a = nope\n  %b = arith.addi %x, %x : i9\n  return %b : i8\n}",
        ["1 Error: custom op 'nope'", "2 Error: use of value '%x' expects different type"],
    ),
}


@pytest.mark.parametrize("around", ["{}", "module {{ {}}}"])
async def test_a_mistake_hides_no_other_and_causes_none(client, around):
    caller = "func.func @g(%y: i8) -> i8 {\n  %r = call @f(%y) : (i8) -> i8\n  return %r : i8\n}\n"
    cases = []
    for body, wanted in BROKEN.values():
        text = f"func.func @f(%x: i8) -> i8 {{\n{body}\n{WRONG}{caller}"
        wrong = f"{body.count(chr(10)) + 3} Error: type of return operand 0"
        cases.append((File(client, around.format(text)), [*wanted, wrong]))
    for file, wanted in cases:
        assert_start(await file.complaints(), wanted)


async def test_a_broken_alias_or_signature_is_reported_once(client):
    text = """!t = tensor<4xx>
func.func private @uses(!t)
func.func private @broken(i8 ->
func.func @f() {
  call @broken() : () -> ()
  return loc("elsewhere.py":1:1)
}
func.func @g() -> i8 {
  return loc("elsewhere.py":1:1)
}"""
    wanted = ["0 Error: expected", "2 Error: expected ')'", "8 Error: 'func.return' op has 0"]
    assert_start(await File(client, text).complaints(), wanted)


async def test_diagnostics_follow_the_typing(client):
    file = File(client, WRONG.replace("i32", "i32¦"))
    [error] = await file.diagnostics()
    assert file.at(error.range) == "return"
    file.type("8", erasing=2)
    assert not await file.diagnostics()


async def test_chunks_and_expected_errors(client):
    text = f"""func.func private @wrong()
// -----
nope // expected-error {{{{is unknown}}}}
more nonsense, which pyopt never reaches
// -----
{WRONG}// expected-error {{{{never}}}}
"""
    wanted = ["6 Error: type of return", '8 Warning: expected error "never" was not produced']
    assert_start(await File(client, text).complaints(), wanted)


# Each text has `N` wherever a rename at the cursor must reach, and `n` where it must not.
RENAMES = [
    """func.func @f(%N: i1) -> i1 { // %n
      %r = scf.if %¦N -> i1 { scf.yield %N : i1 } else { scf.yield %N : i1 } {text = "%n"}
      return %r : i1 }
    func.func @g(%n: i1) -> i1 { return %n : i1 }""",
    """func.func @f(%c: i1) -> i1 {
      %n = scf.if %c -> i1 { %n = arith.ori %c, %c : i1 scf.yield %n : i1 }
           else { %N = arith.ori %c, %c : i1 scf.yield %¦N : i1 }
      return %n : i1 }""",
    """func.func @f(%m: memref<9xi8>) {
      affine.for %¦N = 0 to 4 { %v = affine.load %m[%N + %N] : memref<9xi8> }
      affine.for %n = 0 to 4 { %v = affine.load %m[%n] : memref<9xi8> }
      return }""",
    """%N:2 = "a.pair"() : () -> (i8, f32)
    "a.use"(%N#0, %¦N#1) : (i8, f32) -> ()""",
    """func.func @f() -> i8 { cf.br ^b
    ^a: return %¦N : i8
    ^b: %N = arith.constant 1 : i8 cf.br ^a }""",
    """func.func @f(%x: i8) -> i8 {
      %N = arith.nope %x
      %y = arith.addi %N,
      return %¦N : i8
    }""",
    """func.func @f() { cf.br ^¦N ^N: cf.br ^N }
    func.func @g() { cf.br ^n ^n: return }""",
    """func.func @f() { call @N() : () -> () return }
    func.func private @¦N()
    module @inner { func.func @n() { call @n() : () -> () return } }
    // -----
    func.func private @n()""",
    """"a.use"() {callee = @inner::@¦N, other = @n} : () -> ()
    func.func private @n()
    module @inner { func.func private @N() }""",
    """"func.func"() <{function_type = () -> (), sym_name = "N"}> ({
      "func.call"() <{callee = @¦N}> : () -> () "func.return"() : () -> () }) : () -> ()""",
    """#N = affine_map<(i) -> (i)>
    !n = memref<4xi8, #¦N>
    func.func private @f(memref<4xi8, #N>, !n) attributes {a = #n.x, b = #n<y>}""",
    """\ufeff!N = i8 // \u2028 \f é\r
    "a.b"() {text = "é😀漢", type = !¦N} : () -> (!N)\r\n""",
]


@pytest.mark.parametrize("text", RENAMES)
async def test_rename(client, text):
    renamed = await File(client, text.replace("N", "n")).renamed("new")
    assert renamed == text.replace("¦", "").replace("N", "new")


async def test_rename_quotes_a_symbol_and_refuses_what_would_break(client):
    text = "func.func @¦f(%a: i8, %b: i8) { return }\nfunc.func private @g()"
    assert '@"a b"(' in await File(client, text).renamed("@a b")
    value = text.replace("¦", "").replace("%a", "%¦a")
    for where, name, why in (text, "g", "in use"), (value, "%b", "in use"), (value, "1x", "valid"):
        with pytest.raises(JsonRpcException, match=why):
            await File(client, where).renamed(name)


async def test_definition_and_references(client):
    file = File(client, RENAMES[4])
    found = await client.text_document_definition_async(lsp.DefinitionParams(file.id, file.cursor))
    assert (found.range.start.line, file.at(found.range)) == (2, "%N")
    for with_definition, lines in (True, [1, 2]), (False, [1]):
        params = lsp.ReferenceParams(lsp.ReferenceContext(with_definition), file.id, file.cursor)
        found = await client.text_document_references_async(params)
        assert [each.range.start.line for each in found] == lines


async def test_outline(client):
    text = """module @m {
      memref.global "private" @weights : memref<4xf32>
      func.func @broken(%x: ) {
        return
      }
      module { func.func private @"é"() }
    }"""
    params = lsp.DocumentSymbolParams(File(client, text).id)
    [module] = await client.text_document_document_symbol_async(params)
    assert [each.name for each in module.children] == ["@weights", "@broken", "builtin.module"]
    assert module.children[2].children[0].kind == lsp.SymbolKind.Function


async def test_completion_offers_what_is_in_scope(client):
    text = """func.func @other(%other: i8) { return }
    func.func @f(%n: index) {
      scf.for %gone = %n to %n step %n {}
      %pair:2 = arith.mului_extended %n, %n : index
      scf.for %i = %n to %n step %n {
        %last = arith.constant 1.0 : f32
        ¦
        %later = arith.constant 1 : i8
      }
      return
    }"""
    file = File(client, text)
    file.type("%sum = poly.")
    ops = await file.completions()
    assert {"poly.add", "linalg.matmul"} <= ops.keys()
    assert ops["arith.addi"].detail
    assert ops["poly.add"].text_edit.range.start.character == file.cursor.character - len("poly.")
    file.type("add %")
    types = {name: item.detail for name, item in (await file.completions()).items()}
    assert types == dict.fromkeys(["%n", "%pair#0", "%pair#1", "%i"], "index") | {"%last": "f32"}
    file.type("@", erasing=1)
    assert (await file.completions()).keys() == {"@other", "@f"}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (RENAMES[3], "%N#1 : f32"),
        (RENAMES[10], "#N = affine_map<(i) -> (i)>"),
        ("func.func @f() { ret¦urn }", "func.return attr-dict"),
        ("%a = poly.a¦dd %a, %a : !poly.poly<3>", "poly.add $lhs `,` $rhs"),
        ("scf.f¦or", 'VALUE "=" VALUE "to" VALUE "step"'),
    ],
)
async def test_hover(client, text, shown):
    assert shown in await File(client, text).hover()


async def test_every_op_has_a_syntax_to_show():
    for name, entry in describe_ops().items():
        assert name in entry.page.partition("```")[2], name


TEST = """// DEFINE: %{opt} = pyopt %s --split-input-file
// RUN: %{opt} --convert-conv2d-to-img2col \\
// RUN:   -o %t | mlir-opt -p 'builtin.module(func.func(cse))' | FileCheck %s --match-full-lines
func.func @f(%x: memref<1x4x4x1xf32>, %k: memref<2x2x1x1xf32>, %y: memref<1x3x3x1xf32>) {
  %unused = arith.constant 1 : i8
  linalg.conv_2d_nhwc_hwcf ins(%x, %k : memref<1x4x4x1xf32>, memref<2x2x1x1xf32>)
    outs(%y : memref<1x3x3x1xf32>)
  return
}
// -----
nope // expected-error {{is unknown}}
"""


async def test_a_test_file_gets_hints_and_shows_its_output(client):
    file = File(client, TEST)
    _, hint = await file.diagnostics(with_passes=True)  # the first is the pass's own remark
    assert hint.severity == lsp.DiagnosticSeverity.Hint
    assert file.at(hint.range) == "linalg.conv_2d_nhwc_hwcf"
    assert "did not apply" in hint.message
    [lens] = await client.text_document_code_lens_async(lsp.CodeLensParams(file.id))
    params = lsp.ExecuteCommandParams(lens.command.command, lens.command.arguments)
    uri = await client.workspace_execute_command_async(params)
    output = Path(to_fs_path(uri)).read_text()
    assert client.shown_documents == [uri]
    assert "linalg.conv_2d_nhwc_hwcf" in output
    assert "arith.constant" not in output
    assert "error: custom op 'nope'" in output


async def test_what_passes_say_is_compared_with_what_is_expected(client):
    text = """// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics
// expected-error @below {{could not find a nested named sequence}}
module {}
// -----
module {} // expected-remark {{never}}
"""
    wanted = ["4 Error: could not find", '4 Warning: expected remark "never"']
    assert_start(await File(client, text).complaints(with_passes=True), wanted)


async def test_a_file_cannot_name_code_to_run(client, tmp_path):
    trace, plugin = tmp_path / "trace", tmp_path / "plugin.py"
    plugin.write_text(f"open({str(trace)!r}, 'w')")
    (tmp_path / "flags").write_text(f"--load-pass-plugin={plugin}")
    text = f"""// RUN: touch {trace}; pyopt %s --cse $(touch {trace}) -o {trace} > {trace}
// RUN: pyopt %s @{tmp_path}/flags --html-report={trace} --mlir-generate-reproducer={trace}
// RUN: pyopt %s --load-pass-plugin={plugin} --its-pass
"""
    wanted = ["2 Hint: these passes are not run: 'its-pass'"]
    assert_start(await File(client, text).complaints(with_passes=True), wanted)
    assert not trace.exists()


async def test_no_pass_ends_or_stops_the_server(client):
    file = File(client, f"// RUN: pyopt %s --misbehave=how=hang¦\n{RENAMES[3].replace('¦', '')}")
    await file.diagnostics()
    assert "f32" in await File(client, RENAMES[3]).hover()
    file.type("exit --allow-unregistered-dialect", erasing=len("hang"))
    assert await file.complaints(True) == ["0 Error: running the passes ended without an answer"]
    file = File(client, "// RUN: pyopt %s --misbehave=how=raise")
    assert_start(await file.complaints(True), ["0 Error: running the passes failed with Zero"])
    assert_start(client.messages, [f"cannot load the plugin '{ROOT / 'missing.py'}'"])


async def test_a_worker_is_given_up_on():
    with pytest.raises(WorkerError, match=r"gave up after 0\.01 seconds"):
        await Worker([], 0.01).call(time.sleep, 1000)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 6), ("utf-16", 3), ("utf-32", 2)])
async def test_columns_are_counted_as_the_editor_asks(encoding, column):
    text, place = Text([b""], encoding).edited(None, "a\ré😀x\r\n"), lsp.Position(1, column)
    assert text.offset(place) == 8
    assert text.range(8, 8).start == place
    beyond = lsp.Range(place, lsp.Position(1, 99))
    assert text.edited(beyond, "y\nz").source("").text.decode() == "a\ré😀y\nz\r\n"
