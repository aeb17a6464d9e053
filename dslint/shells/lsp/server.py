"""The language server: keeps the open files' diagnostics current, as they are edited and as the disk changes."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import from_fs_path, to_fs_path

from dslint.engine.options import Options
from dslint.engine.results import Report
from dslint.engine.session import Session
from dslint.model.errors import DslintError
from dslint.model.paths import absolute
from dslint.model.spans import Span
from dslint.model.version import VERSION
from dslint.report.places import printable
from dslint.shells.lsp.actions import FIX_ALL, QUICK_FIX, code_actions
from dslint.shells.lsp.documents import Document, not_checked
from dslint.shells.lsp.hover import hover
from dslint.shells.lsp.text import Text

# Just long enough for edits that are already waiting to be read, so that only the last of them is checked.
_DRAIN_SECONDS = 0.001
# The other open files, and the disk, are looked at once typing pauses.
_PAUSE_SECONDS = 0.3
_POLL_SECONDS = 1.0
# In a large project the disk is polled less often, so that an idle server takes a fiftieth of a core at most.
_POLL_SPACING = 50


class _Protocol(LanguageServerProtocol):
    def _check_handler_result(self, future: Future[Any]) -> None:
        """pygls 3.0 keeps the future of each notification for ever, which is 2 kB a key."""
        super()._check_handler_result(future)
        for key in [key for key, each in self._request_futures.items() if each is future]:
            del self._request_futures[key]


class Server(LanguageServer):
    def __init__(self, options: Options) -> None:
        super().__init__(
            "dslint", VERSION, text_document_sync_kind=types.TextDocumentSyncKind.Full, protocol_cls=_Protocol
        )
        self.session = Session(options)
        self._documents: dict[str, Document] = {}
        # By URI: the files whose own text has changed, and those that another change may have touched.
        self._edited: dict[str, None] = {}
        self._suspect: dict[str, None] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._errors: dict[str, list[str]] = {}

    def _text(self, data: bytes, is_open: bool = True) -> Text:
        return Text(data, self.workspace.position_encoding or "utf-16", is_open)

    def take_text(self, uri: str, version: int) -> None:
        path = to_fs_path(uri) if uri.startswith("file:") else None
        if path is None or "\0" in path:
            return
        source = self.workspace.get_text_document(uri).source
        # Half of a surrogate pair becomes one character that is as wide.
        text = self._text(source.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").encode())
        document = self._documents.setdefault(uri, Document(uri, absolute(path), version, text))
        document.version, document.text = version, text
        self._edited[uri] = None
        self._next(_DRAIN_SECONDS, self._work)

    def forget(self, uri: str) -> None:
        if document := self._documents.pop(uri, None):
            self._errors.pop(uri, None)
            self.session.edit(document.path, None)
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            self._suspect = dict.fromkeys(self._documents)
            self._next(_PAUSE_SECONDS, self._work)

    def current(self, uri: str) -> Document | None:
        """The document, with the findings of its latest text."""
        self._check_edited()
        return self._documents.get(uri)

    def poll_soon(self) -> None:
        self._next(_DRAIN_SECONDS, self._poll)

    def _next(self, delay: float, step: Callable[[], None]) -> None:
        """There is one timer, so an edit puts off all that is less urgent."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(delay, step)

    def _work(self, poll_after: float = _POLL_SECONDS) -> None:
        if self._edited:
            self._check_edited()
            self._next(_PAUSE_SECONDS, self._work)
        elif self._suspect:
            uri = next(iter(self._suspect))
            del self._suspect[uri]
            if uri in self._documents:
                self._check(self._documents[uri])
            self._next(_DRAIN_SECONDS, self._work)
        elif self._documents:
            self._next(poll_after, self._poll)

    def _poll(self) -> None:
        started = time.thread_time()
        with suppress(DslintError):
            if self.session.refresh():
                self._suspect = dict.fromkeys(self._documents)
        self._work(max(_POLL_SECONDS, (time.thread_time() - started) * _POLL_SPACING))

    def _check_edited(self) -> None:
        edited = [self._documents[uri] for uri in self._edited if uri in self._documents]
        self._edited = {}
        for document in edited:
            self.session.edit(document.path, document.text.data)
        for document in edited:
            self._check(document)
            # Half-typed tokens or components would flood the files that use them.
            others = () if document.is_broken else (uri for uri in self._documents if uri != document.uri)
            self._suspect = dict.fromkeys(others)

    def _check(self, document: Document) -> None:
        try:
            # Two URIs may lead to one file.
            self.session.edit(document.path, document.text.data)
            report = self.session.check(document.path)
            for note in report.notes if document.published_version is None else ():
                self.window_log_message(types.LogMessageParams(types.MessageType.Info, printable(note)))
            errors, is_news = report.errors, document.take(report, self._locator(document, report))
        except Exception as error:
            errors = [str(error) if isinstance(error, DslintError) else f"dslint failed: {error!r}"]
            document.findings = []
            is_news = document.show([not_checked(errors[0])])
        self._tell(document, errors)
        if is_news:
            params = types.PublishDiagnosticsParams(document.uri, document.diagnostics, document.version)
            self.text_document_publish_diagnostics(params)

    def _locator(self, document: Document, report: Report) -> Callable[[Span], types.Location]:
        opened = {each.path: each for each in (*self._documents.values(), document)}

        def locate(span: Span) -> types.Location:
            if other := opened.get(span.path):
                return types.Location(other.uri, other.text.range(span))
            text = self._text(report.sources[span.path], is_open=False)
            return types.Location(from_fs_path(span.path) or "", text.range(span))

        return locate

    def _tell(self, document: Document, errors: list[str]) -> None:
        """A message pops up when a file starts to fail, and not again with each key or for each other file."""
        known = {error for each in self._errors.values() for error in each}
        if errors and not self._errors.get(document.uri) and errors[0] not in known:
            # An editor turns [text](target) in a message into a link.
            message = f"dslint: {printable(errors[0])}".replace("](", "] (")
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
        self._errors[document.uri] = errors

    def takes_markdown(self) -> bool:
        documents = self.client_capabilities.text_document
        formats = documents and documents.hover and documents.hover.content_format
        return types.MarkupKind.Markdown in (formats or ())


def create_server(options: Options) -> Server:
    server = Server(options)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def on_open(params: types.DidOpenTextDocumentParams) -> None:
        server.take_text(params.text_document.uri, params.text_document.version)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def on_change(params: types.DidChangeTextDocumentParams) -> None:
        server.take_text(params.text_document.uri, params.text_document.version)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def on_close(params: types.DidCloseTextDocumentParams) -> None:
        server.forget(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def on_save(params: types.DidSaveTextDocumentParams) -> None:
        server.poll_soon()

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL]))
    def on_code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        document = server.current(params.text_document.uri)
        # The diagnostics already say why a file cannot be checked.
        with suppress(DslintError):
            return list(code_actions(server.session, document, params)) if document else []
        return []

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def on_hover(params: types.HoverParams) -> types.Hover | None:
        document = server.current(params.text_document.uri)
        with suppress(DslintError):
            return hover(server.session, document, params.position, server.takes_markdown()) if document else None
        return None

    return server
