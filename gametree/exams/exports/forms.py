"""The forms of answer that course systems have, and which of them marks fairly."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Literal

from gametree.exams.contents import Counterparts
from gametree.exams.own_question import OwnQuestion
from gametree.model.errors import GameTreeError
from gametree.model.game import CHANCE
from gametree.notation.atoms import number_in
from gametree.questions.answers.numbers import Number, spelt
from gametree.questions.answers.sets import NameSet
from gametree.questions.dealing.multiple_choice import OFFERED_ENTRIES, as_choice
from gametree.questions.dealing.variants import SUBSET_ENTRIES
from gametree.questions.question import Question
from gametree.questions.tree_question import TreeQuestion

AnswerForm = Literal["number", "one", "ticks", "table", "essay"]
Offer = list[tuple[str, bool]]  # each option's text, and whether it is right
Pool = dict[int, Question]  # by the first variant that has each
NOT_ENTERED, LEEWAY = "–", 0.005


@dataclass(frozen=True)
class Asking:
    """How one question is asked, in all its variants."""

    form: AnswerForm
    pool: Pool
    change: str = ""  # from the paper, in words for the teacher


def asking_for(
    column: Counterparts, objection: Callable[[AnswerForm, Question], str]
) -> Asking:
    """`objection` says why a system cannot mark a question in a form, if it cannot."""
    firsts = {id(q): at for at, q in reversed(list(enumerate(column)))}
    pool = {at + 1: column[at] for at in sorted(firsts.values())}
    forms = list(map(_form_of, pool.values()))
    why = next((why for _, why in forms if why), "")
    form = forms[0][0]
    why = why or next(filter(None, (objection(form, q) for q in pool.values())), "")
    if not why:
        return Asking(form, pool)
    asked = {n: q for n, q in pool.items() if isinstance(q, TreeQuestion)}
    if asked and column[0].entry in OFFERED_ENTRIES:
        try:
            choices: Pool = {n: as_choice(q) for n, q in asked.items()}
            return Asking("one", choices, f"became multiple choice: {why}")
        except GameTreeError:
            why += ", and it has no wrong option to offer"
    return Asking("essay", pool, f"is an essay, for you to mark: {why}")


def _form_of(question: Question) -> tuple[AnswerForm, str]:
    entry = question.entry
    if entry == "number":
        plain = finite_number(str(question.answer)) is not None
        return "number", "" if plain else "its answer is not a plain number"
    if entry in ("choice", "node", "path"):
        return "one", ""
    if entry in (*SUBSET_ENTRIES, "choices"):
        if entry == "leaves" and question.also_right():
            return "ticks", "more than one set of leaves is right"
        rights = {right for _, right in offer_of(question)}
        return "ticks", "" if True in rights else "its answer may be none at all"
    if entry == "fields":
        plain = is_typed(question) or set(_cells(question)) <= set(menu_for(question))
        return "table", "" if plain else "its entries can be written in many ways"
    reasons = {"text": "words need a reader", "code": "code has to be run"}
    return "essay", reasons.get(entry, "its answer can be written in many ways")


def finite_number(text: str) -> float | None:
    value = number_in(text)
    return None if value is None or abs(value) == inf else float(value)


def slack_for(question: Question, value: float) -> float:
    """How far out a number may be."""
    if _may_run_on(question):
        return LEEWAY * min(1, abs(value))
    return float(question.form.tolerance) if isinstance(question.form, Number) else 0


def _may_run_on(question: Question) -> bool:
    if isinstance(question, OwnQuestion):
        return isinstance(question.form, Number) and bool(question.form.near())
    assert isinstance(question, TreeQuestion)
    leaves = map(spelt, question.tree.leaves.values())
    return CHANCE in question.tree.movers or "/" in "".join(leaves)


def rounding_advice(question: Question) -> str:
    advice = (
        "Use decimals. If you round, keep three places and three figures, at least."
    )
    return advice if _may_run_on(question) else ""


def offer_of(question: Question) -> Offer:
    """A move or a line is marked by the question itself, so ties are right too."""
    form = question.form
    if isinstance(form, NameSet):
        key, texts = form.read(question.answer), dict(form.options)
        return [(form.in_print(texts.get(k, k)), k in key) for k in form.among]
    return [(text, question.mark(text).score == 1) for text in form.few()]


def right_options(question: Question, form: AnswerForm) -> str:
    """In words, since the system shows no labels. Empty for a form with no options."""
    if form not in ("one", "ticks") or not question.options:
        return ""
    return "; ".join(text for text, right in offer_of(question) if right)


def is_typed(question: Question) -> bool:
    """Whether its table holds the nodes' values alone, and so needs no menus."""
    numbers = all(finite_number(cell) is not None for cell in _cells(question))
    return numbers and tuple(question.fields[0][1]) == ("value",)


def menu_for(question: Question) -> list[str]:
    """All that a cell of its table could hold, whichever is right."""
    assert isinstance(question, TreeQuestion)
    values = {v for v in question.tree.leaves.values() if not isinstance(v, tuple)}
    values |= {-inf, inf, *question.rules.window}
    return [*map(spelt, sorted(values)), NOT_ENTERED]


def also_right_cells(question: Question) -> dict[tuple[str, str], str]:
    """By row and column, what is right in its table besides the key."""
    assert isinstance(question, TreeQuestion)
    return {
        (row, column): text for cells in question.others for row, column, text in cells
    }


def _cells(question: Question) -> list[str]:
    return [cell for row in question.table().values() for cell in row]
