"""The answers to an editor's questions about one version of a document."""

import re
from collections.abc import Iterator, Mapping

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInvalidParams

from pyopt.ir.spelling import name_or_quoted, quoted
from pyopt.workbench.lsp.catalog import Entry
from pyopt.workbench.lsp.checking import Analysis
from pyopt.workbench.lsp.index import Definition, Mention, Statement
from pyopt.workbench.lsp.problems import WORD, Problem
from pyopt.workbench.lsp.text import Text

SIGILS = "%^@#!"

_NAME = re.compile(r"\d+|[A-Za-z$._-][\w$.-]*", re.ASCII)
_BEING_TYPED = re.compile(rb"[%^@#!]?[\w$.-]*(?:#\d*)?$")
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


class View:
    def __init__(self, uri: str, text: Text, analysis: Analysis) -> None:
        self.uri, self.text = uri, text
        self.index, self.problems, self.runs = analysis.index, analysis.problems, analysis.runs

    def diagnostic(self, problem: Problem) -> lsp.Diagnostic:
        notes = [
            lsp.DiagnosticRelatedInformation(self._location(note), _valid(note.message))
            for note in problem.notes
        ]
        return lsp.Diagnostic(
            self.text.range(problem.start, problem.end),
            _valid(problem.message),
            _SEVERITIES.get(problem.severity, lsp.DiagnosticSeverity.Hint),
            source="pyopt",
            related_information=notes or None,
        )

    def definition(self, position: lsp.Position) -> lsp.Location | None:
        found = self._definition_at(position)
        mention = found and self.index.mention_at(found.offset)
        return self._location(mention) if mention else None

    def references(self, position: lsp.Position, with_definition: bool) -> list[lsp.Location]:
        if not (found := self._definition_at(position)):
            return []
        mentions = self.index.mentions_of(found)
        return [self._location(m) for m in mentions if with_definition or m.start != found.offset]

    def rename(self, position: lsp.Position, new: str) -> lsp.WorkspaceEdit:
        """The new name may come with its sigil or without."""
        if not (found := self._definition_at(position)):
            raise JsonRpcInvalidParams("there is no value, block, symbol or alias here")
        sigil = found.name[0]
        new = new.removeprefix(sigil)
        is_valid = new if sigil == "@" else _NAME.fullmatch(new)
        if not is_valid or (sigil in "#!" and "." in new):
            raise JsonRpcInvalidParams(f"'{sigil}{new}' is no valid name")
        if self.index.is_taken(sigil + new, found):
            raise JsonRpcInvalidParams(f"'{sigil}{new}' is already in use")
        edits = []
        for mention in self.index.mentions_of(found):
            is_string = self.text.around(mention.start)[1].startswith(b'"')  # in the generic form
            spelled = quoted(new) if is_string else _spelled(sigil + new)
            edits.append(lsp.TextEdit(self.text.range(mention.start, mention.end), spelled))
        return lsp.WorkspaceEdit({self.uri: edits})

    def name_range(self, position: lsp.Position) -> lsp.Range | None:
        mention = self.index.mention_at(self.text.offset(position))
        is_known = mention and self.index.definition_of(mention)
        return self._location(mention).range if mention and is_known else None

    def hover(self, position: lsp.Position, ops: Mapping[str, Entry]) -> lsp.Hover | None:
        offset = self.text.offset(position)
        mention = self.index.mention_at(offset)
        if mention and (found := self.index.definition_of(mention)):
            if mention.number < len(found.types):
                shown = f"{_result_name(found, mention.number)} : {found.types[mention.number]}"
            else:
                shown = b"".join(self.text.around(found.offset)).decode(errors="ignore").strip()
            return self._hover(f"```mlir\n{shown}\n```", mention.start, mention.end)
        start = max((each for each in self.index.statements if each <= offset), default=None)
        if start is None or not (word := WORD.match(self.text.around(start)[1])):
            return None
        entry, end = ops.get(self.index.statements[start].name), start + word.end()
        return self._hover(entry.page, start, end) if entry and offset <= end else None

    def completions(
        self, position: lsp.Position, ops: Mapping[str, Entry]
    ) -> Iterator[lsp.CompletionItem]:
        offset = self.text.offset(position)
        line = self.text.around(offset)[0]
        typed = _BEING_TYPED.search(line)
        if not typed or b"//" in line:
            return
        word, before = typed[0].decode(), line[: typed.start()].strip()
        where = self.text.range(offset - len(word), offset)
        sigil = word[:1] if word.startswith(tuple(SIGILS)) else ""
        kind = lsp.CompletionItemKind.Variable
        if not sigil and (not before or before.endswith(b"=")):
            kind = lsp.CompletionItemKind.Function
            choices = {name: entry.summary for name, entry in ops.items()}
        else:
            choices = {
                _result_name(each, number): type
                for each in self.index.usable_at(offset, sigil or "%")
                for number, type in enumerate(each.types or [""])
            }
        for name, detail in choices.items():
            edit = lsp.TextEdit(where, name)
            yield lsp.CompletionItem(name, kind=kind, detail=_valid(detail), text_edit=edit)

    def outline(self) -> list[lsp.DocumentSymbol]:
        top: list[lsp.DocumentSymbol] = []
        around: list[tuple[int, list[lsp.DocumentSymbol]]] = []
        statements = self.index.statements.values()
        for op in sorted(each for each in statements if each.symbol or each.is_symbol_table):
            while around and around[-1][0] <= op.start:
                around.pop()
            kind = lsp.SymbolKind.Function if op.is_isolated else lsp.SymbolKind.Variable
            children: list[lsp.DocumentSymbol] = []
            entry = lsp.DocumentSymbol(
                _spelled(op.symbol.name) if op.symbol else op.name,
                lsp.SymbolKind.Module if op.is_symbol_table else kind,
                self._location(op).range,
                self._location(op.symbol or op).range,
                detail=op.name,
                children=children,
            )
            (around[-1][1] if around else top).append(entry)
            around.append((op.end, children))
        return top

    def _definition_at(self, position: lsp.Position) -> Definition | None:
        mention = self.index.mention_at(self.text.offset(position))
        return self.index.definition_of(mention) if mention else None

    def _location(self, item: Mention | Problem | Statement) -> lsp.Location:
        return lsp.Location(self.uri, self.text.range(item.start, item.end))

    def _hover(self, markdown: str, start: int, end: int) -> lsp.Hover:
        contents = lsp.MarkupContent(lsp.MarkupKind.Markdown, _valid(markdown))
        return lsp.Hover(contents, self.text.range(start, end))


def _spelled(name: str) -> str:
    return "@" + name_or_quoted(name[1:]) if name[0] == "@" else name


def _result_name(definition: Definition, number: int) -> str:
    return _spelled(definition.name) + f"#{number}" * (len(definition.types) > 1)


def _valid(text: str) -> str:
    """A string in the IR may hold bytes that are no Unicode, which an editor's JSON refuses."""
    return text.encode(errors="replace").decode()
