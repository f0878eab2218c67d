"""A paper as PDF and CSV. All text reaches `paper.typ` as data, never as markup."""

import csv
import io
import json
import re
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gametree.drawing.palette import GREY, LIGHT, Palette
from gametree.drawing.scene import Scene, printable
from gametree.drawing.svg import to_svg
from gametree.model.progress import Progress
from gametree.model.words import numeral
from gametree.questions.tree_question import TreeQuestion, joined

LANDSCAPE = 1_150  # a wider tree turns the page on its side
TO_ASCII = str.maketrans({"−": "-", "∞": "inf"})


@dataclass(frozen=True, repr=False)
class Contents:
    """All that is printed."""

    title: str
    variants: tuple[tuple[TreeQuestion, ...], ...]
    marks: tuple[float, ...]  # for each question
    page: str
    settings: str  # how to make it again; printed in the key alone
    notes: tuple[str, ...]  # for the teacher


def variant(paper: Contents, index: int) -> bytes:
    return _compile(paper, _variant(paper, index))


def first_page(paper: Contents) -> bytes:
    return _compile(paper, _variant(paper, 0), format="png", ppi=110)


def _variant(paper: Contents, index: int) -> dict[str, Any]:
    row = paper.variants[index]
    shared = next((q for q in row if q.shares_tree), None)
    questions = []
    for q in row:
        own = shared is None or q.tree != shared.tree or bool(q.looks)
        questions.append(
            {
                "task": printable(q.task()),
                "conventions": printable(_conventions(q, (shared or row[0]).legend)),
                "options": _options(q),
                "table": _table(q, filled=False),
                "long": q.entry in ("leaves", "order", "path"),
                "own": own,
                # A table needs a copy of the tree on the same page.
                "figure": _figure(q.scene(), GREY) if own or q.fields else None,
            }
        )
    return {
        "variant": index + 1,
        "figure": shared and _figure(shared.scene(), GREY),
        "legend": printable(joined((shared or row[0]).legend, _aims(shared))),
        "questions": questions,
        "lists": any(question["long"] for question in questions),
    }


def _aims(question: TreeQuestion | None) -> str:
    if question is None or question.tree.numbered_players:
        return ""
    return "MAX wants a high value, and MIN a low one."


def _conventions(question: TreeQuestion, legend: str) -> str:
    """With its own legend, if the one at the head of the paper will not do."""
    own = "" if question.legend == legend else question.legend
    return joined(question.conventions(), own)


def key(paper: Contents, progress: Progress) -> bytes:
    variants = []
    for index, row in enumerate(paper.variants, 1):
        progress.say(f"Working variant {index} of {len(paper.variants)} for the key")
        variants.append([_worked(question) for question in row])
    progress.say("Typesetting the key")
    notes = list(map(printable, [paper.settings, *paper.notes]))
    titles = [question.kind for question in paper.variants[0]]
    return _compile(paper, {"key": variants, "notes": notes, "titles": titles})


def _worked(question: TreeQuestion) -> dict[str, Any]:
    answer, options = question.answer, dict(question.options)
    if options.get(answer, answer) != answer and question.entry == "choice":
        answer = f"({answer}) {options[answer]}"
    return {
        "task": printable(question.task()),
        "answer": _in_print(question, answer),
        "options": _options(question),
        "table": _table(question, filled=True),
        "lines": list(map(printable, question.solution.lines)),
        "figure": _figure(question.solution.scene(), LIGHT),
    }


def _options(question: TreeQuestion) -> list[list[str]]:
    return [[k, _in_print(question, text)] for k, text in question.options if k != text]


def _in_print(question: TreeQuestion, answer: str) -> str:
    return printable(question.in_print(answer))


def _table(question: TreeQuestion, filled: bool) -> list[list[str]]:
    """The headings; then for each of the question's fields, its name and its cells."""
    columns = [
        [printable(name), *(printable(cell) if filled else "" for cell in cells)]
        for name, cells in question.table().items()
    ]
    return [["", *question.fields[0][1]], *columns] if columns else []


def _figure(scene: Scene | None, palette: Palette) -> dict[str, object]:
    assert scene is not None  # a generated question always has its tree
    svg, alt = to_svg(scene, palette), printable(scene.alt)
    return {"svg": svg, "width": scene.width, "height": scene.height, "alt": alt}


def _compile(paper: Contents, data: dict[str, Any], **options: Any) -> bytes:
    import typst

    data |= {
        "title": printable(paper.title),
        "page": {"A4": "a4", "Letter": "us-letter"}[paper.page],
        "landscape": max(q.scene().width for q in paper.variants[0]) > LANDSCAPE,
        "marks": list(map(numeral, paper.marks)),
        "total": numeral(sum(paper.marks)),
    }
    made = typst.compile(
        Path(__file__).with_name("paper.typ").read_bytes(),
        font_paths=_fonts(),
        sys_inputs={"data": json.dumps(data)},
        **options,
    )
    return bytes(made[0] if isinstance(made, list) else made)


@cache
def _fonts() -> Any:
    """Matplotlib's DejaVu serves the figures where the system has no sans-serif."""
    import typst

    spec = find_spec("matplotlib")
    homes = (spec and spec.submodule_search_locations) or []
    return typst.Fonts(font_paths=[str(Path(h, "mpl-data/fonts/ttf")) for h in homes])


def key_csv(paper: Contents) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(
        ["variant", "question", "kind", "marks", "answer", "leaves", "title"]
    )
    for index, row in enumerate(paper.variants, 1):
        for place, (q, marks) in enumerate(zip(row, paper.marks, strict=True), 1):
            numeric = q.entry in ("number", "inequality")
            answer = q.answer.translate(TO_ASCII) if numeric else q.answer
            texts = {leaf: numeral(value) for leaf, value in q.tree.leaves.items()}
            texts |= {
                n: look.text for n, look in q.looks.items() if look.text is not None
            }
            leaves = " ".join(
                f"{n}={text.translate(TO_ASCII)}" for n, text in texts.items()
            )
            cells = [answer if numeric and _is_number(answer) else _as_text(answer)]
            cells += map(_as_text, [leaves, paper.title])
            writer.writerow([index, place, q.kind, numeral(marks), *cells])
    text = out.getvalue()
    # Without a byte-order mark, Excel misreads everything beyond ASCII.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"-?\d[\d.]*(e[-+]\d+)?", text))


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip()[:1] in tuple("=+-@＝＋－＠") else text
