"""`table`: rows of results, for a notebook or a terminal."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import Any

from gametree.model.errors import GameTreeError
from gametree.model.words import numeral, reckoned


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]  # the header first

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)) for row in self.rows)
        return "\n".join(line.rstrip() for line in lines)

    def _repr_html_(self) -> str:
        def line(row: list[str], tag: str) -> str:
            # The classes stop a notebook from typesetting $...$ in a name.
            start = (
                f'<{tag} class="tex2jax_ignore mathjax_ignore" style="text-align:left">'
            )
            return (
                f"<tr>{''.join(f'{start}{escape(cell)}</{tag}>' for cell in row)}</tr>"
            )

        head, body = line(self.rows[0], "th"), (line(r, "td") for r in self.rows[1:])
        return f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"


def table(rows: Iterable[Mapping[Any, Any]]) -> Table:
    """A table with a row for each dict, and a column for each key."""
    rows = list(rows)
    if not all(isinstance(row, Mapping) for row in rows):
        raise GameTreeError("table takes a dict for each row: [{'n': 1}, {'n': 2}].")
    header = list(dict.fromkeys(key for row in rows for key in row))
    body = [[_cell(row.get(key)) for key in header] for row in rows]
    return Table([[_cell(key) for key in header], *body])


def _cell(item: object) -> str:
    if isinstance(item, bool):
        return "yes" if item else "no"
    if isinstance(item, int):
        return f"{item:,}".replace("-", "−")
    if isinstance(item, float):
        return numeral(item)
    if isinstance(item, Fraction):
        return reckoned(item)
    if isinstance(item, list | tuple):
        return ", ".join(map(_cell, item)) or "none"
    return "" if item is None else str(item)
