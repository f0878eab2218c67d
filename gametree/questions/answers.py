"""Reading answers that are not sets of leaves. A refusal makes the mark "malformed"."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from gametree.model.errors import GameTreeError
from gametree.model.words import listed, numeral
from gametree.notation.atoms import MINUS, not_a_number, number_in, shown
from gametree.notation.commas import read_number
from gametree.notation.names import NOTHING, WRAPPING, NameReader

COLUMNS = ("value", "α", "β")
SKIPPED = "-"  # in the row of a node that the search never enters
LABEL = r"(?i)\b(?:v|value|α|alpha|β|beta|answer) ?[=:] ?"
PHRASES = {
    "≤": "<=|=<|⩽|≦|at most|less than or equal to",
    "≥": ">=|=>|⩾|≧|at least|greater than or equal to",
    "<": "less than|below",
    ">": "greater than|more than|above",
    "=": "==",
}
TableCell = tuple[str, str, str]  # a node, a column and a numeral


def as_text(typed: object) -> str:
    if isinstance(typed, Iterable) and not isinstance(typed, str | bytes):
        typed = ",".join(map(str, typed)) or "none"
    return " ".join(unicodedata.normalize("NFKC", str(typed)).split())


def spelt(value: float) -> str:
    """One spelling for each number, as exact as the pictures are."""
    return numeral(value if isinstance(value, int) else float(value))


def read_numeric_answer(typed: object, whole: bool = True) -> float:
    """Where a `whole` number is expected a comma marks thousands, and else decimals.

    >>> read_numeric_answer("value = −1,125"), read_numeric_answer("2,5", whole=False)
    (-1125, 2.5)
    """
    text = re.sub(LABEL, "", as_text(typed)).strip("'\"`$ ").removesuffix(".")
    if not whole and isinstance(typed, str):
        return read_number(text)
    if re.fullmatch(rf"[{MINUS}+]?[1-9]\d{{0,2}}([, _]\d{{3}})+", text):
        text = re.sub("[, _]", "", text)
    value: float | None = number_in(text)
    if value is None:
        raise GameTreeError(not_a_number(text))
    return value


def read_options(typed: object, options: Sequence[tuple[str, str]]) -> frozenset[str]:
    """The labels meant by `1,3`, `(1) and (3)`, `13`, or one option written out."""
    text = as_text(typed).casefold().strip(WRAPPING)
    labels = [label for label, _ in options]
    for label, option in options:
        if text not in labels and _squeezed(option) == _squeezed(text):
            return frozenset([label])
    with suppress(GameTreeError):
        reader = NameReader(labels, may_run_together=True)
        chosen = reader.read(re.sub(r"\boptions?\b|[.()]", " ", text))
        if chosen or text in NOTHING:
            return frozenset(chosen)
    raise GameTreeError(
        f"{shown(text)} is not among the options. Give a label, from {listed(labels)}."
    )


def _squeezed(text: str) -> str:
    return text.casefold().replace("−", "-").replace(" ", "")


def read_cells(typed: object, nodes: Sequence[str]) -> frozenset[TableCell]:
    """A table, from `Root: 5, 5, inf; N1: -` or from a dictionary of its rows."""
    rows = typed.items() if isinstance(typed, Mapping) else _rows(str(typed), nodes)
    names = {node.casefold(): node for node in nodes} | {node: node for node in nodes}
    cells: dict[str, list[TableCell]] = {}
    for name, row in rows:
        node = names.get(str(name)) or names.get(str(name).casefold())
        if node is None or node in cells:
            raise GameTreeError(
                f"Give one row for each of {listed(nodes, most=16)}; "
                f"{shown(str(name))} {'comes twice' if node else 'is not one of them'}."
            )
        cells[node] = _row(node, row)
    return frozenset(cell for row in cells.values() for cell in row)


def _rows(text: str, nodes: Sequence[str]) -> Iterable[tuple[str, str]]:
    name = "|".join(map(re.escape, sorted(nodes, key=len, reverse=True)))
    before, *rest = re.split(rf"(?i)(?<![^\s;,])({name})(?: ?[:=]|(?=\s))", text)
    if before.strip():
        raise GameTreeError(
            f"{shown(before.strip())} does not start with a node. Write a row for "
            f"each, like {nodes[0]}: 5, 5, inf."
        )
    rows = (re.sub(r";\s*$", "", row) for row in rest[1::2])
    return zip(rest[::2], rows, strict=True)


def _row(node: str, row: object) -> list[TableCell]:
    if isinstance(row, list | tuple):
        words = ["" if cell is None else as_text(cell) for cell in row]
    else:
        text = "" if row is None else re.sub(r"[][()]", "", as_text(row)).strip()
        words = re.split(", ?| ,? ?", re.sub(LABEL, "", text))
    if not any(words):
        return []
    if all(w.casefold() in NOTHING | {"", "pruned", "skipped"} for w in words):
        return [(node, "value", SKIPPED)]
    if len(words) < len(COLUMNS) or any(words[len(COLUMNS) :]):
        raise GameTreeError(
            f"The row for {node} needs three numbers (value, α, β), or a dash if the "
            "node is never entered."
        )
    try:
        given = zip(COLUMNS, words, strict=False)
        return [
            (node, col, spelt(read_numeric_answer(word))) for col, word in given if word
        ]
    except GameTreeError as error:
        raise GameTreeError(f"At {node}: {error}") from None


class Interval(NamedTuple):
    """The real numbers between two ends. An infinite end is never closed."""

    low: float = -inf
    high: float = inf
    low_closed: bool = False
    high_closed: bool = False

    def holds(self, x: float) -> bool:
        on_end = (x == self.low and self.low_closed) or (
            x == self.high and self.high_closed
        )
        return bool(on_end or self.low < x < self.high)

    def __str__(self) -> str:
        if self.low == -inf:
            return f"x {'<=' if self.high_closed else '<'} {numeral(self.high)}"
        return f"x {'>=' if self.low_closed else '>'} {numeral(self.low)}"


def read_interval(typed: object) -> Interval:
    """
    >>> {str(read_interval(x)) for x in ["x<=5", "5 ≥ X", "(-inf, 5]", "at most 5"]}
    {'x <= 5'}
    """
    text = as_text(typed).casefold().strip("$. ")
    text = re.sub(r"^(?:for|when|if) |\bis ", "", text)
    if re.fullmatch(r"(?:all|any|every|always)(?: x| values?)?", text):
        return Interval()
    if text in NOTHING | {"never", "no x"}:
        return Interval(0, 0)
    for sign, phrases in PHRASES.items():
        text = re.sub(phrases, sign, text)
    if ends := re.fullmatch(r"(?:x ?(?:in|∈) ?)?([(\[])([^,]+),([^,]+)([)\]])", text):
        left, right = "<≤"[ends[1] == "["], "<≤"[ends[4] == "]"]
        text = f"{ends[2]}{left}x{right}{ends[3]}"
    text = re.sub(r"^(?=[<≤>≥=])", "x", text.replace(" ", ""))
    match = re.fullmatch(r"(?:([^<≤>≥=x]+)([<≤>≥=]))?x(?:([<≤>≥=])([^<≤>≥=x]+))?", text)
    if not match or text == "x":
        raise GameTreeError(
            f"{shown(as_text(typed))} is not an inequality in x. Write one like "
            "x <= 5 or x > −2."
        )
    turned = (match[2] or "").translate(str.maketrans("<≤>≥", ">≥<≤"))
    result = Interval()
    for relation, bound in [(turned, match[1]), (match[3], match[4])]:
        if relation:
            value = read_numeric_answer(bound)
            closed = relation in "≤≥=" and abs(value) != inf
            if relation in "<≤=" and value <= result.high:
                result = result._replace(high=value, high_closed=closed)
            if relation in ">≥=" and value >= result.low:
                result = result._replace(low=value, low_closed=closed)
    return result if result.low <= result.high else Interval(0, 0)
