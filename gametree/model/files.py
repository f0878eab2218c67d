"""Where the course is, and writing a file so that a failure never leaves half."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from gametree.model.errors import GameTreeError

_PACKAGE = Path(__file__).resolve().parent.parent
_CARRIED = _PACKAGE / "course"  # the wheel's copy
IN_CHECKOUT = not _CARRIED.is_dir()
COURSE = _PACKAGE.parent if IN_CHECKOUT else _CARRIED


def as_path(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or path == "":
        raise GameTreeError(f"Expected the name of a file, not {path!r:.60}.")
    return Path(os.path.expanduser(path))


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Afterwards the file holds all of `data`, or else just what it held before."""
    target = Path(os.path.realpath(as_path(path)))  # write through a link
    spare = target.parent / f".gametree-{secrets.token_hex(8)}.tmp"
    try:
        if target.is_dir():
            raise GameTreeError(f"{path} is a folder. Give the name of a file in it.")
        if not target.parent.is_dir():
            raise GameTreeError(
                f"Cannot write {path}: there is no folder {target.parent}. "
                "Make it first."
            )
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise GameTreeError(
                f"{path} is read-only, or no ordinary file. Choose another name."
            )
        with spare.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file, or a disk that keeps no permissions
            shutil.copymode(target, spare)
        spare.replace(target)
    except OSError as error:
        raise GameTreeError(
            f"Cannot write {path}: {error.strerror or error}. Nothing was changed."
        ) from None
    finally:
        with suppress(OSError):
            spare.unlink()
