"""The course's exercises in order, as its notebooks number and name them."""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gametree.model.files import COURSE


class Lesson(NamedTuple):
    title: str  # such as "3. Minimax"
    exercises: dict[str, str]  # each name, and its heading


@cache
def syllabus() -> list[Lesson]:
    return [_lesson(path) for path in sorted(COURSE.glob("exercises/[0-9]*.ipynb"))]


def _lesson(path: Path) -> Lesson:
    headings, exercises = [], {}
    for cell in json.loads(path.read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            headings += re.findall(r"^#+ (.*)", source.replace("\\", ""), re.MULTILINE)
        for name in re.findall(r'gt\.exercise\("(.*?)"', source):
            exercises[name] = headings[-1]
    return Lesson(headings[0].removesuffix(": exercises"), exercises)
