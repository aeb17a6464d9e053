"""Carbon's stylesheet holds two light themes and two dark ones, and the app says which of them it wears."""

import re
from collections import Counter

from dslint.model.tokens import DEFAULT_THEME
from dslint.system.sources import Sources
from dslint.system.tokens.drafts import Drafts

# `<Theme theme="g10">` is left out, since it mostly dresses one zone of a page.
_CHOICE = re.compile(
    rb"""(?:heme(?:\(|:)\s*[\w.]*\$|-theme=["']?|<GlobalTheme theme=["']|<(?:html|body)\b[^<>]{0,300}?--"""
    rb"""|heme\b[^\n]{0,60}?(?:[(:]|\?\?|\|\|)\s*["'])(white|g10|g90|g100)\b"""
)


def wear_chosen_themes(sources: Sources, drafts: Drafts) -> None:
    """Without a choice they are white and g100."""
    paths = sources.detect(r"\.(?:[jt]sx?|scss|html)$", r"g(?:10|90)\b|heme.*white")
    chosen = Counter(name.decode() for path in paths for name in _CHOICE.findall(sources.files.read(path) or b""))
    dark = ".cds--g90" if chosen["g90"] > chosen["g100"] else ".cds--g100"
    for draft in drafts.by_name.values():
        themes = draft.themes
        if dark not in themes:
            continue
        # The first dark theme is the one that counts.
        draft.themes = {name: themes[name] for name in sorted(themes, key=lambda each: each != dark and "--g" in each)}
        is_stock = themes.get(DEFAULT_THEME) in (None, themes.get(".cds--white"))
        if is_stock and chosen["g10"] > chosen["white"] and ".cds--g10" in themes:
            draft.themes[DEFAULT_THEME] = themes[".cds--g10"]
