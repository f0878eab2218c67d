"""An exam as PDF. All text reaches the Typst files as data, never as markup."""

import io
import json
import sys
from collections.abc import Iterable
from copy import copy
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gametree.drawing.palette import GREY, LIGHT, Palette
from gametree.drawing.scene import Scene, printable
from gametree.drawing.svg import to_svg
from gametree.exams.contents import Contents, full_answer, lettered
from gametree.model.tree import Tree
from gametree.model.words import numeral
from gametree.questions.marks import joined
from gametree.questions.question import Question

LANDSCAPE = 1_150  # a wider tree turns the page on its side

Data = dict[str, Any]


def variant(exam: Contents, index: int) -> bytes:
    return _compile("paper", exam, variant_data(exam, index))


def first_page(exam: Contents) -> bytes:
    return _compile("paper", exam, variant_data(exam, 0), format="png", ppi=110)


def exam_data(exam: Contents) -> Data:
    """What is the same for every variant, and for the key."""
    scenes = filter(None, (question.scene() for question in exam.variants[0]))
    return {
        "title": printable(exam.title),
        "fingerprint": exam.fingerprint,
        "page": {"A4": "a4", "Letter": "us-letter"}[exam.page],
        "landscape": any(scene.width > LANDSCAPE for scene in scenes),
        "instructions": _in_lines(exam.instructions),
        "credit": exam.credit_rules,
        "marks": list(map(numeral, exam.marks)),
        "total": numeral(sum(exam.marks)),
    }


def variant_data(exam: Contents, index: int) -> Data:
    row = exam.variants[index]
    drawn = [_figure(question.scene(), GREY) for question in row]
    figures = [each for at, each in enumerate(drawn) if each and each not in drawn[:at]]
    uses = [figures.index(each) + 1 if each else None for each in drawn]
    is_shared = uses.count(1) > 1 or (row[0].shares_tree and len(figures) == 1)
    at_head = uses[0] if is_shared else None
    legend = next((question.legend for question in row if question.legend), "")
    questions = []
    for at, q in enumerate(row):
        is_new = uses[at] not in [at_head, *uses[:at]]
        own_legend = "" if q.legend == legend else q.legend
        questions.append(
            {
                "task": _in_lines(q.task()),
                "conventions": printable(joined(q.conventions(), own_legend)),
                "code": _in_lines(q.code),
                "options": _options(q),
                "table": _table(q, filled=False),
                "lines": q.lines,
                "long": q.entry in ("leaves", "order", "path", "text"),
                "figure": uses[at],
                # A table needs a copy of the tree on the same page.
                "draw": bool(uses[at] and (is_new or (q.fields and at))),
            }
        )
    advice = [legend, _aims(next((q for q in row if q.legend), None))]
    if any(question.entry in ("leaves", "order", "path") for question in row):
        advice.append("Write nodes by name, with commas between them, or write “none”.")
    return {
        "number": index + 1,
        "advice": printable(joined(*advice)),
        "figures": figures,
        "opening": at_head,
        "questions": questions,
    }


def _aims(question: Question | None) -> str:
    tree = question.picture if question and question.shares_tree else None
    if not isinstance(tree, Tree) or tree.numbered_players:
        return ""
    return "MAX wants a high value, and MIN a low one."


def key(exam: Contents) -> bytes:
    """An answer that is the same in every variant is given once."""
    questions, rows = [], [list[Data]() for _ in exam.variants]
    for number, column in enumerate(exam.columns, 1):
        answers = [{"number": number, **_answer(question)} for question in column]
        same = len(rows) > 1 and answers.count(answers[0]) == len(answers)
        questions.append({"kind": column[0].kind, "same": answers[0] if same else None})
        for row, answer in zip(rows, [] if same else answers, strict=False):
            row.append(answer)
    notes = list(map(printable, [exam.settings, *exam.notes]))
    data = {"notes": notes, "questions": questions, "variants": rows}
    return _compile("key", exam, data)


def _answer(question: Question) -> Data:
    answer, also = printable(full_answer(question)), printable(question.also_right())
    return {"answer": answer, "also": also}


def solutions(exam: Contents, index: int) -> bytes:
    questions = [
        {
            **_answer(question),
            "task": _in_lines(question.task()),
            "conventions": printable(question.conventions()),
            "options": _options(question),
            "table": _table(question, filled=True),
            "lines": list(map(printable, question.solution.lines)),
            "code": _in_lines(question.solution.source),
            "figure": _figure(question.solution.scene(), LIGHT),
        }
        # Copies, or every variant would keep its worked solutions in memory.
        for question in map(copy, exam.variants[index])
    ]
    return _compile("solutions", exam, {"number": index + 1, "questions": questions})


def _in_lines(text: str) -> str:
    return "\n".join(map(printable, text.strip("\n").expandtabs(4).splitlines()))


def _options(question: Question) -> list[list[str]]:
    return [[label, printable(text)] for label, text in lettered(question)]


def _table(question: Question, filled: bool) -> list[list[str]]:
    """The headings; then for each of the question's fields, its name and its cells."""
    columns = [
        [printable(name), *(printable(cell) if filled else "" for cell in cells)]
        for name, cells in question.table().items()
    ]
    if not columns:
        return []
    headings, *others = dict.fromkeys(tuple(names) for _, names in question.fields)
    return [["", *(["answer"] if others else headings)], *columns]


def _figure(scene: Scene | None, palette: Palette) -> Data | None:
    if scene is None:
        return None
    svg, alt = to_svg(scene, palette), printable(scene.alt)
    return {"svg": svg, "width": scene.width, "height": scene.height, "alt": alt}


def template(name: str) -> str:
    return Path(__file__).with_name(f"{name}.typ").read_text(encoding="utf-8")


def _compile(part: str, exam: Contents, data: Data, **options: Any) -> bytes:
    import typst

    call = f"#{part}(..json(bytes(sys.inputs.data)))"
    made = typst.compile(
        (template("paper") + template("key") + call).encode(),
        font_paths=typst_fonts(),
        sys_inputs={"data": json.dumps([exam_data(exam), data])},
        **options,
    )
    return bytes(made[0] if isinstance(made, list) else made)


@cache
def typst_fonts() -> Any:
    import typst

    return typst.Fonts(font_paths=font_folders())


def font_folders() -> list[str]:
    """DejaVu serves the figures where the system has no sans-serif."""
    if sys.platform == "emscripten":
        import dejavu  # `gametree site` packs it

        return list(dejavu.__path__)
    spec = find_spec("matplotlib")
    homes = (spec and spec.submodule_search_locations) or []
    return [str(Path(home, "mpl-data/fonts/ttf")) for home in homes]


def bound(parts: Iterable[bytes], two_sided: bool = False) -> bytes:
    """One PDF. Typesetting it all at once would take gigabytes."""
    from pypdf import PdfReader, PdfWriter

    book, out = PdfWriter(), io.BytesIO()
    for part in parts:
        with PdfReader(io.BytesIO(part)) as reader:
            book.append(reader)
        if two_sided and len(book.pages) % 2:  # so each part starts a new sheet
            book.add_blank_page()
    book.write(out)
    return out.getvalue()
