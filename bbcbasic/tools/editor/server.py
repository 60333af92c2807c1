"""The language server: the checker and the editor's services, in the protocol's terms."""

import asyncio
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from bbcbasic.tools.checking.checker import check_text
from bbcbasic.tools.checking.findings import ERROR, Finding
from bbcbasic.tools.editor import services
from bbcbasic.tools.editor.spans import Span, rows_of, spans_in

_PAUSE = 0.25
"""Seconds without typing, after which a changed text is checked."""
_TOKEN_TYPES = {
    "keyword": "keyword",
    "routine": "function",
    "variable": "variable",
    "number": "number",
    "string": "string",
    "comment": "comment",
    "operator": "operator",
    "line": "label",
}
_COMPLETION_KINDS = {
    "keyword": types.CompletionItemKind.Keyword,
    "routine": types.CompletionItemKind.Function,
    "variable": types.CompletionItemKind.Variable,
}


class _Buffer:
    """An open text. The protocol counts from 0, and in the editor's own units, which are mostly UTF-16's."""

    def __init__(self, server: LanguageServer, uri: str) -> None:
        document = server.workspace.get_text_document(uri)
        self.text = document.source
        self.version = document.version
        self._rows = rows_of(self.text)
        self._codec = document.position_codec

    def place(self, position: types.Position) -> tuple[str, int, int]:
        """The text, and a line and a column in it."""
        row, units, column = "".join(self._rows[position.line : position.line + 1]), 0, 1
        for character in row:
            if (units := units + self._codec.client_num_units(character)) > position.character:
                break
            column += 1
        return self.text, position.line + 1, column

    def range(self, line: int, column: int, end_column: int) -> types.Range:
        row = "".join(self._rows[line - 1 : line])
        start, end = (self._codec.client_num_units(row[: each - 1]) for each in (column, end_column))
        return types.Range(types.Position(line - 1, start), types.Position(line - 1, end))

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        severities = types.DiagnosticSeverity
        severity = severities.Error if finding.severity == ERROR else severities.Warning
        return types.Diagnostic(self.range(*finding[:3]), finding.message, severity, source="bbctool")

    def symbol(self, name: Span) -> types.DocumentSymbol:
        place = self.range(*name[:3])
        return types.DocumentSymbol(name.word, types.SymbolKind.Function, place, place)


def serve(**reading: bool) -> None:
    """Until the editor says to stop. `reading` has the tokeniser's options."""
    # pygls would apply a partial change by `splitlines`, which parts a row at some of teletext's codes.
    server = LanguageServer("bbctool", version("bbcrun"), types.TextDocumentSyncKind.Full)
    _add_checking(server, reading)
    _add_services(server, reading)
    server.start_io()


def _add_checking(server: LanguageServer, reading: dict[str, bool]) -> None:
    latest: dict[str, _Buffer] = {}
    one_at_a_time = asyncio.Lock()

    def publish(uri: str, diagnostics: list[types.Diagnostic], version: int | None = None) -> None:
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))

    async def check(uri: str, pause: float) -> None:
        latest[uri] = buffer = _Buffer(server, uri)
        folder = Path(path).parent if (path := to_fs_path(uri)) else None
        await asyncio.sleep(pause)
        async with one_at_a_time:
            if latest.get(uri) is buffer:
                findings = await asyncio.to_thread(check_text, buffer.text, folder=folder, **reading)
        if latest.get(uri) is buffer:
            publish(uri, list(map(buffer.diagnostic, findings)), buffer.version)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    async def opened(params: types.DidOpenTextDocumentParams) -> None:
        await check(params.text_document.uri, 0)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    async def changed(params: types.DidChangeTextDocumentParams) -> None:
        await check(params.text_document.uri, _PAUSE)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        latest.pop(params.text_document.uri, None)
        publish(params.text_document.uri, [])


def _add_services(server: LanguageServer, reading: dict[str, bool]) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        text, line, column = _Buffer(server, params.text_document.uri).place(params.position)
        found = services.hover(text, line, column, **reading)
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, found)) if found else None

    @server.feature(types.TEXT_DOCUMENT_COMPLETION)
    def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
        buffer = _Buffer(server, params.text_document.uri)
        text, line, cursor = buffer.place(params.position)
        return [
            types.CompletionItem(
                word,
                kind=_COMPLETION_KINDS[kind],
                text_edit=types.TextEdit(buffer.range(line, column, cursor), word),
            )
            for word, kind, column in services.completions(text, line, cursor, **reading)
        ]

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def define(params: types.DefinitionParams) -> types.Location | None:
        buffer = _Buffer(server, params.text_document.uri)
        text, line, column = buffer.place(params.position)
        span = services.definition(text, line, column, **reading)
        return types.Location(params.text_document.uri, buffer.range(*span[:3])) if span else None

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def symbols(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
        buffer = _Buffer(server, params.text_document.uri)
        return list(map(buffer.symbol, services.routines(buffer.text, **reading)))

    legend = types.SemanticTokensLegend(list(_TOKEN_TYPES.values()), [])

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, legend)
    def highlight(params: types.SemanticTokensParams) -> types.SemanticTokens:
        buffer, kinds = _Buffer(server, params.text_document.uri), list(_TOKEN_TYPES)
        data, last = [], types.Position(0, 0)
        for span in spans_in(buffer.text, **reading):
            place = buffer.range(*span[:3])
            rows_on, start = place.start.line - last.line, place.start.character
            length = place.end.character - start
            data += [rows_on, start - (0 if rows_on else last.character), length, kinds.index(span.kind), 0]
            last = place.start
        return types.SemanticTokens(data)
