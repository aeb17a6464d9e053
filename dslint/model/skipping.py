"""Which files are not the application's own UI: build output, tests and stories."""

import re

_BUILT = (
    "dist|build|out|coverage|vendor|storybook-static|bower_components|node_modules|site-packages|venv|styled-system"
)
_TESTING = "tests?|__tests__|__mocks__|__fixtures__|__snapshots__|e2e|cypress|stories|__stories__"
_SKIPPED_FOLDER = re.compile(rf"^(?:build|dist)[-_][^/]*/|(?:^|/)(?:{_BUILT}|{_TESTING}|\.[^./][^/]*)/")
_SKIPPED_FILE = re.compile(r"\.(?:test|spec|stories|story)\.[^/]*$|\.(?:cy|e2e|figma|min|bundle)\.\w+$|\.d\.[mc]?ts$")
# A route may have any name.
_ROUTE = re.compile(r"(?:^|/)app/(?:[^./][^/]*/)*(?:page|layout)\.[jt]sx?$")


def is_skipped(path_from_root: str) -> bool:
    if _SKIPPED_FILE.search(path_from_root):
        return True
    return _SKIPPED_FOLDER.search(path_from_root) is not None and not _ROUTE.search(path_from_root)
