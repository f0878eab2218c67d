"""Answers that are a number, some payoffs, or a range of numbers."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import NamedTuple

from gametree.model.errors import GameTreeError
from gametree.model.game import Value
from gametree.model.words import reckoned
from gametree.notation.atoms import MINUS, not_a_number, number_in, read_number, shown
from gametree.notation.names import NOTHING
from gametree.questions.answers.answer_type import (
    WEIGHTY,
    AnswerType,
    amid_words,
    as_text,
)
from gametree.search.averaging import as_fraction

HAIR = 1e-12  # for the error in a float
SIGNS = {
    "≤": "<=|=<|⩽|≦|at most|less than or equal to|no more than|up to",
    "≥": ">=|=>|⩾|≧|at least|greater than or equal to|no less than",
    "<": "less than|smaller than|below|under",
    ">": "greater than|more than|larger than|above|over",
    "=": "==|exactly",
}
SIGNS_AFTER = {
    "≤": r"(?:or|and) (?:less|fewer|lower|smaller|below|under)|\(?upper bound\)?",
    "≥": r"(?:or|and) (?:more|greater|higher|larger|bigger|above|over|up)"
    r"|\(?lower bound\)?",
}


@lru_cache(maxsize=1024, typed=True)  # each slip spells much the same numbers
def spelt(value: Value) -> str:
    """One spelling for each number, whatever its type."""
    is_exact = isinstance(value, int | Fraction | tuple)
    return reckoned(value if is_exact else float(value))


@dataclass(frozen=True)
class Number(AnswerType):
    """A decimal stands for the first of the `near` numbers that rounds to it.

    >>> Number().read("value = −1,125"), Number(whole=False).read("2,5")
    (-1125, 2.5)
    >>> Number(lambda: [1 / 3]).read("about 33%") == 1 / 3
    True
    """

    near: Callable[[], Iterable[Value]] = tuple  # not called for a whole number
    whole: bool = True  # so that a comma marks thousands, and not decimals
    spell: Callable[[Value], str] = spelt
    tolerance: float = 0  # how far from the key it may be
    slack: float = 0  # how close to a near number it must be, however it was rounded
    example: str = "a number"
    entry = "number"

    def read(self, typed: object) -> Value:
        text, value = amid_words(self._figures, typed)
        if isinstance(value, int):
            return value
        near = list(self.near())
        meant = [n for n in near if self.slack and abs(n - value) <= self.slack + HAIR]
        meant += [n for n in near if spelt(n) == spelt(value)]
        meant += [n for n in near if float(n) == float(value)]
        decimal = re.fullmatch(rf"[{MINUS}+]?(\d*)[.,]?(\d*) ?(%?)", text)
        if meant or not decimal:
            return meant[0] if meant else value
        whole, places, percent = decimal.groups()
        half = 0.5 * 10 ** -(len(places) + 2 * len(percent))
        rounded = [n for n in near if abs(n - value) <= half + HAIR]
        if rounded and (self.slack or len((whole + places).lstrip("0")) < 2):
            raise GameTreeError(f"{text} is too rough. Give more decimal places.")
        return rounded[0] if rounded else value

    def _figures(self, typed: object) -> tuple[str, float]:
        text = _bare(as_text(typed))
        figures = text.removesuffix("%").rstrip()
        if not self.whole and isinstance(typed, str):
            value = read_number(figures)
        else:
            if re.fullmatch(rf"[{MINUS}+]?[1-9]\d{{0,2}}([, _]\d{{3}})+", text):
                text = figures = re.sub("[, _]", "", text)
            if (value := number_in(figures)) is None:
                raise GameTreeError(not_a_number(text))
        return text, value if figures == text else float(as_fraction(value) / 100)

    def write(self, answer: Value) -> str:
        return self.spell(answer)

    def score(self, given: Value, key: Value) -> float:
        if self.tolerance and abs(key) < inf:
            gap = abs(as_fraction(given) - as_fraction(key))
            return float(gap <= as_fraction(self.tolerance))
        return float(given == key) or super().score(given, key)

    def is_same(self, one: Value, other: Value) -> bool:
        return self.score(one, other) == 1


def _bare(text: str) -> str:
    text = re.sub(r"^(?:[=≈~]|(?i:about|roughly|approx\w*\.?) ) ?", "", text)
    text = re.sub(r"(?i)^(?:minus|negative) ", "-", text.strip("'\"`$ ").rstrip(".…"))
    text = re.sub(r"^\(([^()]*)\)$", r"\1", text)
    text = re.sub("(?i) ?per ?cent$", "%", _in_one_piece(text))
    unit = re.search(r"(?<=\d)(?: [^\W\d]{2,})+$", text)  # 8 strategies
    return text[: unit.start()] if unit and not re.search(WEIGHTY, unit[0]) else text


def _in_one_piece(text: str) -> str:
    """With no space inside a fraction: 7 / 3 and 2 1/3 are both 7/3."""
    text = re.sub(" ?/ ?", "/", text)
    return re.sub(r"(?<![\d.,/])(\d{1,9}) ([1-9]\d?)/(\d{1,9})\b", _improper, text)


def _improper(mixed: re.Match[str]) -> str:
    whole, above, below = map(int, mixed.groups())
    return f"{whole * below + above}/{below}" if above < below else mixed[0]


class Payoffs(AnswerType):
    entry = "number"

    def __init__(self, each: list[Number]) -> None:
        self.each = each
        self.example = f"({', '.join(str(i + 1) for i in range(len(each)))})"

    def read(self, typed: object) -> Value:
        parts = zip(self.each, amid_words(self._parts, typed), strict=True)
        return tuple(number.read(part) for number, part in parts)

    def _parts(self, typed: object) -> list[str]:
        text = as_text(typed)
        parts = re.split(" ?[,;] ?| ", text.rstrip(".").strip("()[]<>⟨⟩ "))
        if len(parts) != len(self.each):
            raise GameTreeError(
                f"{shown(text)} is not {len(self.each)} payoffs. Write them like "
                f"{self.example}."
            )
        return parts

    def write(self, answer: Value) -> str:
        return f"({', '.join(map(Number.write, self.each, answer))})"


class Interval(NamedTuple):
    """The real numbers between two ends. An infinite end is never closed."""

    low: float = -inf
    high: float = inf
    low_closed: bool = False
    high_closed: bool = False

    @classmethod
    def between(cls, low: float, high: float) -> "Interval":
        return cls(low, high, abs(low) < inf, abs(high) < inf)

    def holds(self, x: float) -> bool:
        on_end = (x == self.low and self.low_closed) or (
            x == self.high and self.high_closed
        )
        return bool(on_end or self.low < x < self.high)


class Inequality(AnswerType):
    """
    >>> x, forms = Inequality(Number()), ["5 ≥ X", "(-inf; 5]", "5 or less"]
    >>> {x.write(x.read(form)) for form in forms}
    {'x <= 5'}
    """

    entry, example = "inequality", "x <= 5"

    def __init__(self, end: Number) -> None:
        self.end = end

    def read(self, typed: object) -> Interval:
        return amid_words(self._interval, typed)

    def _interval(self, typed: object) -> Interval:
        text = _in_one_piece(as_text(typed)).casefold().rstrip(".").strip("$ ")
        lead = r"^(?:(?:it is |is )?(?:cut|pruned) )?(?:for|when|iff?) "
        text = re.sub(rf"{lead}|\b(?:is|must be) ", "", text)
        if re.fullmatch(r"(?:all|any|every|always)(?: x| values?)?", text):
            return Interval()
        if text in NOTHING | {"never", "no x"}:
            return Interval(0, 0)
        text = _in_signs(re.sub(r"^(?:all|any|every) ", "", text))
        match = re.fullmatch(
            r"(?:([^<≤>≥=x]+)([<≤>≥=]))?x(?:([<≤>≥=])([^<≤>≥=x]+))?", text
        )
        if not match or text == "x":
            raise GameTreeError(
                f"{shown(as_text(typed))} is not an inequality. Write one like "
                "<= 5 or > −2."
            )
        turned = (match[2] or "").translate(str.maketrans("<≤>≥", ">≥<≤"))
        result = Interval()
        for sign, bound in [(turned, match[1]), (match[3], match[4])]:
            if sign:
                value = self.end.read(bound)
                closed = sign in "≤≥=" and abs(value) != inf
                if sign in "<≤=" and value <= result.high:
                    result = result._replace(high=value, high_closed=closed)
                if sign in ">≥=" and value >= result.low:
                    result = result._replace(low=value, low_closed=closed)
        return result if result.low <= result.high else Interval(0, 0)

    def write(self, answer: Interval) -> str:
        low, high = map(self.end.write, answer[:2])
        if answer.high == inf:
            return f"x {'>=' if answer.low_closed else '>'} {low}"
        below = f"x {'<=' if answer.high_closed else '<'} {high}"
        if answer.low == -inf:
            return below
        return f"{low} {'<=' if answer.low_closed else '<'} {below}"

    def in_print(self, written: str) -> str:
        return written.replace("<=", "≤").replace(">=", "≥")


def _in_signs(text: str) -> str:
    """Words and brackets become signs round an x, with no spaces."""
    for sign, words in SIGNS_AFTER.items():
        text = re.sub(rf"^(?:x ?=? ?)?(\S+?),? (?:{words})$", rf"{sign}\1", text)
    for sign, words in SIGNS.items():
        text = re.sub(words, sign, text)
    brackets = r"(?:x ?(?:in|∈) ?)?([][(])([^,;]+)[,;]([^,;]+)([][)])"
    if ends := re.fullmatch(brackets, text):
        left, right = "<≤"[ends[1] == "["], "<≤"[ends[4] == "]"]
        text = f"{ends[2]}{left}x{right}{ends[3]}"
    return re.sub(r"^(?=[<≤>≥=])", "x", text.replace(" ", ""))


class Bound(Inequality):
    """What is known of a node: = 3, ≤ 2 or ≥ 7. A bare number is exact."""

    def read(self, typed: object) -> Interval:
        text = re.sub(r"(?i)^(?:v|value) ?(?=[<>≤≥=])|^exactly ", "", as_text(typed))
        if re.search(r"(?i)[<>≤≥⩽⩾\[(]|most|least|bound|\b(?:or|and)\b", text):
            return super().read(text)
        value = self.end.read(text)
        return Interval.between(value, value)

    def write(self, answer: Interval) -> str:
        low, high = map(self.end.write, answer[:2])
        if answer != Interval.between(answer.low, answer.high):
            return self.in_print(super().write(answer)).removeprefix("x ")
        if low == high:
            return f"= {low}"
        if answer.high == inf:
            return f"≥ {low}"
        return f"≤ {high}" if answer.low == -inf else f"[{low}, {high}]"
