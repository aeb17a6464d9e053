"""Finds the folders that are built into something other than the app, and so share no styles with it."""

import re

from dslint.model.paths import join, parent, relative, within
from dslint.store.files import Files

_WIDGET_CONFIG = r"^/vite\.(?:config\.)?(?:widget|embed)\w*\.(?:config\.)?m?[jt]s$"
_LIBRARY_ENTRY = rb"""\blib:\s*\{[^{}]{0,300}?\bentry:[^\n]{0,80}?["'](?:\./)?(src/[\w/-]+)/[\w.-]+["']"""
_MARKUP = r"\.(?:[jt]sx|vue|svelte)$"


def folders_apart(files: Files, root: str) -> tuple[str, ...]:
    """Each has a slash at its end: an embedded widget's, and those of browser extensions beside an app."""
    configs = (files.read(path) or b"" for path in files.select(root, _WIDGET_CONFIG))
    folders = [join(root, entry.decode()) for data in configs for entry in re.findall(_LIBRARY_ENTRY, data)]
    for manifest in files.search(root, r"/manifest\.json$", '"manifest_version"'):
        folder = parent(manifest)
        # One that is written in components is built together with the rest.
        is_plain = not any(within(path, folder) for path in files.select(root, _MARKUP))
        if is_plain and files.select(root, _MARKUP) and relative(folder, root) not in ("public", "static", "src"):
            folders.append(folder)
    return tuple(f"{folder}/" for folder in folders)
