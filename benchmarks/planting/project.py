"""A project's own code and the places in it that can take a fault."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import msgspec
import rignore

_PACKAGES = (
    r"@mui/(material|joy)|@mantine/core|@chakra-ui/react|@carbon/react|@radix-ui/themes|@primer/react|antd"
    r"|@shopify/polaris|@patternfly/react-core|@fluentui/react-components|@(heroui|nextui-org)/react|react-bootstrap"
    r"|@[\w-]+/(ui|design-system)"
)
_UNSTYLED = re.compile(r"aria|base-ui|headless|email|native")
INVENTED_VALUE = "jumbo"
SCRIPTS, SHEETS = (".tsx", ".jsx", ".ts", ".js"), (".css", ".scss")
# Tests, stories and build output are exempt. E-mail, generated images and other people's code cannot use the system.
_NOT_APP = re.compile(
    r"(^|/)(node_modules|dist|build|out|public|vendor|coverage|tests?|e2e|cypress|playwright|stories|fixtures|__\w+__"
    r"|emails?|og|styled-system)/|\.(test|spec|stories|story|cy|min)\.|(opengraph|twitter)-image"
)
_THEME = re.compile(r"(^|/)themes?[/.]|\.config\.")
_COMMENT = re.compile(r"/\*.*?\*/|(?<![:(\"'])//[^\n]*", re.S)
_NO_STYLES = re.compile(r"@(font-face|property|theme|page|plugin|counter-style|view-transition|function)|:export")


class Place(msgspec.Struct, frozen=True):
    file: str
    offset: int


class Site(msgspec.Struct):
    carrier: str
    at: Place
    text: str = ""


class Prop(msgspec.Struct):
    choice: bool  # It lists its strings, and tsc rejects INVENTED_VALUE.
    deprecated: bool
    declared: Place | None  # Only in the system's own source.


class Component(msgspec.Struct):
    props: dict[str, Prop]
    closed: bool
    declared: Place | None


class Attribute(msgspec.Struct):
    at: Place
    text: str
    value: str | None


class Use(msgspec.Struct):
    """A system component in the app's markup. `at` is the end of its name."""

    tag: str
    at: Place
    component: int
    attributes: dict[str, Attribute]
    spreads: bool
    renamed: bool
    specifier: str
    module: str | None


class _Scripts(msgspec.Struct):
    sites: list[Site]
    uses: list[Use]
    components: list[Component]
    modules: dict[str, dict[str, bool]]  # Each export, and whether it is a deprecated component.


def read(path: str | Path) -> str:
    return Path(path).read_bytes().decode("utf-8-sig", "surrogateescape")


def without_comments(sheet: str) -> str:
    return _COMMENT.sub(lambda comment: re.sub(r".", " ", comment[0]), sheet)


def declarations(sheet: str) -> list[tuple[int, str, str, list[str]]]:
    """The offset, name and value of each declaration, and the preludes of the blocks around it."""
    found, blocks, start = [], [], 0
    text = re.sub(r"#\{[^{}]*\}", lambda each: "x" * len(each[0]), without_comments(sheet))
    for mark in re.finditer(r"[{};]", text):
        if mark[0] == "{":
            blocks.append(text[start : mark.start()].strip())
        elif match := re.compile(r"\s*([\w-]+)\s*:(.*)", re.S).match(text, start, mark.start()):
            found.append((match.start(1), match[1], match[2].strip(), blocks.copy()))
        if mark[0] == "}" and blocks:
            blocks.pop()
        start = mark.end()
    return found


class Project:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        paths = sorted(path for path in rignore.walk(folder, require_git=False) if path.suffix in SCRIPTS + SHEETS)
        # A package inside the folder may have a system of its own.
        inner = {each for path in paths for each in path.parents if folder in each.parents}
        inner = {each for each in inner if (each / "package.json").exists()}
        paths = [path for path in paths if inner.isdisjoint(path.parents) and not _NOT_APP.search(self.relative(path))]
        self.texts = {str(path): read(path) for path in paths}
        self.docs = [read(path) for path in folder.glob("docs/components/*.md")]
        self.own = self._own_source()
        scripts = self._ask_typescript([path for path in self.texts if path.endswith(SCRIPTS)])
        self.components, self.modules = scripts.components, scripts.modules
        # The use of a deprecated component is one fault already, whatever is added to it.
        current = (use for use in scripts.uses if "status: deprecated" not in self.doc_of(use.tag))
        self.uses = [use for use in current if self._is_app(use.at.file)]
        self.sites: dict[str, list[Site]] = defaultdict(list)
        for site in (*scripts.sites, *self._sheet_sites()):
            if self._is_app(site.at.file):
                self.sites[site.carrier].append(site)
        self.tops = {site.at.file: site.at for site in self.sites["import"]}

    def relative(self, path: str | Path) -> str:
        return Path(path).relative_to(self.folder).as_posix()

    def mentions(self, pattern: str) -> bool:
        return any(map(re.compile(pattern).search, self.texts.values()))

    def doc_of(self, tag: str) -> str:
        return next((doc for doc in self.docs if re.search(rf"^name: {tag}$", doc, re.M)), "")

    def _is_app(self, path: str) -> bool:
        return not re.search(self.own, path) and not _THEME.search(self.relative(path))

    def _own_source(self) -> str:
        """A pattern for the files of an in-house system."""
        folders = ["components/ui", "design-system", r"packages/ui[\w-]*"]
        if (shadcn := self.folder / "components.json").exists():
            alias = json.loads(read(shadcn)).get("aliases", {}).get("ui", "")
            folders += [alias.partition("/")[2]] if "/" in alias else []
        files = map(re.escape, re.findall(r"^code: *([\w/.-]+)", "".join(self.docs), re.M))
        return "|".join([f"/({'|'.join(folders)})/", *files])

    def _packages(self) -> str:
        """A pattern for the system's packages: the well-known ones, and any other that gives the app its Button."""
        manifest = self.folder / "package.json"
        data = json.loads(read(manifest)) if manifest.exists() else {}
        named = [*data.get("dependencies", ()), *data.get("devDependencies", ())]
        styled = (re.escape(name).replace("\\-", "-") for name in named if not _UNSTYLED.search(name))
        imported = (name for name in styled if self.mentions(rf"\bButton\b[\w\s,]*\}} from ['\"]{name}['\"]"))
        return "|".join([_PACKAGES, *imported])

    def _ask_typescript(self, files: list[str]) -> _Scripts:
        question = {"folder": str(self.folder), "files": files, "packages": self._packages(), "own": self.own}
        command = ["node", "--max-old-space-size=8192", Path(__file__).with_name("sites.mjs")]
        answer = subprocess.check_output(command, input=json.dumps(question | {"invented": INVENTED_VALUE}).encode())
        return msgspec.json.decode(answer, type=_Scripts)

    def _sheet_sites(self) -> list[Site]:
        return [
            Site(Path(path).suffix[1:], Place(path, offset))
            for path, text in self.texts.items()
            if path.endswith(SHEETS)
            for offset, name, _, blocks in declarations(text)
            if blocks and not name.startswith("--") and not _NO_STYLES.search(" ".join(blocks))
        ]
