"""Runs a check again whenever a file that it may depend on changes."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import NoReturn

import watchfiles

from dslint.engine.check import open_workspace
from dslint.engine.options import Options
from dslint.model.errors import DslintError
from dslint.model.languages import NOT_READ, READ
from dslint.model.paths import absolute, basename, parent, suffix
from dslint.shells.cli.common import tell, tell_errors
from dslint.store.files import Files, repository_root

_RELEVANT = READ | NOT_READ | {".json", ".json5", ".md", ".mdx", ".toml", ".gitignore"}
_WAKE_MILLISECONDS = 200


def watch_files(paths: Sequence[str], options: Options, output: str | None, run: Callable[[], object]) -> NoReturn:
    """Goes on until it is interrupted. An error is shown, and the next change may mend it."""
    if missing := next((path for path in paths if not os.path.exists(path)), None):
        raise DslintError(f"{missing}: No such file or directory.")
    written = output and absolute(output)
    folders = _folders(paths, options)

    def is_relevant(_: watchfiles.Change, path: str) -> bool:
        path = path.replace(os.sep, "/")
        is_folder = path in folders or (os.path.isdir(path) and not basename(path).startswith("."))
        return (is_folder or suffix(path) in _RELEVANT) and path != written and not _is_stdout(path)

    while True:
        # Each folder by itself, since a recursive watch would take in all of node_modules.
        changes = watchfiles.watch(
            *folders,
            watch_filter=is_relevant,
            recursive=False,
            rust_timeout=_WAKE_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            with closing(changes):
                # The first run waits until the watch is in place, so that no change falls between the two.
                for turn, changed in enumerate(changes):
                    if turn and not changed:
                        continue
                    if folders != (folders := _folders(paths, options)):
                        break
                    try:
                        run()
                    except DslintError as error:
                        tell_errors([str(error)])
                    tell(["Watching for changes. Ctrl+C stops."])
        except FileNotFoundError:
            if folders == (folders := _folders(paths, options)):
                raise DslintError("The folder that was being watched is gone.") from None
        except OSError as error:
            raise DslintError(f"Files cannot be watched: {error}. WATCHFILES_FORCE_POLLING=1 may help.") from None


def _is_stdout(path: str) -> bool:
    """Output that is redirected into the project would otherwise set off run after run."""
    with suppress(OSError):
        return os.path.samestat(os.stat(path), os.fstat(1))
    return False


def _folders(paths: Sequence[str], options: Options) -> set[str]:
    """The listed folders of the paths' projects, and those that their systems are read from."""
    named = {path if os.path.isdir(path) else parent(path) for path in map(absolute, paths or ["."])}
    roots, sources = set(named), set()
    with closing(open_workspace(options)) as workspace:
        for folder in named:
            try:
                project = workspace.project_for(folder, folder)
            except DslintError:
                # The broken file is somewhere in the project, whose root is then unknown.
                roots.add(repository_root(folder) or absolute("."))
                continue
            if project is not None:
                system = project.system
                roots |= {project.root, *filter(os.path.isdir, system.component_sources)}
                sources |= set(map(parent, (*system.token_sources, *system.manifests, *system.component_sources)))
    files = Files()
    listed = (path for root in sorted(filter(os.path.isdir, roots)) for path in files.listing(root))
    return set(filter(os.path.isdir, (*roots, *sources, *listed)))
