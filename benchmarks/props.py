"""Compares what dslint accepts with what tsc does, for each component of a library.

    python benchmarks/props.py FOLDER SOURCE [SPECIFIER...]

FOLDER has the library installed. SOURCE is the package, or the folder of its source, as in `[system] components`. The
specifiers are the modules to import, and default to SOURCE. Nothing is written to FOLDER.
"""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import dslint

ORACLE = Path(__file__).parent.parent / "tools" / "accepted-props.mjs"
INVENTED = "zzinvented"
# A prop that many components inherit has its values tried on this many of them. Its name is tried on all.
TRIES = 3


@dataclass
class Result:
    components: int = 0
    accepted: int = 0
    false_alarms: list = field(default_factory=list)
    tried: Counter = field(default_factory=Counter)
    missed: dict = field(default_factory=lambda: {"prop": [], "value": []})

    def caught(self, kind):
        return 1 - len(self.missed[kind]) / max(1, self.tried[kind])


def uses(components):
    """Each line of JSX to check, with what is invented in it, if anything, and how many props it tries."""
    seen = Counter()
    for component in components:
        tag = component["tag"]
        props = {name: prop for name, prop in component["props"].items() if name.isidentifier()}
        # These choose another element, and so would open the other names.
        names = [name for name in props if name not in ("as", "component", "forwardedAs")]
        yield f"<{tag} {' '.join(names)} />", None, len(names)
        if component["closed"]:
            yield f"<{tag} {INVENTED} />", "prop", 0
        elif component["open"]:
            yield f"<{tag} {INVENTED} />", None, 1
        for name, prop in props.items():
            seen[prop.get("declared")] += 1
            if prop["values"] and seen[prop.get("declared")] <= TRIES:
                yield from ((f"<{tag} {name}={{{json.dumps(value)}}} />", None, 1) for value in prop["values"])
                is_own = "@types/react" not in prop.get("declared", "")
                if prop["closed"] and is_own and any(isinstance(value, str) for value in prop["values"]):
                    yield f'<{tag} {name}="{INVENTED}" />', "value", 0


def compare(folder, source, specifiers=()):
    folder = Path(folder).resolve()
    command = ["node", "--max-old-space-size=8192", ORACLE, folder, *(specifiers or [source])]
    oracle = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    lines = list(uses(oracle["components"]))
    files, size = [[]], 0
    for line in lines:
        if (size := size + len(line[0])) > 1_000_000:
            files, size = [*files, []], 0
        files[-1].append(line)
    header = oracle["imports"].replace("\n", " ")
    probes = {
        str(folder / f"probe{n}.tsx"): f"{header}\n" + ";\n".join(each[0] for each in file)
        for n, file in enumerate(files)
    }
    rules = "".join(f'{rule} = "off"\n' for rule in ("deprecated-prop", "deprecated-component"))
    settings = f"[system]\ntokens = []\ncomponents = [{json.dumps(source)}]\n[rules]\n{rules}"
    report = dslint.check(probes, cache=False, unsaved={**probes, str(folder / "dslint.toml"): settings})
    assert not report.errors, report.errors
    found = {}
    for finding in report.findings:
        if finding.rule.startswith(("unknown-component", "unknown-prop", "unreadable")):
            found.setdefault((finding.span.path, report.region(finding.span).line - 2), []).append(finding.message)
    result = Result(len(oracle["components"]))
    for path, file in zip(probes, files, strict=True):
        for number, (text, invented, count) in enumerate(file):
            result.accepted += count
            result.tried[invented] += 1
            if invented is None:
                result.false_alarms += found.get((path, number), [])
            elif (path, number) not in found:
                result.missed[invented].append(text)
    return result


if __name__ == "__main__":
    result = compare(sys.argv[1], sys.argv[2], sys.argv[3:])
    for label, lines in (("false alarm", result.false_alarms), *result.missed.items()):
        for line in lines:
            print(f"{label}: {line}", file=sys.stderr)
    caught = " | ".join(f"{result.caught(kind):.1%} of {result.tried[kind]:,}" for kind in result.missed)
    print(f"| {sys.argv[2]} | {result.components:,} | {len(result.false_alarms)} of {result.accepted:,} | {caught} |")
