"""Where the course is, and writing files so that a failure never leaves half."""

import os
import secrets
import shutil
import sys
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from gametree.model.errors import GameTreeError, about, check_option
from gametree.model.words import listed

OUR_PACKAGE = Path(__file__).resolve().parent.parent
_CARRIED = OUR_PACKAGE / "course"  # the wheel's copy
IN_CHECKOUT = not _CARRIED.is_dir()
IN_BROWSER = sys.platform == "emscripten"
COURSE = OUR_PACKAGE.parent if IN_CHECKOUT else _CARRIED


def as_path(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or path == "":
        raise GameTreeError(f"Expected the name of a file, not {path!r:.60}.")
    return Path(os.path.expanduser(path))


def name_for_file(text: str) -> str:
    """Letters with their marks, and figures: nothing that could lead elsewhere."""
    text = unicodedata.normalize("NFC", text).casefold()
    signs = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "-".join("".join(signs).split())[:50]


@contextmanager
def reading(path: object) -> Iterator[None]:
    """Any refusal or failure inside names this file."""
    try:
        with about(path):
            yield
    except OSError as error:
        raise GameTreeError(f"Cannot read {path}: {error.strerror or error}.") from None


def check_room(paths: Collection[Path], overwrite: bool) -> None:
    check_option("overwrite", overwrite, [True, False])
    if folder := next(filter(os.path.isdir, paths), None):
        raise GameTreeError(f"{folder} is a folder. Move it, or choose another name.")
    if not overwrite and (taken := [*dict.fromkeys(filter(os.path.lexists, paths))]):
        names = [path.name for path in taken if path.parent == taken[0].parent]
        raise GameTreeError(
            f"{taken[0].parent.absolute()} already holds {listed(names, most=4)}, so "
            "nothing was written. Choose another place, or replace what is there with "
            "overwrite=True (--overwrite on the command line)."
        )


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Afterwards the file holds all of `data`, or else just what it held before."""
    with _written_beside({as_path(path): data}) as new:
        for target, spare in new.items():
            spare.replace(target)


def write_together(files: Mapping[Path, bytes], stale: Collection[Path] = ()) -> None:
    """Afterwards every file holds its data and the `stale` are gone, or none changed.

    All the old files go out before any new one comes in, so even a crash cannot leave
    some of each.
    """
    with _written_beside(files, making_folders=True) as new:
        going = [*new, *(path for path in stale if path not in files)]
        old = {p: _spare_beside(p, "old") for p in going if os.path.lexists(p)}
        _move_all([*old.items(), *((spare, target) for target, spare in new.items())])
    for spare in old.values():
        _discard(spare)


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    try:
        for source, destination in moves:
            source.replace(destination)
    except BaseException as error:
        # Ctrl+C may come just before a move or just after it, so ask the disk.
        for start, end in reversed(moves):
            if os.path.lexists(end) and not os.path.lexists(start):
                end.replace(start)
        if not isinstance(error, OSError):
            raise
        cause = f"Cannot replace {source}: {error.strerror or error}."
        raise GameTreeError(f"{cause} Nothing was changed.") from None


@contextmanager
def _written_beside(
    files: Mapping[Path, bytes], making_folders: bool = False
) -> Iterator[dict[Path, Path]]:
    """For each file, a spare that holds its new data."""
    spares = {}
    try:
        for path, data in files.items():
            target = Path(os.path.realpath(path))  # through links
            if making_folders:
                target.parent.mkdir(parents=True, exist_ok=True)
            _check_writable(path, target)
            spares[target] = _spare_beside(target, "new")
            _write_like(target, spares[target], data)
        yield spares
    except OSError as error:
        cause = error.strerror or error
        raise GameTreeError(f"Cannot write {path}: {cause}.") from None
    finally:
        for spare in spares.values():
            _discard(spare)


def _spare_beside(target: Path, ending: str) -> Path:
    return target.with_name(f"{target.name[:40]}.{secrets.token_hex(4)}.{ending}")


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
