"""Which files are not the application's own UI: build output, tests and stories."""

import re
from functools import lru_cache

from dslint.model.languages import PAGES

_BUILT = (
    "dist|build|out|coverage|vendor|storybook-static|bower_components|node_modules|site-packages|venv|styled-system"
    "|third[-_]party|htmlcov|lcov-report|playwright-report|_site|_build"
)
_TESTING = (
    "tests?|__tests__|__mocks__|__fixtures__|__snapshots__|e2e|e2e-tests|cypress|stories|__stories__|__meta__"
    "|playwright|(?i:test[-_]?(?:helpers?|utils?))"
)
_COPIED_IN = (
    r"(?:public|static)/(?:[^/]+/)?(?:pdf\.?js[^/]*|tinymce|pyodide|ckeditor\d*|monaco[^/]*|libs?|vendors|third.party)"
)
_SET_ASIDE = r"(?:(?:build|dist)[-_]|(?:src|app|components|pages)[-_.](?:backup|bak|old))"
# A site that is built from the docs has a look of its own.
_DOCS_SITE = r"docs?/(?:_?(?:assets|static|sass|includes|layouts)|css|stylesheets|themes|overrides|js|javascripts)"
_SKIPPED_FOLDER = re.compile(
    rf"^(?:{_SET_ASIDE}[^/]*|{_DOCS_SITE})/|(?:^|/)(?:{_BUILT}|{_COPIED_IN}|{_TESTING}|\.[^./][^/]*)/"
)
_SKIPPED_FILE = re.compile(
    r"\.(?:test|spec|stories|story)\.[^/]*$|\.(?:cy|e2e|example|figma|min|bundle)\.\w+$|\.d\.[mc]?ts$"
)
# It gives a preview the look of another product.
_IMITATION = r"(?:discord|github|slack|telegram|twitter|whatsapp)(?:-markdown|-preview|-dark|-light)*\.css"
_HELPER = r"storybook[-_].*|test[-_]?(?:[hH]elpers?|[uU]tils?)\.\w+"
_SKIPPED_NAME = re.compile(rf"(?:test_.*|.*_test|conftest)\.py|dslint-report.*\.html|{_HELPER}|{_IMITATION}")
# A library that is served as it came has its version in its name, or is a worker.
_VERSIONED = re.compile(r"(?:^|/)(?:public|static)/.*(?:-\d+(?:\.\d+)*|\.worker)\.m?js$")
# A bundler puts a hash into the name, and Capacitor copies the bundle into each native app.
_BUNDLED = re.compile(
    r"(?:^|/)(?:assets|static/js|static/css|chunks)/[^/]*[-.]"
    r"(?![A-Z]?[a-z_-]+\d?\.|[A-Z][a-z]+[A-Z][a-z]+\.)[\w-]{8}(?:\.chunk)?\.(?:css|js)$"
    r"|(?:^|/)(?:ios/App/App|src/main/assets)/public/"
)
# A route may have any name.
_ROUTE = re.compile(r"(?:^|/)app/(?:[^./][^/]*/)*(?:page|layout)\.[jt]sx?$")


@lru_cache(maxsize=1 << 16)
def is_skipped(path_from_root: str) -> bool:
    if _SKIPPED_FILE.search(path_from_root) or _SKIPPED_NAME.fullmatch(path_from_root.rpartition("/")[2]):
        return True
    if path_from_root.endswith((".js", ".mjs", ".css", ".html")) and any(
        e.search(path_from_root) for e in (_VERSIONED, _BUNDLED)
    ):
        return True
    return _is_skipped_folder(path_from_root[: path_from_root.rfind("/") + 1]) and not _ROUTE.search(path_from_root)


@lru_cache(maxsize=1 << 12)
def _is_skipped_folder(folder: str) -> bool:
    return _SKIPPED_FOLDER.search(folder) is not None


_GENERATED = (
    rb"""(?i)<meta\s[^<>]{0,200}?name=["']?generator\b"""
    rb"""|<!--[^>]{0,200}?(?:(?:auto-?)?generated (?:by|with|file)|do not edit)"""
    rb"|<title>(?:code )?coverage (?:report )?for|coverage_html"
    rb"|_static/documentation_options|class=.tsd-page|rustdoc-vars"
)
_EMAIL = (
    rb"""(?i)\[if [^\]]{0,20}mso|\bmso-[a-z]|x-apple-disable-message|urn:schemas-microsoft-com"""
    rb"""|<table\s(?=[^<>]{0,400}?cellpadding)[^<>]{0,400}?role=["']?presentation"""
)
_EMAIL_PATH = r"(?i)(?:^|[/_.-])(?:e-?mails?|mail|mailers?|newsletters?)(?:[_-]templates?)?/"
_SERVED_AS_IS = r"(?:^|/)(?:public|static|templates|docs|demos?|examples?|misc|scripts|tools)/|[-_](?:demo|test)\.html$"
_MAY_LOAD = rb"(?i)=[\"']?stylesheet|\.css|stylesheet_|@import|\{%\s*(?:include|block)|\{\{\s*(?:>|template|partial)|<%"


# A comment, or a web font.
_NO_STYLESHEET = rb"(?is)<!--(?!\[).{0,2000}?-->|(?:<link|@import)\s[^<>]{0,300}?//fonts\.[^<>\n]{0,500}"
_SHOWN_ALONE = r"(?:^|/)(?:error|offline|maintenance|popup|sidepanel|[45]\d[\dx])\.html$"
# A page of this many bytes that uses no variable has a look of its own.
_WHOLE_PAGE = 3000
_BANNER = rb"(?is)/\*(?=(?:(?!\*/).){0,400}?\bv?\d+\.\d+\.\d)(?:(?!\*/).){0,400}?\b(?:MIT|Apache|BSD|licen[sc]ed?)\b"
_COPIED = rb"(?i)\s*/[/*][\s*]{0,20}[^\n]{0,80}?\b(?:cop(?:y|ied)|taken|vendored)\b[^\n]{0,40}?node_modules/"
# A stylesheet of fewer bytes may be written on few lines by hand.
_SMALLEST_MINIFIED = 3000
# The most bytes, and the marks, of the samples that Vite, Create React App and Next.js begin with.
_STARTERS = (
    (1500, b".read-the-docs", b"#888"),
    (700, b"App-logo-spin", b".App-link"),
    (3200, b"--button-primary-hover", b".ctas"),
    (5200, b"--callout-rgb", b".logo", b".description"),
)
_APP_SHELL = rb"""<(?:div|body)\s[^<>]{0,200}?\bid=["']?(?:root|app)\b"""
_APP_SHELL += rb"""|%sveltekit\.|<script\s[^<>]{0,200}?\bsrc=["'][^"':]*\.[jt]sx["']"""


def why_not_ours(path_from_root: str, data: bytes) -> str | None:
    """Why a stylesheet or a page is not UI that the team writes."""
    return _why_not_a_screen(path_from_root, data) if path_from_root.endswith(PAGES) else _why_not_a_source(data)


def _why_not_a_source(sheet: bytes) -> str | None:
    if re.match(_BANNER, sheet.removeprefix(b"\xef\xbb\xbf")[:600].split(b'-8";')[-1].lstrip()):
        return "a copy of a library"
    if b".markdown-body .octicon" in sheet or re.match(_COPIED, sheet.removeprefix(b"\xef\xbb\xbf")):
        return "a copy of a library"
    if any(len(sheet) < size and all(each in sheet for each in marks) for size, *marks in _STARTERS):
        return "left from a starter"
    is_minified = len(sheet) > _SMALLEST_MINIFIED and sheet.count(b"}") > 8 * (sheet.count(b"\n") + 1)
    return "compiled CSS" if is_minified or b"/*# sourceMappingURL=" in sheet[-300:] else None


def is_app_shell(page: bytes) -> bool:
    """True for the page that a script renders the app into. What it shows itself comes before any token is loaded."""
    return has_bare_head(page) and re.search(_APP_SHELL, page) is not None


def has_bare_head(page: bytes) -> bool:
    """True if it has a head, and that brings in no stylesheet."""
    head = re.search(rb"(?i)<head[\s>]", page)
    if head is None:
        return False
    end = page.lower().find(b"</head", head.end())
    return not re.search(_MAY_LOAD, re.sub(_NO_STYLESHEET, b"", page[head.end() : end]))


def _why_not_a_screen(path_from_root: str, page: bytes) -> str | None:
    """A mail client knows neither variables nor components."""
    head = page[:16_000]
    if re.search(_EMAIL_PATH, path_from_root) or re.search(_EMAIL, head):
        return "e-mail HTML"
    has_own_look = len(page) > _WHOLE_PAGE and b"<style" in page and (b"var(--" not in page or b":root" in page)
    if (has_own_look or re.search(f"{_SERVED_AS_IS}|{_SHOWN_ALONE}", path_from_root)) and has_bare_head(page):
        return "HTML that loads no stylesheet"
    return "generated HTML" if re.search(_GENERATED, head) else None
