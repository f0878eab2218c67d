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

from gametree.drawing.nodes import SMALL
from gametree.drawing.palette import GREY, LIGHT, Palette
from gametree.drawing.scene import Scene, printable
from gametree.drawing.svg import to_svg
from gametree.exams.contents import Contents, full_answer, lettered
from gametree.model.errors import GameTreeError
from gametree.model.tree import Tree
from gametree.model.words import counted, numeral
from gametree.questions.marks import joined
from gametree.questions.question import Question

PAGES = {"A4": ("a4", 595, 842), "Letter": ("us-letter", 612, 792)}  # in points
MARGINS = 102  # both together, as in paper.typ
BESIDE = 200  # the height that a figure leaves for its question
# Sizes of a figure's smallest text, in points: as it is printed if there is room,
# below which its page is turned, and below which it is refused.
ROOMY, CLEAR, LEGIBLE = 8.5, 7, 5.5
LONG_ENTRIES = ("leaves", "order", "path", "profile", "things", "list", "text")

Data = dict[str, Any]


def variant(exam: Contents, index: int) -> bytes:
    return _compile("paper", exam, variant_data(exam, index))


def first_page(exam: Contents) -> bytes:
    return _compile("paper", exam, variant_data(exam, 0), format="png", ppi=110)


def exam_data(exam: Contents) -> Data:
    """What is the same for every variant, and for the key."""
    return {
        "title": printable(exam.title),
        "fingerprint": exam.fingerprint,
        "page": PAGES[exam.page][0],
        "instructions": _in_lines(exam.instructions),
        "credit": exam.credit_rules,
        "marks": list(map(numeral, exam.marks)),
        "total": numeral(sum(exam.marks)),
    }


def variant_data(exam: Contents, index: int) -> Data:
    row = exam.variants[index]
    drawn = [_figure(question.scene(), GREY, exam.page, ROOMY) for question in row]
    for number, (question, figure) in enumerate(zip(row, drawn, strict=True), 1):
        if figure and figure["points"] < LEGIBLE:
            raise _too_big(number, question, figure["points"], exam.page)
    figures = [each for at, each in enumerate(drawn) if each and each not in drawn[:at]]
    uses = [figures.index(each) + 1 if each else None for each in drawn]
    legend = next((question.legend for question in row if question.legend), "")
    questions = []
    for at, q in enumerate(row):
        own_legend = "" if q.legend == legend else q.legend
        questions.append(
            {
                "task": _in_lines(q.task()),
                "conventions": printable(joined(q.conventions(), own_legend)),
                "code": _in_lines(q.code),
                "options": _options(q),
                "table": _table(q, filled=False),
                "lines": q.lines,
                "long": q.entry in LONG_ENTRIES,
                "figure": uses[at],
            }
        )
    advice = [legend, _aims(next((q for q in row if q.legend), None))]
    if any(question.entry in ("leaves", "order", "path") for question in row):
        advice.append("Write nodes by name, with commas between them, or write “none”.")
    return {
        "number": index + 1,
        "advice": printable(joined(*advice)),
        "figures": figures,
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
            "figure": _figure(question.solution.scene(), LIGHT, exam.page, CLEAR),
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


def _figure(
    scene: Scene | None, palette: Palette, page: str, most: float
) -> Data | None:
    """With its size in print. Only the pages that need to be are turned."""
    if scene is None:
        return None
    short, long = (side - MARGINS for side in PAGES[page][1:])
    upright, sideways = (
        min(SMALL * across / scene.width, SMALL * (down - BESIDE) / scene.height, most)
        for across, down in [(short, long), (long, short)]
    )
    turned = upright < min(CLEAR, sideways)
    points = sideways if turned else upright
    return {
        "svg": to_svg(scene, palette),
        "alt": printable(scene.alt),
        "width": round(scene.width * points / SMALL, 2),
        "points": points,
        "turned": turned,
    }


def _too_big(
    number: int, question: Question, points: float, page: str
) -> GameTreeError:
    size = "picture"
    if isinstance(tree := question.picture, Tree):
        leaves = counted(len(tree.leaves), "leaf", "leaves")
        size = f"tree, of {leaves} and {counted(tree.height + 1, 'level')},"
    return GameTreeError(
        f"Question {number}'s {size} is too big to print: on {page} its labels would "
        f"be {points:.1f} points high, and they need {LEGIBLE}. Use a smaller tree, or "
        "shorter names and numbers."
    )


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
