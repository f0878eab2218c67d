"""The key as CSV."""

from gametree.exams.contents import Contents
from gametree.exams.sheets import Cell, write_csv
from gametree.model.tree import Tree
from gametree.model.words import numeral
from gametree.questions.question import Question
from gametree.questions.tree_question import TreeQuestion

TO_ASCII = str.maketrans({"−": "-", "∞": "inf"})


def key_csv(exam: Contents) -> bytes:
    head = ["variant", "question", "kind", "marks", "answer", "leaves", "title"]
    rows: list[list[Cell]] = [[*head, "also_right"]]
    for variant, row in enumerate(exam.variants, 1):
        for number, (q, marks) in enumerate(zip(row, exam.marks, strict=True), 1):
            numeric = q.entry in ("number", "inequality")
            answer = q.answer.translate(TO_ASCII) if numeric else q.answer
            rest = [answer, _leaves(q), exam.title, q.also_right()]
            rows.append([variant, number, q.kind, marks, *rest])
    return write_csv(rows)


def _leaves(question: Question) -> str:
    tree = question.picture
    if not isinstance(tree, Tree):
        return ""
    texts = {leaf: "" if v is None else numeral(v) for leaf, v in tree.leaves.items()}
    looks = question.looks if isinstance(question, TreeQuestion) else {}
    texts |= {n: look.text for n, look in looks.items() if look.text is not None}
    return " ".join(f"{n}={text.translate(TO_ASCII)}" for n, text in texts.items())
