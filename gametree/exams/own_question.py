"""A question that the teacher wrote, or took from the course's coding exercises."""

import json
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from gametree.drawing.scene import Scene
from gametree.model.errors import GameTreeError, check_count
from gametree.model.files import COURSE
from gametree.model.tree import Tree
from gametree.model.words import listed, numeral
from gametree.notation.atoms import number_in
from gametree.questions.answers import as_text, read_numeric_answer, read_options
from gametree.questions.base import Options, Question
from gametree.questions.marking import (
    CREDIT_FOR_A_SET,
    Mark,
    Solution,
    credit,
    scene_of,
)
from gametree.questions.written import find
from gametree.replay.steps import Looks
from gametree.search.averaging import as_fraction

OWN_KEYS = ("prompt", "answer", "options", "tolerance", "solution", "code", "lines")
LABELS = ("abcdefgh", "12345678", "pqrstuvw")  # the first that no option resembles
MOST_LINES, LARGEST = 25, 1e300


class OwnQuestion(Question):
    """`given` holds the `OWN_KEYS` as they were written, and perhaps `exercise`."""

    title, example = "Your own question", ""

    def __init__(
        self, given: Mapping[str, Any], tree: Tree | None, shapes: str = "squares"
    ) -> None:
        self.given, self.picture, self.shapes = given, tree, shapes
        self.key, self.tolerance = given.get("answer"), given.get("tolerance", 0)
        self.keys: list[Any] = self.key if isinstance(self.key, list) else [self.key]
        self.code = given.get("code", "")
        self.entry = self.form()
        self.lines = given.get("lines", 6 if self.key is None else 1)
        self.credit_rule = CREDIT_FOR_A_SET if self.entry == "choices" else ""
        self.check()

    def form(self) -> str:
        if "exercise" in self.given:
            return "code"
        if "options" in self.given:
            return "choices" if isinstance(self.key, list) else "choice"
        return "text" if self.number is None else "number"

    @cached_property
    def number(self) -> float | None:
        """The answer, if that is one number, in quotes or not."""
        value = number_in(str(self.key).strip())
        return value if value is not None and abs(value) < LARGEST else None

    @property
    def may_be_rounded(self) -> bool:
        """Whether 0.333 will do for 1/3. A tolerance takes the place of that."""
        return "/" in str(self.key) and not self.tolerance

    def check(self) -> None:
        for name in ("prompt", "solution", "code"):
            if not isinstance(self.given.get(name, ""), str):
                raise GameTreeError(f"{name} must be text, in quotes.")
        if not self.stem:
            raise GameTreeError("prompt is empty.")
        check_count("lines", self.lines, 1)
        if self.lines > MOST_LINES:
            raise GameTreeError(f"lines may be at most {MOST_LINES}, to fit a page.")
        if self.key is not None:
            _check_texts("answer", self.keys)
        if "tolerance" in self.given and self.entry != "number":
            raise GameTreeError("tolerance is for an answer that is a number.")
        if not _is_finite(self.tolerance) or self.tolerance < 0:
            raise GameTreeError("tolerance must be a number, 0 or more.")
        if "options" in self.given:
            self.check_options()

    def check_options(self) -> None:
        given = self.given["options"]
        if not isinstance(given, list) or not 2 <= len(given) <= len(LABELS[0]):
            raise GameTreeError(f"options must list 2 to {len(LABELS[0])} options.")
        _check_texts("options", given)
        texts = list(map(_written, given))
        if len(set(texts)) < len(texts):
            raise GameTreeError("options has the same option twice.")
        if self.key is None or not set(map(_written, self.keys)) <= set(texts):
            among = listed(map(repr, texts), "or")
            raise GameTreeError(f"answer must be an option, written out: {among}.")

    @cached_property
    def stem(self) -> str:
        return str(self.given.get("prompt", "")).strip()

    def conventions(self) -> str:
        asks = {"choice": "Choose one option.", "choices": "Give every right option."}
        return asks.get(self.entry, "")

    @cached_property
    def options(self) -> Options:
        texts = list(map(_written, self.given.get("options", ())))
        taken = set(map(_folded, texts))
        labels = min(LABELS, key=lambda row: len(taken.intersection(row)))
        return tuple(zip(labels, texts, strict=False))

    @cached_property
    def right_labels(self) -> frozenset[str]:
        right = set(map(_written, self.keys))
        return frozenset(label for label, text in self.options if text in right)

    @cached_property
    def answer(self) -> str:
        if self.options:
            return ",".join(sorted(self.right_labels))
        return "" if self.key is None else _written(self.keys[0])

    def also_right(self) -> str:
        if self.tolerance:
            return f"anything within {numeral(self.tolerance)} of it"
        return "" if self.options else "; ".join(map(_written, self.keys[1:]))

    @cached_property
    def solution(self) -> Solution:
        text = self.given.get("solution", "").strip("\n")
        if self.entry == "code":
            return Solution((), {}, None, None, source=text)
        return Solution(
            tuple(text.splitlines()), {}, None, self.picture, "", self.shapes
        )

    def scene(self, looks: Looks | None = None) -> Scene | None:
        return scene_of(self.picture, looks, self.shapes)

    def mark(self, answer: object) -> Mark:
        if self.key is None:  # so a blank may be an answer that was not typed in
            return Mark("malformed", 0.0, "This question is marked by hand.")
        return super().mark(answer)

    def assess(self, answer: object) -> Mark:
        score = self.score(answer)
        if score == 1:
            return Mark("right", 1.0, "Right.")
        return Mark("partial" if score else "wrong", score, "")

    def score(self, answer: object) -> float:
        if self.options:
            given, right = self.chosen(answer), self.right_labels
            if self.entry == "choice" and len(given) != 1:
                raise GameTreeError("Choose exactly one option.")
            return credit(given, right, dict(self.options).keys() - right)
        if self.number is not None:
            return float(self.is_near(answer, self.number))
        if _folded(answer) not in [_folded(_written(key)) for key in self.keys]:
            raise GameTreeError("It is not worded as the key is, but it may be right.")
        return 1.0

    def chosen(self, answer: object) -> frozenset[str]:
        """By label, or written out. Here the order of the words may be the point."""
        whole = as_text(answer)
        for parts in ([whole], re.split(" ?[,;] ?| and ", whole)):
            if all(labels := list(map(self.label_of, parts))):
                return frozenset(labels)
        return read_options(answer, [(label, label) for label, _ in self.options])

    def label_of(self, written: str) -> str:
        for spelling in (as_text, _folded):
            fits = [
                k for k, text in self.options if spelling(text) == spelling(written)
            ]
            if len(fits) == 1:
                return fits[0]
        return ""

    def is_near(self, answer: object, key: Any) -> bool:
        if re.fullmatch(r"\d+ ?: ?\d+", as_text(answer)):
            raise GameTreeError("It could be a ratio. Write it as one number.")
        near = [key] if self.may_be_rounded else []
        given = read_numeric_answer(answer, isinstance(key, int), near)
        gap = abs(as_fraction(given) - as_fraction(key))
        return bool(gap <= as_fraction(self.tolerance))


def _is_finite(item: Any) -> bool:
    return type(item) in (int, float) and abs(item) < LARGEST


def _check_texts(name: str, items: list[Any]) -> None:
    fit = (_is_finite(i) or (isinstance(i, str) and i.strip()) for i in items)
    if not items or not all(fit):
        raise GameTreeError(f"{name} may hold only numbers, and text in quotes.")


def _written(item: Any) -> str:
    return item.strip() if isinstance(item, str) else numeral(item)


def _folded(text: object) -> str:
    return as_text(text).casefold().replace("−", "-").rstrip(".")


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
