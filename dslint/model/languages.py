"""Which files dslint reads, and its limits on them."""

SCRIPTS = (".tsx", ".ts", ".jsx", ".js", ".mts", ".cts", ".mjs", ".cjs")
STYLESHEETS = (".css", ".scss", ".pcss")
READ = frozenset(SCRIPTS + STYLESHEETS)
# UI code that dslint cannot read. It is counted, and searched for definitions.
NOT_READ = frozenset((".html", ".htm", ".vue", ".svelte", ".astro", ".less", ".sass", ".styl"))

MAX_FILE_BYTES = 4_000_000
MAX_NESTING = 400
# Readers recurse a few frames for each level of nesting.
RECURSION_LIMIT = MAX_NESTING * 20


class TooDeep(Exception):
    def __init__(self, offset: int) -> None:
        self.offset = offset
