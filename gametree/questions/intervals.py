"""An answer that is a range of numbers, such as x <= 5."""

import re
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from gametree.model.errors import GameTreeError
from gametree.model.words import numeral
from gametree.notation.atoms import shown
from gametree.notation.names import NOTHING
from gametree.questions.answers import amid_words, as_text, read_numeric_answer

PHRASES = {
    "≤": "<=|=<|⩽|≦|at most|less than or equal to|no more than|up to",
    "≥": ">=|=>|⩾|≧|at least|greater than or equal to|no less than",
    "<": "less than|smaller than|below|under",
    ">": "greater than|more than|larger than|above|over",
    "=": "==|exactly",
}
AFTERWORDS = {
    "≤": "less|fewer|lower|smaller|below|under",
    "≥": "more|greater|higher|larger|bigger|above|over|up",
}


class Interval(NamedTuple):
    """The real numbers between two ends. An infinite end is never closed."""

    low: float = -inf
    high: float = inf
    low_closed: bool = False
    high_closed: bool = False

    @classmethod
    def between(cls, low: float, high: float) -> "Interval":
        return cls(low, high, low > -inf, high < inf)

    def holds(self, x: float) -> bool:
        on_end = (x == self.low and self.low_closed) or (
            x == self.high and self.high_closed
        )
        return bool(on_end or self.low < x < self.high)

    def __str__(self) -> str:
        if self.low == -inf:
            return f"x {'<=' if self.high_closed else '<'} {numeral(self.high)}"
        return f"x {'>=' if self.low_closed else '>'} {numeral(self.low)}"


def read_interval(typed: object, near: Sequence[float] = ()) -> Interval:
    """An end may be rounded from one of the numbers in `near`.

    >>> forms = ["x<=5", "5 ≥ X", "(-inf; 5]", "at most 5", "5 or less"]
    >>> {str(read_interval(form)) for form in forms}
    {'x <= 5'}
    """
    return amid_words(lambda answer: _interval(answer, near), typed)


def _interval(typed: object, near: Sequence[float]) -> Interval:
    text = as_text(typed).casefold().strip("$. ")
    text = re.sub(
        r"^(?:(?:it is |is )?(?:cut|pruned) )?(?:for|when|iff?) |\b(?:is|must be) ",
        "",
        text,
    )
    if re.fullmatch(r"(?:all|any|every|always)(?: x| values?)?", text):
        return Interval()
    if text in NOTHING | {"never", "no x"}:
        return Interval(0, 0)
    text = re.sub(r"^(?:all|any|every) ", "", text)
    for sign, words in AFTERWORDS.items():
        text = re.sub(
            rf"^(?:x ?=? ?)?(\S+) (?:or|and) (?:{words})$", rf"{sign}\1", text
        )
    for sign, phrases in PHRASES.items():
        text = re.sub(phrases, sign, text)
    if ends := re.fullmatch(
        r"(?:x ?(?:in|∈) ?)?([][(])([^,;]+)[,;]([^,;]+)([][)])", text
    ):
        left, right = "<≤"[ends[1] == "["], "<≤"[ends[4] == "]"]
        text = f"{ends[2]}{left}x{right}{ends[3]}"
    text = re.sub(r"^(?=[<≤>≥=])", "x", text.replace(" ", ""))
    match = re.fullmatch(r"(?:([^<≤>≥=x]+)([<≤>≥=]))?x(?:([<≤>≥=])([^<≤>≥=x]+))?", text)
    if not match or text == "x":
        raise GameTreeError(
            f"{shown(as_text(typed))} is not an inequality. Write one like "
            "<= 5 or > −2."
        )
    turned = (match[2] or "").translate(str.maketrans("<≤>≥", ">≥<≤"))
    result = Interval()
    for relation, bound in [(turned, match[1]), (match[3], match[4])]:
        if relation:
            value = read_numeric_answer(bound, near=near)
            closed = relation in "≤≥=" and abs(value) != inf
            if relation in "<≤=" and value <= result.high:
                result = result._replace(high=value, high_closed=closed)
            if relation in ">≥=" and value >= result.low:
                result = result._replace(low=value, low_closed=closed)
    return result if result.low <= result.high else Interval(0, 0)
