"""The one error that users see."""

from dslint.model.paths import shown


class DslintError(Exception):
    """dslint cannot do its job. The message says why and where, and the exit code is 2."""

    @classmethod
    def at(cls, path: str, line: int | None, message: str) -> DslintError:
        return cls(f"{shown(path)}:{line}: {message}" if line else f"{shown(path)}: {message}")
