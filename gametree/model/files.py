"""Where the course is, and writing files so that a failure never leaves half."""

import os
import secrets
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from gametree.model.errors import GameTreeError
from gametree.model.words import listed

OUR_PACKAGE = Path(__file__).resolve().parent.parent
_CARRIED = OUR_PACKAGE / "course"  # the wheel's copy
IN_CHECKOUT = not _CARRIED.is_dir()
COURSE = OUR_PACKAGE.parent if IN_CHECKOUT else _CARRIED


def as_path(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or path == "":
        raise GameTreeError(f"Expected the name of a file, not {path!r:.60}.")
    return Path(os.path.expanduser(path))


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Afterwards the file holds all of `data`, or else just what it held before."""
    write_together({as_path(path): data})


def write_together(files: Mapping[Path, bytes]) -> None:
    """Afterwards every file holds its data, or else none has changed."""
    targets = {path: Path(os.path.realpath(path)) for path in files}  # through links
    new = {path: _spare_beside(target) for path, target in targets.items()}
    old = {path: _spare_beside(target) for path, target in targets.items()}
    try:
        for path, target in targets.items():
            _check_writable(path, target)
            _write_like(target, new[path], files[path])
        with ExitStack() as undo:
            last = list(files)[-1]  # nothing can fail after it, so it needs no undoing
            for path, target in targets.items():
                if not target.exists():
                    undo.callback(_discard, target)
                elif path != last:
                    target.replace(old[path])
                    undo.callback(old[path].replace, target)
                new[path].replace(target)
            undo.pop_all()
    except OSError as error:
        kept = [spare.name for spare in old.values() if os.path.exists(spare)]
        state = "Nothing was changed."
        if kept:
            state = f"These old files could not be put back: {listed(kept)}."
        cause = error.strerror or error
        raise GameTreeError(f"Cannot write {path}: {cause}. {state}") from None
    finally:
        for spare in new.values():
            _discard(spare)
    for spare in old.values():
        _discard(spare)


def _spare_beside(target: Path) -> Path:
    return target.parent / f".gametree-{secrets.token_hex(8)}.tmp"


def _discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _check_writable(path: Path, target: Path) -> None:
    if target.is_dir():
        raise GameTreeError(f"{path} is a folder. Give the name of a file in it.")
    if not target.parent.is_dir():
        raise GameTreeError(
            f"Cannot write {path}: there is no folder {target.parent}. Make it first."
        )
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise GameTreeError(
            f"{path} is read-only, or no ordinary file. Choose another name."
        )


def _write_like(target: Path, spare: Path, data: bytes) -> None:
    with spare.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):  # a new file, or a disk that keeps no permissions
        shutil.copymode(target, spare)
