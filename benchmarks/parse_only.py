"""The floor for any tool on this parser: reads and parses the files that are listed on standard input, on one core."""

import sys

import tree_sitter_typescript
from tree_sitter import Language, Parser

if __name__ == "__main__":
    plain = Parser(Language(tree_sitter_typescript.language_typescript()))
    with_jsx = Parser(Language(tree_sitter_typescript.language_tsx()))
    for path in sys.stdin.read().splitlines():
        with open(path, "rb") as file:
            (plain if path.endswith("ts") else with_jsx).parse(file.read())
