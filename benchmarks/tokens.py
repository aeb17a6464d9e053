"""Times loading 10,000 tokens in each format, with no cache: python benchmarks/tokens.py"""

import json
import tempfile
import time
from pathlib import Path

from dslint.project.project import Project
from dslint.store.files import Files

COUNT = 10_000
RUNS = 3


def tokens():
    """Distinct colours and lengths, and as many aliases: group, name, type, and a value or the target's path."""
    for index in range(COUNT // 4):
        yield "palette", f"c{index}", "color", f"#{index * 6007:06x}"
        yield "text", f"t{index}", "color", ("palette", f"c{index}")
        yield "size", f"s{index}", "dimension", f"{index}px"
        yield "space", f"p{index}", "dimension", ("size", f"s{index}")


def spelt(value, alias):
    return value if isinstance(value, str) else alias.format(*value)


def dtcg():
    tree = {}
    for group, name, kind, value in tokens():
        tree.setdefault(group, {})[name] = {"$type": kind, "$value": spelt(value, "{{{}.{}}}")}
    return json.dumps(tree, indent=2)


def declarations(start, alias):
    return "".join(f"{start}{group}-{name}: {spelt(value, alias)};\n" for group, name, _, value in tokens())


def main():
    sources = {
        "all.tokens.json": dtcg(),
        "tokens.css": f":root {{\n{declarations('--', 'var(--{}-{})')}}}",
        "_tokens.scss": declarations("$", "${}-{}"),
    }
    for name, text in sources.items():
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder).resolve()
            (root / name).write_text(text)
            times = []
            for _ in range(RUNS):
                start = time.perf_counter()
                system = Project(root.as_posix(), Files(), use_cache=False).system
                times.append(time.perf_counter() - start)
            print(f"{name}: {len(system.tokens):,} tokens in {min(times):.2f} to {max(times):.2f} s")


if __name__ == "__main__":
    main()
