"""The names of native elements, and the ways to spell a tag or a prop."""

from functools import lru_cache

HTML_TAGS = frozenset(
    """a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption center cite code
    col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure font footer form
    h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark menu meta
    meter nav noscript object ol optgroup option output p param picture pre progress q rp rt ruby s samp script search
    section select small source span strong style sub summary sup table tbody td textarea tfoot th thead time title tr
    track u ul var video wbr""".split()
)
SVG_TAGS = frozenset(
    """svg animate animateMotion animateTransform circle clipPath defs desc ellipse feBlend feColorMatrix feComposite
    feDropShadow feFlood feGaussianBlur feMerge feMergeNode feMorphology feOffset feTurbulence filter foreignObject g
    image line linearGradient marker mask path pattern polygon polyline radialGradient rect stop symbol text textPath
    tspan use""".split()
)
NATIVE_TAGS = HTML_TAGS | SVG_TAGS


@lru_cache(maxsize=4096)
def pascal(name: str) -> str:
    """`text-field` and `text_field` are TextField."""
    return "".join(word[:1].upper() + word[1:] for word in name.replace("_", "-").split("-"))


@lru_cache(maxsize=4096)
def camel(name: str) -> str:
    first, _, rest = name.partition("-")
    return first + pascal(rest) if first else name
