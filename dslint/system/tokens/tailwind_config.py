"""Tailwind's JavaScript config, with its presets and plugins: all of version 3, and version 4's `@config`."""

import re
from functools import cache

from dslint.model.expressions import Block, Call, Entry, Function, Import, Member, Object
from dslint.model.helpers import PLUGIN_CALLS
from dslint.model.tokens import DEFAULT_THEME
from dslint.resolve.data import Data, DataReader, Opaque, Scalar, Table, merged, unread_in
from dslint.resolve.evaluate import Evaluator, Term
from dslint.resolve.modules import Module
from dslint.resolve.packages import split_specifier
from dslint.system.known import classes_of_tokenless
from dslint.system.sources import Sources
from dslint.system.tailwind import stock_sections, table, theme_call
from dslint.system.tokens.css import is_root_block, theme_name
from dslint.system.tokens.drafts import Drafts
from dslint.system.tokens.scripts import Keys, described, leaves, set_value

_CLASS = re.compile(r"\.((?:[\w-]|\\.)+)")
_THEME_KEY = re.compile(r"(?<=\[)[^\]]+|[^.\[\]]+")
_CALLS = "|".join(PLUGIN_CALLS)
# `api.addUtilities(...)` and `{ addUtilities: add }` are calls that the facts do not hold.
_HIDDEN_CALL = re.compile(rf"\.(?:{_CALLS})\b|\b(?:{_CALLS})\s*:".encode())
_SECTION_ARGUMENT = Object((Entry("colors", 0, Import("tailwindcss/colors", "default")),))
_DEEPEST_PRESET = 20


@cache
def _stock() -> Table:
    """The default theme in the shape of a config."""
    theme = Table()
    for keys, value in stock_sections():
        group = theme
        for key in keys[:-1]:
            group = group.setdefault(key, Table())  # type: ignore[assignment]
        group[keys[-1]] = Scalar((value,))
    return theme


def _default_of(data: Data) -> Data:
    """`require()` of a package may lead to its ES module."""
    return data.get("default", data) if isinstance(data, Table) else data


def _may_enter(specifier: str) -> bool:
    return split_specifier(specifier)[0] != "tailwindcss" and classes_of_tokenless(specifier) is None


class ConfigReader:
    def __init__(self, sources: Sources, drafts: Drafts) -> None:
        self._sources, self._drafts, self._tailwind = sources, drafts, drafts.tailwind
        self._evaluator = Evaluator(sources.modules, _may_enter)
        self._reader = DataReader(self._evaluator, self._known)
        self._replaced: dict[str, Data] = {}
        self._extended: dict[str, list[Data]] = {}
        self._sections: dict[str, Data] = {}
        self._plugin_files: set[str] = set()

    def read(self, folder: str, directive: str, specifier: str) -> None:
        """Reads what `@config` or `@plugin` names."""
        if (added := classes_of_tokenless(specifier)) is not None:
            self._tailwind.utilities.update(added)
            return
        path = self._sources.resolver.resolve(folder, specifier)
        if path is None or self._sources.modules.get(path).facts.problem:
            self._leave_open(self._sources.name(path) if path else specifier)
            return
        self._drafts.declare(path)
        data = self._reader.read(self._evaluator.exported(path, "default"))
        if data is None:
            self._leave_open(self._sources.name(path))
        elif directive == "plugin":
            self._read_plugin(data)
        else:
            self._read_config(data, 0)

    def _leave_open(self, what: str | Opaque) -> None:
        self._tailwind.closed = False
        name = what if isinstance(what, str) else described(self._sources, what)
        self._sources.note_gap(f"{name} cannot be evaluated, so no Tailwind class is called unknown.")

    def _known(self, term: Term) -> Data:
        match term.node:
            case Import(specifier, name) if specifier.startswith("tailwindcss/"):
                module = {"colors": _stock()["colors"], "defaultTheme": _stock()}.get(
                    specifier[12:].removesuffix(".js")
                )
                return module if name in ("*", "default") or not isinstance(module, Table) else module.get(name)
            case Call() if self._evaluator.callee_name(term) == "theme":
                path = next(iter(self._reader.arguments(term)), None)
                keys = _THEME_KEY.findall(path.values[0]) if isinstance(path, Scalar) else []
                return Table({keys[0]: self._section(keys[0])}).at(*keys) if keys else None
        return None

    def _read_config(self, config: Data, depth: int) -> None:
        config = _default_of(config)
        if isinstance(config, Opaque) and isinstance(config.term.node, Function):
            config = self._reader.read(self._evaluator.apply(config.term, []))
        if isinstance(config, Opaque):
            self._leave_open(config)
        if not isinstance(config, Table) or depth > _DEEPEST_PRESET:
            return
        if config.get("presets") == []:
            self._tailwind.resets.add("--*")
        for preset in self._listed(config.get("presets")):
            self._read_config(preset, depth + 1)
        for plugin in self._listed(config.get("plugins")):
            self._read_plugin(plugin, depth + 1)
        theme, extend = config.table("theme"), config.table("theme", "extend")
        for part in (config.unread, config.get("theme"), theme.unread, theme.get("extend"), extend.unread):
            if isinstance(part, Opaque):
                self._leave_open(part)
        self._replaced.update(theme)
        for section, value in extend.items():
            self._extended.setdefault(section, []).append(value)
        self._tailwind.prefix = config.text("prefix") or self._tailwind.prefix

    @staticmethod
    def _listed(data: Data) -> list[Data]:
        return data if isinstance(data, list) else [] if data is None else [data]

    def _read_plugin(self, plugin: Data, depth: int = 0) -> None:
        plugin = _default_of(plugin)
        if isinstance(plugin, Table):
            self._read_config(plugin.get("config"), depth)
            plugin = plugin.get("handler")
        if not isinstance(plugin, Opaque):
            return
        term, node = plugin.term, plugin.term.node
        if isinstance(node, Function):
            self._read_handler(term.module)
        elif isinstance(node, Import) and (added := classes_of_tokenless(node.specifier)) is not None:
            self._tailwind.utilities.update(added)
        elif isinstance(node, Call) and self._is_plugin_maker(term.at(node.callee)):
            handler, config, *_ = *self._reader.arguments(term), None, None
            self._read_plugin(handler, depth)
            self._read_config(config, depth)
        elif isinstance(node, Call) and depth < _DEEPEST_PRESET:
            # A plugin that is called with its options.
            self._read_plugin(self._reader.read(term.at(node.callee)), depth + 1)
        else:
            self._leave_open(plugin)

    def _is_plugin_maker(self, callee: Term) -> bool:
        node = self._evaluator.options(callee)[-1].node
        while isinstance(node, Member):
            node = node.target
        return isinstance(node, Import) and node.specifier.startswith("tailwindcss/plugin")

    def _read_handler(self, module: Module) -> None:
        """Reads what the plugins of one file add."""
        if module.path in self._plugin_files:
            return
        self._plugin_files.add(module.path)
        calls = [site for site in module.facts.sites if isinstance(site, Call) and site.helper in PLUGIN_CALLS]
        if _HIDDEN_CALL.search(module.data) or not (calls or re.search(rb"(add|match)Variant", module.data)):
            self._leave_open(f"A plugin in {self._sources.name(module.path)}")
        for call in calls:
            for rules in self._listed(self._reader.read(Term(call.arguments[0], module)) if call.arguments else None):
                unread = rules.unread if isinstance(rules, Table) else rules
                if isinstance(unread, Opaque) and call.helper != "addBase":
                    self._leave_open(unread)
                if call.helper.startswith("match") and isinstance(rules, Table):
                    self._tailwind.utilities.update(form for name in rules for form in (name, f"{name}-*"))
                else:
                    self._read_rules(rules)

    def _read_rules(self, rules: Data) -> None:
        for keys, value in leaves(rules):
            *context, name = keys or ("",)
            selectors = " ".join(key for key in keys if not key.startswith("@"))
            self._tailwind.utilities.update(each.replace("\\", "") for each in _CLASS.findall(selectors))
            block = Block(tuple(context), (), ())
            if name.startswith("--") and not name.startswith("--tw-") and is_root_block(block):
                draft = self._drafts.get(name, None)
                draft.variable = name
                if theme_name(block) not in draft.themes:
                    set_value(self._sources, self._drafts, draft, theme_name(block), value)

    def _section(self, name: str) -> Data:
        """A section with all that replaces and extends it. While it is worked out, it is what it is so far."""
        if name not in self._sections:
            inherited = (
                "colors" if name.endswith("Color") else "spacing" if name in ("padding", "margin", "gap") else ""
            )
            self._sections[name] = merged(self._section(inherited) if inherited else None, _stock().get(name))
            if name in self._replaced:
                self._sections[name] = self._called(self._replaced[name])
            for extension in self._extended.get(name, ()):
                self._sections[name] = merged(self._sections[name], self._called(extension))
        return self._sections[name]

    def _called(self, section: Data) -> Data:
        if isinstance(section, Opaque) and isinstance(section.term.node, Function):
            return self._reader.read(self._evaluator.apply(section.term, [section.term.at(_SECTION_ARGUMENT)]))
        return section

    def finish(self) -> None:
        # Plugins may have asked for a section before all of it was read.
        self._sections.clear()
        for section, namespace in table(3).sections.items():
            own = [self._replaced[section]] if section in self._replaced else []
            if own:
                self._tailwind.resets.add(f"{namespace}-*")
            for part in map(self._called, own + self._extended.get(section, [])):
                for opaque in unread_in(part) if section != "screens" else ():
                    self._leave_open(opaque)
                for keys, value in leaves(part):
                    self._declare(section, namespace, keys, value)

    def _declare(self, section: str, namespace: str, keys: Keys, value: Data) -> None:
        key = "-".join([namespace, *(each for each in keys if each != "DEFAULT")])
        declared = self._drafts.by_name.get(key)
        if not keys or (declared and declared.theme_key):
            return
        name = theme_call((section, *keys))
        if isinstance(value, list) and section in ("fontSize", "fontFamily") and value:
            if section == "fontSize" and len(value) > 1:
                line_height = self._drafts.get(theme_call((section, *keys, "lineHeight")), None, foreign=True)
                line_height.theme_key = f"{key}--line-height"
                set_value(self._sources, self._drafts, line_height, DEFAULT_THEME, None)
            value = value[0] if section == "fontSize" or isinstance(value[-1], Table) else value
        elif isinstance(value, Scalar):
            opaque = tuple(re.sub(r"\s*[/,]\s*<alpha-value>", "", each) for each in value.values)
            value = value._replace(values=opaque)
        draft = self._drafts.get(name, None)
        draft.theme_key = key
        set_value(self._sources, self._drafts, draft, DEFAULT_THEME, value)
        draft.stock = draft.themes[DEFAULT_THEME] == table(3).theme.get(key)
