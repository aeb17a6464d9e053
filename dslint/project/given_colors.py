"""Colours that are not the team's to choose: another company's, and those that a user or the data picks."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

from dslint.model.expressions import Array, Function, Index, Markup, Object, Text
from dslint.model.languages import STYLESHEETS
from dslint.model.paths import basename
from dslint.model.properties import color_role
from dslint.model.spans import Span, byte_length
from dslint.model.values import COLOR_STARTS, Color
from dslint.model.walking import own_parts
from dslint.project.likeness import between_colors, hue_of, vividness
from dslint.project.surroundings import text_around
from dslint.project.values import parse_value
from dslint.resolve.modules import Module, blocks_of

_BRANDS = {
    "amazon": "#f90",
    "bitcoin": "#f7931a",
    "bluesky": "#1185fe",
    "chatgpt|openai": "#10a37f #74aa9c",
    "discord": "#5865f2 #7289da",
    "dropbox": "#0061ff",
    "ethereum": "#627eea",
    "etsy": "#f1641e #f56400 #d5641c",
    "facebook": "#1877f2 #3b5998 #4267b2",
    "github": "#24292e #181717 #333",
    "gitlab": "#fc6d26",
    "google|gmail": "#4285f4 #ea4335 #34a853 #fbbc05 #db4437",
    "hubspot": "#ff7a59",
    "imdb": "#f5c518",
    "instagram": "#e4405f #e1306c #c13584 #833ab4",
    "jira|trello|atlassian": "#0052cc #0079bf",
    "ko-?fi": "#ff5e5b #29abe0 #72a4f2",
    "linkedin": "#0a66c2 #0077b5",
    "mastodon": "#6364ff",
    "microsoft": "#0078d4 #00a4ef #f25022 #7fba00 #ffb900",
    "patreon": "#f96854 #ff424d",
    "paypal": "#003087 #0070ba #ffc439",
    "pinterest": "#e60023 #bd081c",
    "plex": "#e5a00d",
    "product.?hunt": "#da552f #ff6154",
    "reddit": "#ff4500",
    "shopify": "#96bf47 #5e8e3e #008060",
    "slack": "#4a154b #e01e5a #36c5f0 #2eb67d #ecb22e",
    "spotify": "#1db954",
    "strava": "#fc4c02",
    "stripe": "#635bff #6772e5",
    "telegram": "#229ed9 #08c",
    "tiktok": "#fe2c55 #25f4ee",
    "tumblr": "#35465c #36465d",
    "twitch": "#9146ff",
    "twitter": "#1da1f2 #000",
    "wechat": "#07c160",
    "whatsapp": "#25d366 #128c7e",
    "youtube": "#f00",
    "zoom": "#2d8cff #0b5cff",
}
# Wide enough for the shade that a brand's button takes on hover.
_SAME_BRAND = 0.1
# How far, in bytes, an entry of a table may be from the next.
_NEAR = 300
_HUES = b"amber|blue|brown|cyan|emerald|fuchsia|green|indigo|lime|orange|pink|purple|red|rose|sky|teal|violet|yellow"
_HUE_LABEL = rb"""%b(?<=[\s{,'"-]%b)(?:['"]?\s*:|['"]\s*[,}?])"""
_HUE_CLASS = re.compile(rf"\b({_HUES.decode()})[-.]\d")
_LOOKUP = re.compile(rb"\b(\w++)(?:\?\.)?\[|(?:values|entries)\((\w+)")
_CONTRAST = re.compile(r"(?i)(?:luminance|brightness|contrast|yiq)[^\n]{0,40}[<>]=? ?[\w.]+\s*\?")
_NEXT_DOT = rb"""[^<>]{0,80}(?:/>|></\w+>)\s*<\w+ [^<>]{0,120}?"""
_RUNS = (
    rb"bg-(?:red|rose)-\d%bbg-(?:yellow|amber)-\d%bbg-(?:green|emerald)-\d" % (_NEXT_DOT, _NEXT_DOT),
    rb"(?s)#(?i:f[cef]5[bf]5[467]|ff605c|e[cd]6a5e|ff544d).{0,3000}?"
    rb"#(?i:2[5-9]c[89ad][34][0-9a-f]|00ca4e|61c55)",
    rb"""\[(?:\s*["']#\w{6}["'],?){5,50}\s*\]\[""",
)
_LAST_OF_RUN = 100
_RAINBOW, _FEW_HUES = 5, 3
_HUE_STEP = 30
# Fewer classes will do if their names start alike.
_MANY_SWATCHES, _FAMILY, _STEM = 12, 8, 4
_THEME_PICKER = re.compile(r"(?i)theme[-_]?(?:select|preview|picker|chooser|options)|appearance[-_]?form|mock-?up")
# The light theme in the picker of shadcn's example, which many apps copy.
_SHADCN_PREVIEW = b"bg-[#ecedef]"


def shows_themes(module: Module) -> bool:
    """A picker draws each theme as it is, and a mock-up another device, whichever theme is in use."""
    return _THEME_PICKER.search(basename(module.path)) is not None or _SHADCN_PREVIEW in module.data


def is_for_contrast(module: Module, span: Span, color: Color) -> bool:
    """True for the black or white that code picks to stand out from a colour that it is given."""
    return (
        color.is_black_or_white()
        and not module.path.endswith(STYLESHEETS)
        and bool(_CONTRAST.search(text_around(module, span)))
    )


def is_brand_color(module: Module, span: Span, color: Color) -> bool:
    """True for a well-known company's colour beside its name, as on a sign-in button."""
    names = _brands_with(color.coordinates) if color.coordinates else ""
    return bool(names and re.search(names, text_around(module, span).lower()))


@lru_cache(maxsize=4096)
def _brands_with(color: tuple[float, ...]) -> str:
    """A pattern for the names of the companies that have this colour."""
    limit = _SAME_BRAND if vividness(color) >= 1 else _SAME_BRAND / 2
    return "|".join(names for names, theirs in _brand_colors() if between_colors(theirs, color) < limit)


@cache
def _brand_colors() -> list[tuple[str, tuple[float, ...]]]:
    parts = ((names, part) for names, text in _BRANDS.items() for part in parse_value(text).parts)
    return [(names, part.coordinates) for names, part in parts if isinstance(part, Color) and part.coordinates]


def is_in_run(module: Module, span: Span) -> bool:
    """True in the red, yellow and green dots of a macOS window, and in a list that is indexed where it stands."""
    return any(start <= span.start < end for start, end in module.remember("runs", _runs))


def _runs(module: Module) -> list[tuple[int, int]]:
    return [
        (each.start() - len("bg-["), each.end() + _LAST_OF_RUN)
        for pattern in _RUNS
        for each in re.finditer(pattern, module.data)
    ]


def is_in_rainbow(module: Module, span: Span) -> bool:
    """True in a table with an entry for each of many hues, as for the colours of tags."""
    return any(start <= span.start < end for start, end in module.remember("rainbows", _rainbows))


def _rainbows(module: Module) -> list[tuple[int, int]]:
    # A search for each word in turn is several times quicker than one for any of them.
    data, runs = module.data.lower(), list[list[re.Match[bytes]]]()
    hues = [hue for hue in _HUES.split(b"|") if hue in data]
    labels = (label for hue in hues for label in re.finditer(_HUE_LABEL % (hue, hue), data))
    for label in sorted(labels, key=re.Match.start) if len(hues) >= _RAINBOW else ():
        if not runs or label.start() - runs[-1][-1].end() > _NEAR:
            runs.append([])
        runs[-1].append(label)
    return [_lines_of(data, run) for run in runs if len({label.re for label in run}) >= _RAINBOW]


def _lines_of(data: bytes, labels: list[re.Match[bytes]]) -> tuple[int, int]:
    """The last entry is taken to be as long as the one before it."""
    end = 2 * labels[-1].start() - labels[-2].start()
    return data.rfind(b"\n", 0, labels[0].start()), max(end, data.find(b"\n", labels[-1].end()))


def is_in_palette(module: Module, span: Span, user: Module) -> bool:
    """True in a list, a lookup table or a function that tells many things apart by hue, as for a chart's series."""
    entries = module.remember("palettes", _palette_entries)
    if not (index := bisect_right(entries, span.start, key=itemgetter(0))):
        return False
    _, end, name = entries[index - 1]
    is_in_use = not name or any(name in each.remember("looked up", _looked_up) for each in (module, user))
    return span.start < end and is_in_use


def _palette_entries(module: Module) -> list[tuple[int, int, str]]:
    return sorted((t.start, t.start + byte_length(t.value), name) for name, texts in _palettes(module) for t in texts)


def _looked_up(module: Module) -> set[str]:
    return {(one or other).decode() for one, other in _LOOKUP.findall(module.data)}


def _palettes(module: Module) -> Iterator[tuple[str, list[Text]]]:
    """The strings of each. An object has its name too, since it counts only if looked up."""
    for swatches in _swatch_classes(module):
        yield "", swatches
    constants = [each.value for each in module.facts.bindings if isinstance(each.value, Text)]
    if not module.facts.elements and len({hue for each in constants for hue in _hues(each.value)}) >= _RAINBOW:
        yield "", constants
    for binding in module.facts.bindings:
        value = binding.value.target if isinstance(binding.value, Index) else binding.value
        parts = list(own_parts(value)) if isinstance(value, Array | Object | Function) else []
        texts = [each for each in parts if isinstance(each, Text)]
        if "swatch" in binding.name.lower():
            yield "", texts
        is_component = isinstance(value, Function) and not binding.name[:1].islower()
        if len(texts) < _RAINBOW or (is_component and any(isinstance(each, Markup) for each in parts)):
            continue
        is_long_list = isinstance(value, Array) and len(value.items) >= _FAMILY and len(value.items) == len(texts)
        if len({hue for each in texts for hue in _hues(each.value)}) >= (_FEW_HUES if is_long_list else _RAINBOW):
            name = binding.name if isinstance(binding.value, Object) and "alette" not in binding.name else ""
            yield name, texts


def _swatch_classes(module: Module) -> Iterator[list[Text]]:
    """The values of each run of rules that do nothing but give many classes a hue each."""
    blocks = (block for block in blocks_of(module) if block.declarations)
    for is_painted, group in groupby(blocks, lambda each: all(color_role(d.property) for d in each.declarations)):
        run = list(group) if is_painted else []
        is_family = len({" ".join(block.context)[:_STEM] for block in run}) == 1
        if len(run) >= (_FAMILY if is_family else _MANY_SWATCHES):
            texts = [each.value for block in run for each in block.declarations if isinstance(each.value, Text)]
            if len({hue for each in texts for hue in _hues(each.value)}) > _RAINBOW:
                yield texts


def _hues(text: str) -> Iterator[object]:
    yield from _HUE_CLASS.findall(text)[:1]
    for part in parse_value(text).parts if text.startswith(COLOR_STARTS) else ():
        if isinstance(part, Color) and part.coordinates and vividness(part.coordinates) >= 1:
            yield hue_of(part.coordinates) // _HUE_STEP
