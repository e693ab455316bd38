"""Text to IR."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pyopt.ir import Attribute, Block, DiagnosticError, Operation, Region, Type
from pyopt.ir.diagnostics import error_at
from pyopt.ir.elements import ExternalResources
from pyopt.ir.late import OLD_SPELLINGS
from pyopt.ir.limits import bulk_work
from pyopt.ir.locations import FileLocation, SourcePosition
from pyopt.ir.registry import find_op
from pyopt.ir.source import Source
from pyopt.ir.verifier import verify
from pyopt.syntax import rules  # noqa: F401 - importing them registers them
from pyopt.syntax.grammar import Grammar, GrammarGrew
from pyopt.syntax.reader import Reader
from pyopt.syntax.tokens import Span

if TYPE_CHECKING:
    from pyopt.syntax.kept import Kept

# How other kinds of file start, and the way from each to text.
_NOT_TEXT = {
    rb"ML\xefR": "MLIR bytecode: convert it with `mlir-opt FILE -o model.mlir`",
    rb"\x08[\x01-\x7f][\x12\x1a\x22\x28\x32\x3a\x42]": (
        "an ONNX model: convert it with `torch-mlir-import-onnx FILE | torch-mlir-opt "
        "--torch-onnx-to-torch-backend-pipeline "
        "--torch-backend-to-linalg-on-tensors-backend-pipeline -o model.mlir`, "
        "after `pip install torch-mlir onnx`"
    ),
    rb"PK\x03\x04": "a zip file: export a PyTorch model with `torch_mlir.fx.export_and_import`",
    rb"\xff\xfe|\xfe\xff|.?\x00": "UTF-16",
}


def parse_source(
    source: Source,
    start: int = 0,
    end: int | None = None,
    *,
    allow_unregistered: bool = False,
    implicit_module: bool = True,
    external_resources: ExternalResources | None = None,
    kept: Kept | None = None,
) -> Operation:
    """The verified op that a file, or a stretch of it, holds. Several are wrapped in a module.

    Other tools' and dialects' resources, which belong to no op, are added to `external_resources`,
    and the names and comments to `kept`.
    """
    for signature, kind in _NOT_TEXT.items():
        if re.match(signature, source.text, re.DOTALL):
            raise error_at(SourcePosition(source, 0), f"input must be UTF-8 text, not {kind}")
    with bulk_work():
        end = len(source.text) if end is None else end
        block, reader = _read("file", source, start, end, allow_unregistered, kept)
        place = source.position(start) if start else (0, 0)
        root = _root(block, FileLocation(source.name, *place), implicit_module)
        verify_or_upgrade(root)
    if kept:
        kept.finish(reader, start, end)
    if external_resources is not None:
        external_resources.update(reader.external_resources)
    return root


def verify_or_upgrade(root: Operation) -> None:
    """No old spelling verifies, so today's IR pays nothing for them."""
    try:
        verify(root)
    except DiagnosticError:
        if not OLD_SPELLINGS.load().upgrade(root):
            raise
        verify(root)


def _root(block: Block, location: FileLocation, implicit_module: bool) -> Operation:
    module = find_op("builtin.module")
    assert module
    ops = list(block)
    if len(ops) == 1 and (isinstance(ops[0], module) or not implicit_module):
        ops[0].detach()
        return ops[0]
    if not implicit_module:
        message = f"source must contain a single top-level operation, found: {len(ops)}"
        raise error_at(location, message)
    return module(regions=[Region(block)], location=location)


def parse_type(text: str) -> Type:
    type: Type = _parse_fragment("type", text)
    return type


def parse_attribute(text: str) -> Attribute:
    attribute: Attribute = _parse_fragment("attribute", text)
    return attribute


def _parse_fragment(rule: str, text: str) -> Any:
    source = Source(text.encode(errors="surrogateescape"))
    with bulk_work():
        return _read(rule, source, 0, len(source.text), allow_unregistered=True)[0]


def _read(
    rule: str,
    source: Source,
    start: int,
    end: int,
    allow_unregistered: bool,
    kept: Kept | None = None,
) -> tuple[Any, Reader]:
    while True:
        make_reader = kept.reader if kept else Reader
        reader = make_reader(source, allow_unregistered, Grammar.for_text(source.text, start, end))
        with suppress(GrammarGrew):
            return reader.parse(rule, Span(reader, start, end)), reader
