"""A question's words and pictures, as HTML or cells that a system will leave alone."""

import json
import re
from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any

from gametree.drawing.palette import LIGHT
from gametree.drawing.scene import Scene, printable
from gametree.drawing.svg import to_svg
from gametree.exams.contents import answer_line
from gametree.exams.exports.forms import Pool
from gametree.model.progress import Progress
from gametree.questions.marks import joined
from gametree.questions.question import Question

SCALE = 1.25  # a pool holds hundreds of pictures, so each is kept small

NotebookCell = dict[str, Any]


def inert(text: str) -> str:
    """No character is left that Markdown, TeX or Moodle's gaps could act on."""
    lines = map(printable, text.expandtabs(4).splitlines())
    return "<br>".join(re.sub(r"[^\w ,.]|_", _entity, line) for line in lines)


def _entity(sign: re.Match[str]) -> str:
    return f"&#{ord(sign[0])};" if sign[0].isascii() else sign[0]


def wording(question: Question, advice: str = "") -> str:
    """Some systems take only one line for it, so it has no line ends."""
    small_print = joined(question.conventions(), question.legend, advice)
    return _paragraphs([question.task(), small_print], question.code)


def explanation(question: Question, answer: str = "") -> str:
    """`answer` replaces the question's own, whose label may not be shown."""
    solution, said = question.solution, answer_line(question, answer)
    return _paragraphs([said, *solution.lines], solution.source)


def _paragraphs(texts: list[str], code: str) -> str:
    html = "".join(f"<p>{inert(text)}</p>" for text in texts if text)
    return html + (f"<pre>{inert(code)}</pre>" if code else "")


def worked_scene(question: Question) -> Scene | None:
    return question.solution.scene() if question.solution.looks else None


class Pictures:
    """Each is drawn once, though several questions show it."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def name_of(self, scene: Scene) -> str:
        from gametree.drawing.native import to_small_png

        name = f"{sha256(to_svg(scene, LIGHT).encode()).hexdigest()[:16]}.png"
        if name not in self.files:
            self.files[name] = to_small_png(scene, LIGHT, SCALE)
        return name


def img(scene: Scene, source: str) -> str:
    size = f'width="{scene.width:.0f}" style="max-width: 100%; height: auto"'
    return f'<p><img src="{source}" alt="{inert(printable(scene.alt))}" {size}></p>'


def in_turn(pool: Pool, number: int) -> Iterator[tuple[str, Question]]:
    """Each of a pool's questions with its name."""
    with Progress() as progress:
        for variant, question in pool.items():
            progress.say(f"Exporting question {number}, variant {variant}")
            yield f"Question {number}, variant {variant}", question


def without_maths(html: str, tag: str = "div") -> str:
    """In a notebook, MathJax looks for dollars once the entities have been undone."""
    return f'<{tag} class="tex2jax_ignore mathjax_ignore">{html}</{tag}>'


def new_cell(
    kind: str, name: str, source: str, metadata: Mapping[str, object]
) -> NotebookCell:
    cell: NotebookCell = {
        "cell_type": kind,
        "id": name,
        "metadata": metadata,
        "source": source,
    }
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def notebook_of(cells: list[NotebookCell]) -> bytes:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": cells,
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1).encode()
