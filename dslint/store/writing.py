"""Writes files so that a reader, or a crash, sees either the old content or the new."""

import os
import stat
from contextlib import suppress

from dslint.model.errors import DslintError
from dslint.model.paths import absolute, basename, parent


def write_atomically(path: str, data: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device, such as /dev/stdout, cannot be replaced.
            with open(path, "wb") as stream:
                stream.write(data)
        else:
            _replace(absolute(path), data)
    except OSError as error:
        raise DslintError.at(path, None, f"The file cannot be written: {error.strerror}.") from None


def _replace(path: str, data: bytes) -> None:
    os.makedirs(parent(path), exist_ok=True)
    temporary = f"{parent(path)}/.{basename(path)[:100]}.{os.urandom(4).hex()}.tmp"
    try:
        with open(temporary, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(temporary, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(temporary)
