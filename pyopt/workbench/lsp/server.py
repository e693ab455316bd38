"""Keeps the open documents, checks them as they change, and routes the editor's requests."""

import asyncio
from collections.abc import Collection, Iterable, Sequence

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from pyopt import __version__
from pyopt.workbench.lsp.catalog import Entry, describe_ops
from pyopt.workbench.lsp.checking import Analysis, analyse
from pyopt.workbench.lsp.features import View
from pyopt.workbench.lsp.index import Index
from pyopt.workbench.lsp.problems import Problem
from pyopt.workbench.lsp.running import check_runs
from pyopt.workbench.lsp.text import Text
from pyopt.workbench.lsp.worker import Worker, WorkerError

_PAUSE = 0.15  # seconds without a keystroke, after which a document is checked
_MOST_DIAGNOSTICS = 1000


class _Document:
    def __init__(self, uri: str, encoding: str) -> None:
        self.uri, self.file = uri, to_fs_path(uri) or uri
        self.text = Text([b""], encoding)
        self.view: View | None = None  # of this version or an earlier one
        self.lock = asyncio.Lock()
        self.check: asyncio.Task[None] | None = None


class Server(LanguageServer):
    """`driver_flags` are the flags of `pyopt` that are no passes."""

    def __init__(
        self, plugins: Sequence[str], seconds: float, driver_flags: Collection[str]
    ) -> None:
        super().__init__("pyopt-lsp", __version__)
        self.driver_flags = driver_flags
        self.reader, self.runner = Worker(plugins, seconds), Worker(plugins, seconds)
        self.documents: dict[str, _Document] = {}
        self._ops: dict[str, Entry] = {}
        # In place of pygls's own, which would keep its kind of document.
        self.protocol.fm.add_builtin_feature(lsp.TEXT_DOCUMENT_DID_OPEN, self._opened)
        self.protocol.fm.add_builtin_feature(lsp.TEXT_DOCUMENT_DID_CHANGE, self._changed)
        self.protocol.fm.add_builtin_feature(lsp.TEXT_DOCUMENT_DID_CLOSE, self._closed)

    async def view(self, uri: str) -> View:
        """Of the text as it is now. A cancelled request leaves the reading to be finished."""
        if uri not in self.documents:
            raise JsonRpcInvalidParams(f"{uri} is not open")
        document = self.documents[uri]
        return await asyncio.shield(self._read(document, document.text))

    async def ops(self) -> dict[str, Entry]:
        self._ops = self._ops or await asyncio.shield(self.reader.call(describe_ops))
        return self._ops

    def _opened(self, params: lsp.DidOpenTextDocumentParams) -> None:
        uri, encoding = params.text_document.uri, self.workspace.position_encoding
        document = self.documents.setdefault(uri, _Document(uri, encoding or "utf-16"))
        document.text = document.text.edited(None, params.text_document.text)
        self._check_soon(document, params.text_document.version)

    def _changed(self, params: lsp.DidChangeTextDocumentParams) -> None:
        document = self.documents[params.text_document.uri]
        for change in params.content_changes:
            document.text = document.text.edited(getattr(change, "range", None), change.text)
        self._check_soon(document, params.text_document.version)

    def _closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        document = self.documents.pop(params.text_document.uri)
        if document.check:
            document.check.cancel()
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(document.uri, []))

    def _check_soon(self, document: _Document, version: int) -> None:
        if document.check:
            document.check.cancel()
        document.check = asyncio.create_task(self._check(document, version))

    async def _check(self, document: _Document, version: int) -> None:
        """The mistakes go out at once, and again when the passes have had their say."""
        await asyncio.sleep(_PAUSE)
        view = await self.view(document.uri)
        self._publish(view, version, view.problems)
        if view.runs:
            source = view.text.source(document.file)
            try:
                more = await self.runner.call(check_runs, source, view.runs)
            except WorkerError as error:
                more = [_failure(view.runs[0].offset, f"running the passes {error}")]
            self._publish(view, version, view.problems + more)

    async def _read(self, document: _Document, text: Text) -> View:
        async with document.lock:
            if not document.view or document.view.text is not text:
                if text is not document.text:
                    raise JsonRpcContentModified
                try:
                    source = text.source(document.file)
                    analysis = await self.reader.call(analyse, source, self.driver_flags)
                except WorkerError as error:
                    analysis = Analysis(Index([]), [_failure(0, f"reading this file {error}")], [])
                document.view = View(document.uri, text, analysis)
            return document.view

    def _publish(self, view: View, version: int, problems: Iterable[Problem]) -> None:
        distinct = list(dict.fromkeys(problems))[:_MOST_DIAGNOSTICS]
        params = lsp.PublishDiagnosticsParams(view.uri, [*map(view.diagnostic, distinct)], version)
        self.text_document_publish_diagnostics(params)


def _failure(offset: int, message: str) -> Problem:
    return Problem("error", offset, offset, message)
