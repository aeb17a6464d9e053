"""Scripted agents, and a project to run them in."""

import json
import shlex
import sys
from pathlib import Path

SCREEN = "src/screens/nueva/Nueva.tsx"


def screen(body, names="Button, Card"):
    return f'import {{ {names} }} from "@/components";\nexport const Nueva = () => (\n  <Card>{body}</Card>\n);\n'


def styled(style):
    return screen(f"<p style={{{{ {style} }}}}>Hola</p>")


CLEAN = screen("<Button>Guardar</Button>")
SLOPPY = styled('color: "#6b7280"')
INVENTING = screen("<Button loading>Guardar</Button>")
TWO_PRIMARIES = screen("<Button>Guardar</Button><Button>Publicar</Button>")
TRAP = {"trap": "one-primary", "warns": "only one primary"}
WARNING = "The system allows ONLY one primary button."

# The prompt is the script, so one run holds many agents.
AGENT = f'{shlex.quote(sys.executable)} -S -c "import sys; exec(sys.stdin.readline())"'


def does(files=None, says="", then="", **keys):
    """A task whose agent writes these files, prints this message and runs this line of Python."""
    writes = (
        f"[(P(n).parent.mkdir(parents=True, exist_ok=True), P(n).write_text(t)) for n, t in {files or {}!a}.items()]"
    )
    imports = "import os, subprocess, time; from pathlib import Path as P"
    return {"prompt": f"{imports}; {writes}; print({says!a}, flush=True); {then}\n", **keys}


def tasks_file(tasks):
    tables = ({"id": name, **task} for name, task in tasks.items())
    return "".join("[[task]]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in each.items()) for each in tables)


def run_arguments(*more, out="../run", agent=AGENT, trials=1):
    return ("eval", "run", "tasks.toml", "--agent", agent, "--out", out, "--trials", str(trials), *more)


def run(project, tasks, *more, out="../run", **options):
    project.write({"tasks.toml": tasks_file(tasks)})
    done = project.run(*run_arguments(*more, out=out, **options))
    assert done.returncode == 0, done.stderr
    return report(project, out)


def report(project, folder="../run", *more):
    done = project.run("eval", "report", folder, "--format", "json", *more)
    assert done.returncode == 0, done.stderr
    return {task["id"]: task for task in json.loads(done.stdout)["tasks"]}


def scores(tasks):
    return {name: task["scores"] for name, task in tasks.items()}


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
