"""Starts the `pyopt-lsp` on PATH with the example's dialect, and asks it about an op of that."""

import asyncio
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient


async def main() -> None:
    client, uri = LanguageClient("check", "1"), Path("square.mlir").absolute().as_uri()
    published: asyncio.Queue[lsp.PublishDiagnosticsParams] = asyncio.Queue()

    @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def keep(params: lsp.PublishDiagnosticsParams) -> None:
        published.put_nowait(params)

    await client.start_io("pyopt-lsp", "--load-pass-plugin=examples/poly.py")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    item = lsp.TextDocumentItem(uri, "mlir", 1, "poly.mul %x, %x : !poly.poly<3>\nscf.for")
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    messages = [each.message for each in (await published.get()).diagnostics]
    assert "use of undeclared SSA value name" in messages, messages
    for line, syntax in enumerate(["poly.mul $lhs", '"step" VALUE']):
        place = lsp.HoverParams(lsp.TextDocumentIdentifier(uri), lsp.Position(line, 0))
        assert syntax in str(await client.text_document_hover_async(place))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


asyncio.run(asyncio.wait_for(main(), 300))
