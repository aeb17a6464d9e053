"""Turns drafts into tokens: follows aliases in each theme, then works out kind, role and rank."""

import re
from collections import Counter, defaultdict
from fnmatch import fnmatchcase
from functools import cached_property
from math import dist

from msgspec.structs import replace

from dslint.model.settings import SystemSettings
from dslint.model.tokens import DEFAULT_THEME, LENGTHS, Kind, Library, Role, Token, names_dark, names_skin
from dslint.model.values import number_text
from dslint.model.words import words
from dslint.system.known import WIDGET_PREFIXES
from dslint.system.tokens.drafts import Draft
from dslint.system.tokens.measuring import WEIGHTS, Measured, can_be, measure
from dslint.system.tokens.naming import (
    HUES,
    ODD_LAYERS,
    SETTINGS,
    SPECIFIC,
    is_general,
    named_kinds,
    named_role,
    narrowing,
    purpose,
    ramp_step,
    ties,
)

_REFERENCE = re.compile(r"var\(\s*([^\s,()]+)\s*(?:,((?:[^()]|\((?:[^()]|\([^()]*\))*\))*))?\)")
_ALIAS = re.compile(r"(?:\w+\()?var\(\s*([^\s,()]+)\s*\)(?:\s*/\s*1)?\)?")
_VARIES = re.compile(r"light-dark\(|var\(")
# With no default theme, one of these stands in for it.
_USUAL = re.compile(r"light|100%|medium")
_THEME_ENTRY = re.compile(r"\.(?:white-theme|g-\d+|fallback)$|^\$theme$")
_LONGEST_VALUE = 4000
_LONGEST_CHAIN = 100
_SEMANTIC_LAYER = 4
_STEPS_FOR_ONE = 10
# Fills that are used as text colours too, though they have a `-foreground` partner.
_ACCENTS = frozenset("primary destructive danger error success warning info brand".split())
# A palette often has these beside its ramps, and none can replace a step.
_NO_STAND_IN = frozenset("transparent current inherit shadow".split())
_UNITS = {
    **dict.fromkeys(LENGTHS, "px"),
    Kind.COLOR: "color",
    Kind.DURATION: "ms",
    Kind.Z_INDEX: "",
    Kind.FONT_WEIGHT: "",
}


def build_tokens(drafts: dict[str, Draft], settings: SystemSettings, rem: float) -> dict[str, Token]:
    builder = _Builder(drafts, rem)
    tokens = {name: builder.token(draft) for name, draft in drafts.items()}
    if settings.primitives is None:
        primitives = _ramp_steps(tokens, drafts)
    else:
        patterns = settings.primitives
        named = {name for name, d in drafts.items() if any(fnmatchcase(n, p) for n in _names(d) for p in patterns)}
        primitives = named | _stock_palette(tokens)
    by_any_name = {each: tokens[name] for name, draft in drafts.items() for each in _names(draft)}
    for name, token in tokens.items():
        successor = _successor(token, by_any_name) if token.deprecated else None
        if name in primitives or successor:
            tokens[name] = replace(token, primitive=name in primitives, successor=successor)
    return tokens


def _names(draft: Draft) -> list[str]:
    return [name for name in (draft.name, draft.variable, draft.sass, draft.label, draft.path) if name]


def _words(draft: Draft) -> list[str]:
    return words(draft.label or draft.theme_key or draft.name)


def _is_own(draft: Draft) -> bool:
    return not (draft.stock or draft.shipped)


class _Builder:
    def __init__(self, drafts: dict[str, Draft], rem: float) -> None:
        self._drafts, self._rem = drafts, rem
        self._resolved: dict[str, dict[str, str]] = {}
        self._following: set[str] = set()
        self._measured: dict[str, Measured] = {}
        first_words = Counter(
            word for draft in drafts.values() if draft.library or not draft.stock for word in _words(draft)[:1]
        )
        self._all_words = {"-".join(_words(draft)) for draft in drafts.values()}
        # Beside a default theme, what only one other defines is missing from most pages.
        self._has_default = sum(DEFAULT_THEME in each.themes for each in drafts.values()) * 4 > len(drafts) * 3
        self._commonest = max(first_words, key=first_words.__getitem__, default="")
        most = max(*first_words.values(), first_words.total() // 2, 0)
        # A prefix such as `ds` that many names share says nothing about any of them.
        self._prefixes = (
            {word for word, count in first_words.items() if count * 4 >= most and count > 1} - SPECIFIC - {"card"}
        )

    @cached_property
    def _own_prefixes(self) -> set[str]:
        """With those that a third of the team's own names share, however many more a library brings."""
        first = Counter(word for draft in self._drafts.values() if _is_own(draft) for word in _words(draft)[:1])
        return self._prefixes | {word for word, count in first.items() if count * 3 >= first.total()}

    @cached_property
    def _is_mostly_defined(self) -> bool:
        """Whether the variables that Tailwind's theme names are in sight, so that a missing one is really missing."""
        texts = (text for draft in self._drafts.values() if draft.theme_key for text in draft.themes.values())
        found = [alias[1] in self._drafts for text in texts if (alias := _ALIAS.fullmatch(text))]
        return sum(found) * 3 > len(found) * 2 or self._has_written_colors

    @cached_property
    def _has_written_colors(self) -> bool:
        """Whether Tailwind's theme has other colours to offer, which need no variable."""
        own = (each for each in self._drafts.values() if each.theme_key and _is_own(each))
        return sum(text.startswith("#") for each in own for text in each.themes.values()) >= _SEMANTIC_LAYER

    def _themes(self, name: str) -> dict[str, str]:
        if name in self._resolved:
            return self._resolved[name]
        if name not in self._drafts or name in self._following or len(self._following) > _LONGEST_CHAIN:
            return {}
        own = self._drafts[name].themes
        if len(own) > 1:
            own = dict(sorted(own.items(), key=lambda pair: (pair[0] != DEFAULT_THEME, not _USUAL.search(pair[0]))))
        if not any("var(" in text for text in own.values()):
            return own
        self._following.add(name)
        used = {ref[1]: self._themes(ref[1]) for text in own.values() for ref in _REFERENCE.finditer(text)}
        self._following.remove(name)
        names = [*own, *(theme for each in used.values() for theme in each)]
        resolved = {theme: _substituted(_in_theme(own, theme), theme, used) for theme in dict.fromkeys(names)}
        self._resolved[name] = resolved
        return resolved

    def _measure(self, text: str) -> Measured:
        if text not in self._measured:
            self._measured[text] = measure(text, self._rem)
        return self._measured[text]

    def token(self, draft: Draft) -> Token:
        name_words = _words(draft)
        if name_words[-1:] in (["rgb"], ["hsl"], ["channel"]):
            # With no whole colour of that name, the channels are the token.
            name_words = name_words[:-1] + ["rgb"] * ("-".join(name_words[:-1]) in self._all_words)
        themes = self._with_unit(draft, name_words, self._themes(draft.name))
        text, *others = themes.values()
        measured = self._measure(text)
        kind, leading = self._kind(draft, name_words, measured, text)
        setting = [word for word in name_words if word in SETTINGS] if kind is Kind.SPACE else []
        is_specific = setting or (ODD_LAYERS if kind is Kind.Z_INDEX else SPECIFIC).intersection(name_words)
        general = is_general(leading, self._prefixes) and not is_specific
        numbers = measured.numbers if measured.form == _UNITS.get(kind) else None
        if kind is Kind.FONT_WEIGHT and text in WEIGHTS:
            numbers = (WEIGHTS[text],)
        alias = _ALIAS.fullmatch(_in_theme(draft.themes, DEFAULT_THEME))
        fill = self._fill_under(name_words)
        # A starter's config may name variables that the project never came to define.
        is_dangling = bool(alias and draft.theme_key and alias[1] not in self._drafts and kind is Kind.COLOR)
        is_dangling &= draft.source is not None and "/node_modules/" not in draft.source.path
        is_own_color = kind is Kind.COLOR and _is_own(draft)
        tied = (
            (*ties(name_words, leading, self._prefixes), *fill, *setting) if kind is Kind.COLOR or not general else ()
        )
        # The error colour for an inverse surface is no error colour for any other.
        if "inverse" in name_words and not _ACCENTS.isdisjoint(name_words):
            tied += ("inverse",)
        token = Token(
            draft.name,
            kind,
            themes,
            numbers,
            narrow=narrowing(name_words, self._prefixes) + len(fill) + is_dangling if kind is Kind.COLOR else 0,
            ties=tied,
            purpose=tuple(
                w for w in purpose(name_words, self._own_prefixes) if (is_own_color or w == "link") and w not in tied
            ),
            constant=not _VARIES.search(text) and all(self._is_same(text, other) for other in others),
            role=(draft.role or self._role(draft, name_words)) if kind is Kind.COLOR else Role.ANY,
            scopes=draft.scopes,
            general=general,
            stock=draft.stock,
            foreign=draft.foreign or self._is_out_of_reach(draft) or (is_dangling and self._is_mostly_defined),
            unreached=draft.unreached,
            deprecated=draft.deprecated,
            alias_of=alias[1] if alias and alias[1] in self._drafts and alias[1] != draft.name else None,
            made_from=tuple({ref[1]: None for each in draft.themes.values() for ref in _REFERENCE.finditer(each)}),
            variable=draft.variable,
            guessed=draft.guessed,
            sass=draft.sass,
            library=draft.library,
            path=draft.path,
            step=draft.step,
            sealed=draft.sealed,
            channels=measured.channels if kind is Kind.COLOR else None,
            theme_key=draft.theme_key,
            source=draft.source,
        )
        dark = token.dark_value if kind is Kind.COLOR and not token.constant else None
        return replace(token, dark_measure=self._measure(dark).numbers) if dark else token

    def _with_unit(self, draft: Draft, name_words: list[str], themes: dict[str, str]) -> dict[str, str]:
        """Design tools and theme objects leave the unit off a length."""
        bare = {
            theme: m.numbers for theme, text in themes.items() if draft.unit and not (m := self._measure(text)).form
        }
        if not bare:
            return themes
        kind = draft.kind or next((kind for kind, _ in named_kinds(name_words) if kind is not Kind.FONT_FAMILY), None)
        if kind not in LENGTHS and not (kind is None and (draft.unit == "rem" or Kind.SIZE in draft.scopes)):
            return themes
        return themes | {theme: number_text(each[0]) + draft.unit for theme, each in bare.items() if each}

    def _is_same(self, text: str, other: str) -> bool:
        if text == other:
            return True
        one, two = self._measure(text), self._measure(other)
        return bool(one.form == two.form and one.numbers and two.numbers and dist(one.numbers, two.numbers) < 1e-4)

    def _kind(self, draft: Draft, name_words: list[str], measured: Measured, text: str) -> tuple[Kind, list[str]]:
        """With the words that come before the kind, where the name tells it."""
        if draft.kind is not None and (draft.kind is not Kind.OTHER or measured.form != "color" or draft.stock):
            return draft.kind, []
        if measured.form == "color":
            return Kind.COLOR, []
        named = (each for each in named_kinds(name_words) if can_be(each[0], measured, text))
        return next(named, (Kind.SIZE if measured.form == "px" else Kind.OTHER, []))

    def _is_out_of_reach(self, draft: Draft) -> bool:
        """True for what only one further theme defines, for a widget's settings, and for Carbon's maps of themes."""
        if draft.shipped and draft.sass and _THEME_ENTRY.search(draft.name):
            return True
        if draft.name.startswith(WIDGET_PREFIXES) and draft.name.split("-")[2] != self._commonest:
            return True
        only = next(iter(draft.themes)) if len(draft.themes) == 1 else ""
        is_skin = names_skin(only) and not _USUAL.search(only) and DEFAULT_THEME not in only
        is_conditional = only.startswith("@media") and not _USUAL.search(only)
        return self._has_default and (is_skin or is_conditional or all(map(names_dark, draft.themes)))

    def _fill_under(self, name_words: list[str]) -> tuple[str, ...]:
        """`card-foreground` is for text on `card` alone. Muted text stands anywhere."""
        fill = name_words[:-2] if name_words[-2:] == ["contrast", "text"] else name_words[:-1]
        is_paired = "contrast" in name_words[-2:] or (
            name_words[-1:] in (["foreground"], ["content"]) and "-".join(fill) in self._all_words
        )
        return tuple(fill[-1:]) if is_paired and "muted" not in fill else ()

    def _role(self, draft: Draft, name_words: list[str]) -> Role:
        role = named_role(name_words)
        has_partner = "-".join([*name_words, "foreground"]) in self._all_words
        return Role.BACKGROUND if role is Role.ANY and has_partner and _ACCENTS.isdisjoint(name_words) else role


def _in_theme(themes: dict[str, str], theme: str) -> str:
    return themes.get(theme) or themes.get(DEFAULT_THEME) or next(iter(themes.values()), "")


def _substituted(text: str, theme: str, used: dict[str, dict[str, str]]) -> str:
    def value(reference: re.Match[str]) -> str:
        return _in_theme(used[reference[1]], theme) or (reference[2] or reference[0]).strip()

    result = _REFERENCE.sub(value, text) if "var(" in text else text
    return result if len(result) <= _LONGEST_VALUE else text[:_LONGEST_VALUE]


def _is_semantic(name_words: list[str]) -> bool:
    return HUES.isdisjoint(name_words[-2:]) and _NO_STAND_IN.isdisjoint(name_words[-2:])


def _stands_in(token: Token, name_words: list[str]) -> bool:
    return not token.stock and _is_semantic(name_words) and not (token.library and name_words[-1].isdigit())


def _with_semantic_colors(tokens: dict[str, Token], semantic: list[Token]) -> set[Library | None]:
    """The libraries that have something to use in place of a ramp. None stands for plain CSS and Tailwind."""
    counts = Counter(token.library for token in semantic if not (token.path or "").startswith("chakra-"))
    # Chakra 2 is used through its ramps, and one or two colours of the team's do not change that.
    if any(token.path == "chakra-body-text" for token in tokens.values()) and counts[Library.CHAKRA] < _SEMANTIC_LAYER:
        del counts[Library.CHAKRA]
    return set(counts)


def _stock_palette(tokens: dict[str, Token]) -> set[str]:
    """A framework's own ramps, once its theme has colours of the team's."""
    colors = [token for token in tokens.values() if token.kind is Kind.COLOR and not token.foreign]
    keyed = [(token, words(key)) for token in colors if (key := token.theme_key or token.path)]
    # Mantine's and Chakra's themes are made of ramps, so one more ramp gives nothing to use instead.
    own = _with_semantic_colors(tokens, [token for token, name_words in keyed if _stands_in(token, name_words)])
    return {token.name for token, name_words in keyed if token.stock and token.library in own and _is_step(name_words)}


def _is_step(name_words: list[str]) -> bool:
    """`blackAlpha.500` is a scrim, which is the same in every theme."""
    is_scrim = not {"black", "white"}.isdisjoint(name_words) and not {"a", "alpha", "transparent"}.isdisjoint(
        name_words
    )
    return name_words[-1].isdigit() and not is_scrim


def _ramp_steps(tokens: dict[str, Token], drafts: dict[str, Draft]) -> set[str]:
    colors = [token for token in tokens.values() if token.kind is Kind.COLOR and not token.stock and not token.foreign]
    aliased = {token.alias_of for token in colors if not token.theme_key}
    named = {token.name: _words(drafts[token.name]) for token in colors}
    ramps: dict[str, list[tuple[Token, int]]] = defaultdict(list)
    themed: Counter[str] = Counter()
    for token in colors:
        # A library means its steps to be used if they follow the theme, as Radix's do, or are its Sass interface.
        is_public = drafts[token.name].shipped and (token.sass or not token.constant)
        step = ramp_step(named[token.name]) if not is_public and _is_step(named[token.name] or [""]) else None
        # So does a team whose steps do.
        if step and (token.constant or len(token.themes) == 1):
            ramps[step[0]].append((token, step[1]))
        elif step:
            themed[step[0]] += 1
    # daisyUI's `base-100` to `base-300` are surfaces, and `base-content` is the text on them.
    surfaces = {" ".join(each[:-1]) for each in named.values() if each[-2:] == ["base", "content"]}
    steps: set[str] = set()
    # A dark theme that reverses a ramp leaves its middle step as it is.
    for ramp, members in (each for each in ramps.items() if themed[each[0]] <= len(each[1])):
        in_hundreds = all(number % 25 == 0 for _, number in members)
        is_ramp = len(members) >= 3 or any(token.name in aliased for token, _ in members)
        is_lone = len(members) == 1 and members[0][1] < 10 and not is_ramp
        if (not HUES.isdisjoint(ramp.split()) and not is_lone) or (in_hundreds and is_ramp and ramp not in surfaces):
            steps.update(token.name for token, _ in members)
    # A ramp's `DEFAULT` is one more of its steps, unless its name gives it a purpose.
    defaults = {ramp for ramp, members in ramps.items() if len(members) > 2 and _ACCENTS.isdisjoint(ramp.split())}
    colors = [token for token in colors if " ".join(named[token.name]) not in defaults]
    others = (token for token in colors if token.name not in steps and token.general)
    semantic = [token for token in others if _stands_in(token, named[token.name])]
    # A stray colour or two beside many ramps are no layer above them.
    is_layer = len(semantic) >= min(_SEMANTIC_LAYER, len(steps) / _STEPS_FOR_ONE) or not steps.isdisjoint(aliased)
    has_semantic = is_layer and _with_semantic_colors(tokens, semantic)
    # A class can only give way to another class.
    if not any(token.theme_key and _stands_in(token, named[token.name]) for token in colors if token.name not in steps):
        steps = {name for name in steps if tokens[name].variable or not tokens[name].theme_key}
    return (steps if has_semantic else set()) | _stock_palette(tokens)


def _successor(token: Token, tokens: dict[str, Token]) -> str | None:
    """The current token that a deprecation note names."""
    for mention in re.findall(r"[\w$.-]*\w", token.deprecated or ""):
        for name in (mention, f"--{mention.replace('.', '-')}"):
            if name in tokens and tokens[name].deprecated is None and not name.isalpha():
                return tokens[name].name
    return None
