"""Files whose output gets none of the app's stylesheets, so that no token can be used in them."""

import re

from dslint.model.expressions import Entry
from dslint.model.languages import PAGES, SCRIPTS, STYLESHEETS
from dslint.model.skipping import has_bare_head, is_app_shell
from dslint.resolve.modules import Module

_RENDERERS = tuple(
    """next/og @vercel/og satori @react-email/ react-email @react-pdf/ jsx-email @vue-email/ vue-email svelte-email
    better-svelte-email mjml-react @faire/mjml-react react-html-email @payloadcms/ui""".split()
)
# A workspace may pass one of those on, as `@acme/email`.
_OWN_RENDERERS = ("/email", "/emails")
_PACKAGE = re.compile(r"@[\w-]+/\w+")
# Next.js shows these in place of the root layout, and so without the stylesheets that it loads.
_OUTSIDE_LAYOUT = ("/global-error", "/global-not-found")
_APART = re.compile(r"pdf[-_]?templates?\b|/(?:templates/[\w-]*pdf/|og[-_]?im(?:g|age)|opengraph-image|\(payload\)/)")
_PRINTED = re.compile(r"(?:\bprint|Print)(?:able|[-_]?(?i:document|view|layout|template|sheet))")
# These render the app's own page, which gets its styles from elsewhere.
_DOCUMENTS = re.compile(r"(?i)layout|document|root|shell|error|not-?found|/(?:_?app|main|index|entry[\w.-]*)\.\w+$")
_WIDTH_OF_A4 = b"210mm"
_EMAIL = re.compile(r"(?i)/e?mails?/|e?mail[-_]?templates?\b|email\.\w+$")


def renders_without_css(module: Module, root: str) -> bool:
    path, specifiers = module.path.removeprefix(root), [each.text for each in module.facts.links.specifiers]
    if path.rpartition(".")[0].endswith(_OUTSIDE_LAYOUT):
        return not any(each.endswith(STYLESHEETS) for each in specifiers)
    # NativeWind brings Tailwind's classes to React Native.
    if "react-native" in specifiers and b"className" not in module.data:
        return True
    if any(each.startswith(_RENDERERS) for each in specifiers) or "ImageResponse" in module.facts.links.imports:
        return True
    if path.endswith(SCRIPTS) and (_is_for_paper(module, path) or _is_own_page(module, path)):
        return True
    if _APART.search(path.lower()) or (path.endswith(("/index.html", "/app.html")) and is_app_shell(module.data)):
        return True
    if "mail" in path.lower() and path.endswith(SCRIPTS) and _EMAIL.search(path) and _is_inline_html(module):
        return True
    return any(each.endswith(_OWN_RENDERERS) for each in specifiers) and _takes_tags_from(module, _OWN_RENDERERS)


def _is_for_paper(module: Module, path: str) -> bool:
    return _WIDTH_OF_A4 in module.data or ("rint" in path and _PRINTED.search(path) is not None)


def _is_own_page(module: Module, path: str) -> bool:
    """A whole document with a style sheet of its own, to be written out as HTML."""
    if b"<html" not in module.data or b"<style" not in module.data or _DOCUMENTS.search(path):
        return False
    loads_styles = any(each.text.endswith(STYLESHEETS) for each in module.facts.links.specifiers)
    return not loads_styles and any(each.name == "html" for each in module.facts.elements)


def _takes_tags_from(module: Module, endings: tuple[str, ...]) -> bool:
    imports = module.facts.links.imports
    sources = (imports[each.name].specifier for each in module.facts.elements if each.name in imports)
    return any(each.endswith(endings) and _PACKAGE.fullmatch(each) for each in sources)


def _is_inline_html(module: Module) -> bool:
    """A whole document, or inline styles with no class. A screen about emails has classes or the app's components."""
    elements, imports = module.facts.elements, module.facts.links.imports
    names = {prop.name for element in elements for prop in element.props if isinstance(prop, Entry)}
    is_own = all(imports[each.name].specifier.startswith("./") for each in elements if each.name in imports)
    return any(each.name == "html" for each in elements) or ("style" in names and "className" not in names and is_own)


def loads_no_stylesheet(module: Module) -> bool:
    """True for a page whose head brings in nothing, so that a token written there may not exist."""
    return module.path.endswith(PAGES) and not module.facts.links.specifiers and has_bare_head(module.data)
