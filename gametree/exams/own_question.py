"""A question that the teacher wrote, or took from the course's coding exercises."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from gametree.model.errors import GameTreeError, about, check_count
from gametree.model.files import COURSE
from gametree.model.tree import Tree
from gametree.model.words import listed, numeral
from gametree.notation.atoms import number_in
from gametree.questions.advice import Advice
from gametree.questions.answers.answer_type import AnswerType, AsGiven, as_text, folded
from gametree.questions.answers.numbers import Number
from gametree.questions.answers.open_sets import OpenSet, member
from gametree.questions.answers.sets import Choice, Choices, NameSet
from gametree.questions.marks import Mark, Solution
from gametree.questions.question import Question
from gametree.study.written import find

OWN_KEYS = (
    *("prompt", "answer", "answer_set", "options", "tolerance"),
    *("solution", "code", "lines"),
)
LABELS = ("abcdefgh", "12345678", "pqrstuvw")  # the first that no option resembles
CONVENTIONS = {
    "choice": "Choose one option.",
    "choices": "Give every right option.",
    "list": "Give a list, or write “none”. A wrong entry cancels a right one.",
}
MOST_LINES, LARGEST = 25, 1e300


class OwnQuestion(Question):
    """`given` holds the `OWN_KEYS` as they were written, and perhaps `exercise`."""

    title = "Your own question"

    def __init__(
        self, given: Mapping[str, Any], tree: Tree | None, shapes: str, advice: Advice
    ) -> None:
        self.given, self.picture, self.shapes, self.advice = given, tree, shapes, advice
        answer = given.get("answer_set", given.get("answer"))
        self.keys: list[Any] = answer if isinstance(answer, list) else [answer]
        self.stem = str(given.get("prompt", "")).strip()
        self.code = given.get("code", "")
        self.lines = given.get("lines", 6 if answer is None else 1)
        self.check()
        self.form, self.key = self.form_and_key(answer, tree)
        if "tolerance" in given and self.entry != "number":
            raise GameTreeError("tolerance is for an answer that is a number.")
        if isinstance(self.form, NameSet):
            self.answer = self.form.write(self.key)
        else:
            self.answer = "" if answer is None else _written(self.keys[0])

    def check(self) -> None:
        given = self.given
        for name in ("prompt", "solution", "code"):
            if not isinstance(given.get(name, ""), str):
                raise GameTreeError(f"{name} must be text, in quotes.")
        if not self.stem:
            raise GameTreeError("prompt is empty.")
        check_count("lines", self.lines, 1)
        if self.lines > MOST_LINES:
            raise GameTreeError(f"lines may be at most {MOST_LINES}, to fit a page.")
        if given.get("answer") is not None:
            _check_texts("answer", self.keys)
        if "answer_set" in given:
            if "answer" in given or not isinstance(given["answer_set"], list):
                raise GameTreeError(
                    "answer_set is a list, like [2, 7, 9], in place of answer."
                )
            _check_texts("answer_set", self.keys or ["none"])
        if "exercise" in given and self.advice.feedback:
            raise GameTreeError("Code has checks of its own. Leave out feedback.")
        if not _is_finite(tolerance := given.get("tolerance", 0)) or tolerance < 0:
            raise GameTreeError("tolerance must be a number, 0 or more.")

    def form_and_key(self, answer: Any, tree: Tree | None) -> tuple[AnswerType, Any]:
        tolerance = self.given.get("tolerance", 0)
        if "options" in self.given:
            options = _labelled(self.given["options"], answer)
            right = [k for k, text in options if text in map(_written, self.keys)]
            form = Choices(options) if isinstance(answer, list) else Choice(options)
            return form, form.held(right)
        if "answer_set" in self.given:
            return self.set_and_key(tree)
        key = number_in(str(answer).strip())
        if key is None or abs(key) >= LARGEST:
            return AsGiven(entry="code" if "exercise" in self.given else "text"), answer
        # 0.333 will do for 1/3, unless a tolerance says how near it must be.
        near = [key] if "/" in str(answer) and not tolerance else []
        return Number(lambda: near, isinstance(key, int), tolerance=tolerance), key

    def set_and_key(self, tree: Tree | None) -> tuple[AnswerType, Any]:
        """What the teacher has foreseen shows some other words to be wrong."""
        right = list(map(member, self.keys))
        form = OpenSet(right, tree)
        for wrong in self.advice.feedback:
            try:
                form.read(wrong)
            except GameTreeError:
                form = OpenSet([*form.among, *map(member, wrong.split(","))], tree)
        with about("answer_set cannot be typed as a list with commas"):
            form.read(", ".join(right))
        return form, form.held(right)

    def conventions(self) -> str:
        return CONVENTIONS.get(self.entry, "")

    def also_right(self) -> str:
        if tolerance := self.given.get("tolerance"):
            return f"anything within {numeral(tolerance)} of it"
        is_set = isinstance(self.form, NameSet)
        return "" if is_set else "; ".join(map(_written, self.keys[1:]))

    @cached_property
    def solution(self) -> Solution:
        text = self.given.get("solution", "").strip("\n")
        if self.entry == "code":
            return Solution((), {}, None, None, source=text)
        lines = tuple(text.splitlines())
        return Solution(lines, {}, None, self.picture, shapes=self.shapes)

    def mark(self, answer: object) -> Mark:
        # With no key, even a blank may be an answer that was not typed in.
        if self.key is None and not self.foreseen(self.read(answer)):
            return Mark("malformed", 0.0, "This question is marked by hand.")
        return super().mark(answer)

    def read(self, typed: object) -> Any:
        if self.entry == "number" and abs(self.key) > 1 and "%" in as_text(typed):
            raise GameTreeError("The question may be in per cent. Write it with no %.")
        return folded(typed) if self.entry == "text" else self.form.read(typed)

    def assess(self, given: Any) -> Mark:
        if self.entry != "text":
            is_right = self.form.score(given, self.key) == 1
            return self.form.mark(given, self.key, "Right." if is_right else "")
        if self.answer and given in [folded(_written(key)) for key in self.keys]:
            return Mark("right", 1.0, "Right.")
        if self.foreseen(given):
            return Mark("wrong", 0.0, "")
        raise GameTreeError("It is not worded as the key is, but it may be right.")


def _labelled(options: object, answer: object) -> list[tuple[str, str]]:
    if not isinstance(options, list) or not 2 <= len(options) <= len(LABELS[0]):
        raise GameTreeError(f"options must list 2 to {len(LABELS[0])} options.")
    _check_texts("options", options)
    texts = list(map(_written, options))
    keys = answer if isinstance(answer, list) else [answer]
    if len(set(texts)) < len(texts):
        raise GameTreeError("options has the same option twice.")
    if answer is None or not set(map(_written, keys)) <= set(texts):
        among = listed(map(repr, texts), "or")
        raise GameTreeError(f"answer must be an option, written out: {among}.")
    labels = min(LABELS, key=lambda row: len(set(map(folded, texts)) & set(row)))
    return list(zip(labels, texts, strict=False))


def _is_finite(item: Any) -> bool:
    return type(item) in (int, float) and abs(item) < LARGEST


def _check_texts(name: str, items: list[Any]) -> None:
    fit = (_is_finite(i) or (isinstance(i, str) and i.strip()) for i in items)
    if not items or not all(fit):
        raise GameTreeError(f"{name} may hold only numbers, and text in quotes.")


def _written(item: Any) -> str:
    return item.strip() if isinstance(item, str) else numeral(item)


def from_course(name: object) -> dict[str, Any]:
    """A coding exercise, with the code that its notebook starts the student on."""
    found = find(str(name))
    if found.entry != "code":
        raise GameTreeError(
            f"exercise must name a coding exercise, and {name} is not one. Use kind or "
            "prompt for other questions."
        )
    lesson = str(name).partition("/")[0]
    notebook = next((COURSE / "exercises").glob(f"??-{lesson}.ipynb"), None)
    if notebook is None:
        raise GameTreeError(f"The lesson of {name} is left out of this site.")
    cells = json.loads(notebook.read_bytes())["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    opener = next(cell for cell in code if f'gt.exercise("{name}")' in cell)
    check = f"{opener.partition(' = ')[0]}.check("
    starter, _, function = next(c for c in code if check in c).rpartition(check)
    return {
        "exercise": name,
        "prompt": found.stem,
        "solution": found.solution.source,
        "code": starter.strip(),
        "imports": code[0],
        "function": function.partition(")")[0],
        "lines": min(MOST_LINES, len(found.solution.source.splitlines()) + 2),
    }
