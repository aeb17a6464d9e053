"""Whether a token's stylesheet is sure to be loaded where a file's styles are used."""

import re

from dslint.model.paths import relative, within

_SERVED = re.compile(r"/(?:public|static)/.*\.css$")
_ROUTE_GROUP = re.compile(r"(.*/app/)\([^/]*\)/")
_APP_FOLDERS = frozenset(
    """app apps assets client common components containers css features frontend hooks layout layouts lib libs modules
    packages pages renderer resources routes sass screens scss sections shared src style styles ui utils views web
    widgets""".split()
)


def is_loaded_for(path: str, source: str, root: str) -> bool:
    """`source` is the file that declares the token."""
    # A file that is served as it is may be loaded into a page that has none of the app's styles.
    if _SERVED.search(path):
        return _SERVED.search(source) is not None
    # Each of Next.js's route groups may have a root layout, with a stylesheet, of its own.
    if (group := _ROUTE_GROUP.match(source)) and path.startswith(group[1]):
        return path.startswith(group[0])
    # Any other folder beside the app may be a product of its own, such as an extension or a landing page.
    top, is_folder, _ = relative(path, root).partition("/")
    return not is_folder or top.lower() in _APP_FOLDERS or within(source, f"{root}/{top}")
