"""What the server answers to each request, and `serve`, which starts it."""

import logging
import tempfile
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInternalError, JsonRpcInvalidParams

from pyopt.workbench.lsp.catalog import load_plugins
from pyopt.workbench.lsp.features import SIGILS, View
from pyopt.workbench.lsp.running import output_of
from pyopt.workbench.lsp.server import Server
from pyopt.workbench.lsp.worker import WorkerError

SHOW_OUTPUT = "pyopt.showOutput"


def serve(plugins: Sequence[str], seconds: float, driver_flags: Collection[str]) -> None:
    """On standard input and output, until the editor leaves."""
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # the editor is told of each failure
    server = Server(plugins, seconds, driver_flags)
    with tempfile.TemporaryDirectory(prefix="pyopt-lsp-") as folder:
        _add_life_cycle(server)
        _add_questions(server)
        _add_output_command(server, Path(folder))
        server.start_io()


def _add_life_cycle(server: Server) -> None:
    @server.feature(lsp.INITIALIZED)
    async def report_broken_plugins(params: lsp.InitializedParams) -> None:
        for message in await server.reader.call(load_plugins, server.reader.plugins):
            server.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, message))

    @server.feature(lsp.SHUTDOWN)
    async def stop_workers(params: None) -> None:
        await server.reader.stop()
        await server.runner.stop()


def _add_questions(server: Server) -> None:
    def answer(method: str, ask: Callable[[View, Any], object], options: object = None) -> None:
        @server.feature(method, options)
        async def handle(params: Any) -> object:
            return ask(await server.view(params.text_document.uri), params)

    answer(lsp.TEXT_DOCUMENT_DEFINITION, lambda view, p: view.definition(p.position))
    answer(
        lsp.TEXT_DOCUMENT_REFERENCES,
        lambda view, p: view.references(p.position, p.context.include_declaration),
    )
    answer(lsp.TEXT_DOCUMENT_PREPARE_RENAME, lambda view, p: view.name_range(p.position))
    answer(lsp.TEXT_DOCUMENT_RENAME, lambda view, p: view.rename(p.position, p.new_name))
    answer(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, lambda view, p: view.outline())
    answer(lsp.TEXT_DOCUMENT_CODE_LENS, lambda view, p: _lenses(view))
    answer(lsp.TEXT_DOCUMENT_CODE_ACTION, lambda view, p: [each.command for each in _lenses(view)])

    @server.feature(lsp.TEXT_DOCUMENT_HOVER)
    async def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        view = await server.view(params.text_document.uri)
        return view.hover(params.position, await server.ops())

    @server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions([*SIGILS, "."]))
    async def complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        view = await server.view(params.text_document.uri)
        return list(view.completions(params.position, await server.ops()))


def _lenses(view: View) -> list[lsp.CodeLens]:
    lenses = []
    for number, run in enumerate(view.runs):
        title = f"Show the output of {run.title}"
        command = lsp.Command(title, SHOW_OUTPUT, arguments=[view.uri, number])
        lenses.append(lsp.CodeLens(view.text.range(run.offset, run.offset), command))
    return lenses


def _add_output_command(server: Server, folder: Path) -> None:
    @server.command(SHOW_OUTPUT)
    async def show_output(uri: str, number: int) -> str:
        """Of the document's run with this number. Gives the URI of the file that holds it."""
        view, file = await server.view(uri), server.documents[uri].file
        if not 0 <= number < len(view.runs):
            raise JsonRpcInvalidParams("this file has no such RUN line")
        try:
            output = await server.runner.call(output_of, view.text.source(file), view.runs[number])
        except WorkerError as error:
            raise JsonRpcInternalError(f"running the passes {error}") from None
        path = Path(tempfile.mkdtemp(dir=folder), f"{Path(file).stem}.out.mlir")
        path.write_bytes(output)
        window = server.client_capabilities.window
        if window and window.show_document and window.show_document.support:
            server.window_show_document(lsp.ShowDocumentParams(path.as_uri(), take_focus=False))
        else:
            message = f"The output is in {path}"
            server.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Info, message))
        return path.as_uri()
