"""`bbctool lsp`, driven by a real client."""

import sys

import pytest
import pytest_lsp
from lsprotocol import types

from bbcbasic.tools.cli import main
from bbcbasic.tools.editor import command

SERVER = [sys.executable, "-c", "from bbcbasic.tools.cli import main; main(['lsp', '--stdio'])"]
TEXT = 'score=1\r\nPRINT "\x85";scroe\r\nPROCshow\r\nEND\r\nDEF PROCshow:ENDPROC\r\n'


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=SERVER))
async def client(lsp_client: pytest_lsp.LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    yield
    await lsp_client.shutdown_session()


async def opened(client, folder, text):
    uri = (folder / "game.bas").as_uri()
    item = types.TextDocumentItem(uri, "bbcbasic", 1, text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    return types.TextDocumentIdentifier(uri)


def marks(client, document):
    return [(str(each.range), each.severity) for each in client.diagnostics[document.uri]]


@pytest.mark.asyncio
async def test_findings_follow_the_text_as_it_changes(client, tmp_path):
    document = await opened(client, tmp_path, TEXT)
    assert marks(client, document) == [("1:10-1:15", types.DiagnosticSeverity.Error)]
    assert "Did you mean score?" in client.diagnostics[document.uri][0].message
    for version, text in enumerate(["IF (", 'PRINT "', "FOR i=1 TO 2"], 2):
        change = types.TextDocumentContentChangeWholeDocument(text)
        changed = types.VersionedTextDocumentIdentifier(version, document.uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(changed, [change]))
    while marks(client, document) != [("0:0-0:3", types.DiagnosticSeverity.Warning)]:
        await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    client.text_document_did_close(types.DidCloseTextDocumentParams(document))
    await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert marks(client, document) == []


@pytest.mark.asyncio
async def test_a_library_is_found_beside_the_file(client, tmp_path):
    (tmp_path / "lib.bas").write_text("DEF PROCshow(n):ENDPROC\n")
    document = await opened(client, tmp_path, 'LIBRARY "lib.bas"\nPROCshow\n')
    assert marks(client, document) == [("1:0-1:8", types.DiagnosticSeverity.Error)]


@pytest.mark.asyncio
async def test_hover_completion_definition_and_symbols(client, tmp_path):
    document = await opened(client, tmp_path, TEXT)
    hover = await client.text_document_hover_async(types.HoverParams(document, types.Position(1, 2)))
    assert "PRINT" in hover.contents.value
    items = await client.text_document_completion_async(
        types.CompletionParams(document, types.Position(2, 5))
    )
    assert [(item.label, str(item.text_edit.range)) for item in items] == [("PROCshow", "2:0-2:5")]
    place = await client.text_document_definition_async(
        types.DefinitionParams(document, types.Position(2, 5))
    )
    assert str(place.range) == "4:4-4:12"
    symbols = await client.text_document_document_symbol_async(types.DocumentSymbolParams(document))
    assert [symbol.name for symbol in symbols] == ["PROCshow"]


@pytest.mark.asyncio
async def test_columns_are_counted_in_utf_16(client, tmp_path):
    document = await opened(client, tmp_path, 'PRINT "😀":CLS\n')
    assert marks(client, document) == [("0:7-0:9", types.DiagnosticSeverity.Error)]
    hover = await client.text_document_hover_async(types.HoverParams(document, types.Position(0, 13)))
    assert "CLS" in hover.contents.value
    tokens = await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(document))
    assert list(zip(tokens.data[1::5], tokens.data[2::5], strict=True)) == [(0, 5), (6, 4), (4, 1), (1, 3)]


def test_without_pygls_it_says_how_to_get_it(monkeypatch, capfd):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    assert main(["lsp"]) == 2
    (said,) = capfd.readouterr().err.splitlines()
    assert "pip install '.[lsp]'" in said
