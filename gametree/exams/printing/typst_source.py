"""The papers as Typst source, for a teacher who wants to change their look."""

import json
import re

from gametree.exams.contents import Contents
from gametree.exams.printing.typeset import Data, exam_data, template, variant_data

SOURCE, FIGURES = "exam.typ", "figures.json"
OPENING = f"""\
// Every variant of the paper. Compile it with Typst, beside {FIGURES}.
// It holds no answers. Marking follows the exam as it was set, and not your edits.
// For bold type or mathematics, change "a string" to [*content* such as $alpha$].
"""
CLOSING = f"""
// To save memory, print some at a time, as with variants.slice(0, 30).
#let printed = variants

#let figures = json("{FIGURES}")
#set page(paper: exam.page)
#for variant in printed {{
  let asked = questions.zip(variant.questions).map(((same, own)) => same + own)
  pagebreak(weak: true, to: "odd")
  paper(exam, variant + (questions: asked, figures: figures.at(variant.number - 1)))
}}
"""


def editable(exam: Contents) -> tuple[str, str]:
    """The source and its figures. Wording that all variants share is written once."""
    variants = [variant_data(exam, index) for index in range(len(exam.variants))]
    figures = [variant.pop("figures") for variant in variants]
    columns = zip(*(variant["questions"] for variant in variants), strict=True)
    questions = list(map(_take_shared, columns))
    source = [
        OPENING,
        f"#let exam = {_literal(exam_data(exam), depth=1)}\n",
        "// What each question has in every variant.",
        f"#let questions = {_literal(questions, depth=2)}\n",
        template("paper"),
        "// What differs from one variant to another.",
        f"#let variants = {_literal(variants, depth=1)}",
        CLOSING,
    ]
    return "\n".join(source), json.dumps(figures)


def _take_shared(column: tuple[Data, ...]) -> Data:
    shared = {k: v for k, v in column[0].items() if all(q[k] == v for q in column)}
    for question in column:
        for name in shared:
            del question[name]
    return shared


def _literal(value: object, depth: int = 0, indent: str = "\n") -> str:
    """In Typst's notation, with a line for each item down to `depth`."""
    if isinstance(value, str):
        return '"' + re.sub(r'(["\\])', r"\\\1", value).replace("\n", r"\n") + '"'
    if not isinstance(value, dict | list):
        return "none" if value is None else json.dumps(value)
    if not value:
        return "(:)" if isinstance(value, dict) else "()"
    inner = indent + "  "
    if isinstance(value, dict):
        items = [f"{k}: {_literal(v, depth - 1, inner)}," for k, v in value.items()]
    else:
        items = [f"{_literal(item, depth - 1, inner)}," for item in value]
    if depth > 0:
        return f"({inner}{inner.join(items)}{indent})"
    return f"({' '.join(items)})"
