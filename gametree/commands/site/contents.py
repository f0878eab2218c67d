"""The files that a learner finds on the site: the course, as the teacher wants it."""

import json
import os
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from gametree.commands.lab import FIRST, shipped
from gametree.commands.site.tools import Files
from gametree.exams.record import RECORD
from gametree.model.errors import GameTreeError
from gametree.model.files import COURSE, as_path, reading
from gametree.model.words import listed

LINK = re.compile(r"\[([^][]*)\]\(([^()#]*\.ipynb)[^()]*\)")


def course_files(without: Iterable[str]) -> Files:
    files = {
        path.relative_to(COURSE).as_posix(): path.read_bytes() for path in shipped()
    }
    lessons = {_lesson_of(name) for name in files} - {""}
    unwanted = {word for given in without for word in given.split(",") if word}
    if unknown := sorted(word for word in unwanted if word.zfill(2) not in lessons):
        raise GameTreeError(
            f"There is no lesson {listed(unknown, 'or')}. --without takes numbers "
            f"from {int(min(lessons))} to {int(max(lessons))}."
        )
    numbers = {word.zfill(2) for word in unwanted}
    gone = {name for name in files if _lesson_of(name) in numbers}
    return {
        name: _unlinked(name, content, gone)
        for name, content in files.items()
        if name not in gone
    }


def _lesson_of(name: str) -> str:
    number = posixpath.basename(name)[:2]
    return number if number.isdigit() else ""


def _unlinked(name: str, content: bytes, gone: Collection[str]) -> bytes:
    """A link to a notebook that is left out becomes plain words."""

    def reworded(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), link[2]))
        return f"{link[1]} (not on this site)" if target in gone else link[0]

    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            lines = "".join(cell["source"]).splitlines(keepends=True)
            cell["source"] = [LINK.sub(reworded, line) for line in lines]
    return content if notebook == json.loads(content) else json.dumps(notebook).encode()


def added_files(paths: Iterable[str]) -> Files:
    """A file goes among the lessons, and a folder goes beside them, under its name."""
    sources: dict[str, Path] = {}
    for path in (Path(os.path.abspath(as_path(given))) for given in paths):
        found = _inside(path) if path.is_dir() else [(f"notebooks/{path.name}", path)]
        for name, source in found:
            if sources.setdefault(name, source) != source:
                raise GameTreeError(
                    f"{sources[name]} and {source} would both be {name}. Rename one."
                )
    return {name: _read(source) for name, source in sources.items()}


def _inside(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        # The teacher's own answers would become every learner's.
        private = (".", "__pycache__", "gametree-progress")
        if path.is_file() and not any(part.startswith(private) for part in parts):
            if path.name == RECORD and path.with_name("key.pdf").exists():
                raise GameTreeError(
                    f"{path.parent} holds an exam's key and seed, and a site is "
                    "public. Move it, or add by name the files that students may see."
                )
            yield "/".join([folder.name, *parts]), path


def _read(path: Path) -> bytes:
    with reading(path):
        content = path.read_bytes()
    if path.suffix != ".ipynb":
        return content
    try:
        notebook = json.loads(content)
        if isinstance(notebook["cells"], list):
            return json.dumps(notebook).encode()  # as UTF-8, however it was saved
        raise ValueError
    except (ValueError, KeyError, TypeError):
        raise GameTreeError(
            f"{path} is not a whole notebook. Save it again from JupyterLab."
        ) from None


def front_page(files: Collection[str]) -> str:
    """The first lesson. With none, the first notebook of any kind."""
    notebooks = sorted(name for name in files if name.endswith(".ipynb"))
    lessons = [name for name in notebooks if name.startswith("notebooks/")]
    return FIRST if FIRST in files else (lessons or notebooks)[0]
