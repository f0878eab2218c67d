"""An answer that is typed at the nodes, and is a table on paper."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from gametree.model.errors import GameTreeError, about
from gametree.model.words import numeral
from gametree.notation.atoms import number_in
from gametree.questions.answers.answer_type import (
    AnswerType,
    Fields,
    as_text,
    credit,
    credit_clause,
)
from gametree.questions.answers.cells import SKIPPED, Cell, read_cells, split_row
from gametree.replay.steps import Look, Looks

Cells = frozenset[Cell]
Rows = Mapping[str, Sequence[Any]]  # the entries of each; one left out takes a dash


@dataclass(frozen=True)
class Table(AnswerType):
    """Each cell is held as its own type of answer writes it."""

    columns: Mapping[str, Sequence[str]]  # of each row
    cell_type: Callable[[str], AnswerType]  # in a row
    example: str = ""
    typing: str = ""
    widest: str = "−9999"  # a value as wide as any that is likely to be typed
    unasked: Mapping[str, Any] = field(default_factory=dict)  # may be listed, if right
    entry = "fields"
    credit_rule = (
        "A table earns the share of its entries that you get right, less the share of "
        "the nodes needing numbers at which you put a dash."
    )

    @cached_property
    def fields(self) -> Fields:  # type: ignore[override]
        return tuple(self.columns.items())

    @cached_property
    def _types(self) -> dict[str, AnswerType]:
        return {row: self.cell_type(row) for row in [*self.columns, *self.unasked]}

    def read(self, typed: object) -> Cells | None:
        unasked, cells = [(row, ["value"]) for row in self.unasked], set()
        for row, column, text in read_cells(typed, self.fields, self.example, unasked):
            form = self._types[row]
            with about(f"At {row}"):
                text = text if text == SKIPPED else form.write(form.read(text))
            if row not in self.unasked:
                cells.add((row, column, text))
            elif text != (known := form.write(self.unasked[row])):
                raise GameTreeError(
                    f"{row} is not asked for, and has {known}, not {text}."
                )
        return frozenset(cells) or None

    def held(self, found: Rows) -> Cells:
        cells = set()
        for row, columns in self.fields:
            texts = (
                map(self._types[row].write, found[row]) if row in found else [SKIPPED]
            )
            cells |= {(row, *cell) for cell in zip(columns, texts, strict=False)}
        return frozenset(cells)

    def row(self, cells: Cells, name: str) -> dict[str, str]:
        """The text in each of its columns that has any."""
        found = {column: text for row, column, text in cells if row == name}
        return {
            column: found[column] for column in self.columns[name] if column in found
        }

    def write(self, answer: Cells) -> str:
        rows = []
        for name, columns in self.fields:
            row = self.row(answer, name)
            has_gaps = len(row) < len(columns) and SKIPPED not in row.values()
            texts = [f"{c}={text}" if has_gaps else text for c, text in row.items()]
            rows += [f"{name}: {', '.join(texts)}"] if texts else []
        return "; ".join(rows)

    def printed(self, answer: Cells) -> dict[str, list[str]]:
        rows = {name: [*self.row(answer, name).values()] for name in self.columns}
        return {
            name: ["–"] * len(self.columns[name]) if texts == [SKIPPED] else texts
            for name, texts in rows.items()
        }

    def nearest(self, given: Cells, rights: Iterable[Cells]) -> Cells:
        """A cell is right if it is in any of them."""
        key, *others = rights
        accepted = [cell for other in others for cell in other & given]
        return frozenset({cell[:2]: cell for cell in [*key, *accepted]}.values())

    def score(self, given: Cells, key: Cells) -> float:
        return credit(given, key, self.held({}) - key)

    def tally(self, given: Cells, key: Cells) -> str:
        said = f"You have {len(given & key)} of the {len(key)} entries right"
        dashes = self.held({}) - key
        if wrong := len(given & dashes):
            said += (
                f", and a dash in {wrong} of the {len(dashes)} rows that need numbers"
            )
        return f"{said}{credit_clause(given, key, dashes)}."

    def disputed(self, given: Cells, key: Cells) -> list[str]:
        wrong = {name for name, _, _ in given ^ key}
        return [name for name in self.columns if name in wrong]

    def guesses(self, given: Cells) -> float:
        return float(10 ** min(len(given), 6))

    def shown(self, given: Cells, key: Cells) -> Looks:
        wrong = self.disputed(given, key)
        return {n: Look(tone="wrong" if n in wrong else "chosen") for n, _, _ in given}

    def written_in(self, typed: object, looks: Looks) -> Looks:
        given = self.read(typed) if looks else None
        return self.filled(looks, given or frozenset(), looks.keys() & self.columns)

    def filled(self, looks: Looks, cells: Cells, names: Iterable[str]) -> Looks:
        """At these nodes, a value is written in the node and anything else above it."""
        filled = dict(looks)
        for name in names:
            row = self.row(cells, name)
            text = row.pop("value", None)
            filled[name] = replace(looks[name], text=text, note=", ".join(row.values()))
        return filled


class WinsAndVisits(NamedTuple):
    wins: float
    visits: int

    def __str__(self) -> str:
        return f"{numeral(self.wins)}/{self.visits}"


class Tally(AnswerType):
    """From `4/7`, `4 of 7`, `w=4, n=7` or a pair."""

    def read(self, typed: object) -> WinsAndVisits:
        if isinstance(typed, str):
            halves = re.sub(r" ?\b1/2(?= ?/)", ".5", as_text(typed))
            typed = re.sub(r" ?/ ?| (?:out )?of ", ",", halves)
        try:
            row = split_row("", typed, ["w", "n"])
        except GameTreeError:
            row = {}
        wins, visits = (number_in(row.get(column, "")) for column in "wn")
        if wins is None or not isinstance(visits, int):
            raise GameTreeError("Write wins and visits as w/n, like 4/7 or 2.5/6.")
        return WinsAndVisits(wins, visits)
