"""Parting the text of a table into its rows, and those into their cells."""

import re
from collections.abc import Iterable, Mapping, Sequence

from gametree.model.errors import GameTreeError
from gametree.model.words import listed
from gametree.notation.atoms import MINUS, shown
from gametree.notation.names import NOTHING
from gametree.questions.answers.answer_type import Fields, as_text

SKIPPED = "-"  # in the row of a node that the search never enters
SAYS_SKIPPED = NOTHING | {"pruned", "skipped", "cut", "cut off", "x", "n/a", "--"}
SAYS_SKIPPED |= {"not visited", "not entered", "never entered", "unvisited"}
COLUMN_WORDS = {"v": "value", "val": "value", "a": "α", "alpha": "α", "b": "β"}
COLUMN_WORDS |= {"beta": "β", "wins": "w", "visits": "n"}

Cell = tuple[str, str, str]  # a row, a column and what is written there


def read_cells(
    typed: object, fields: Fields, example: str, unasked: Fields
) -> list[Cell]:
    """From `Root: 5, 5, inf; N1: -`, the same with no names, or a dictionary of rows.

    Blanks are left out. The `unasked` rows may be given too, by name.
    """
    columns = dict([*fields, *unasked])
    names = {row.casefold(): row for row in columns} | {row: row for row in columns}
    if isinstance(typed, Mapping):
        rows = list(typed.items())
    else:
        rows = list(_rows(typed, names, example)) or _in_order(typed, fields, example)
    cells: dict[str, dict[str, str]] = {}
    for written, row in rows:
        name = names.get(str(written)) or names.get(str(written).casefold())
        if name is None or name in cells:
            fault = "comes twice" if name else "is not one of them"
            raise GameTreeError(
                f"Give one row for each of {listed(columns, most=16)}; "
                f"{shown(str(written))} {fault}."
            )
        cells[name] = split_row(name, row, columns[name])
    return [(name, *cell) for name, row in cells.items() for cell in row.items()]


def _rows(
    typed: object, names: Iterable[str], example: str
) -> Iterable[tuple[str, str]]:
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    text = re.sub(rf"(?i)\b(?:v|value|ucb)\(({name})\)", r"\1", str(typed))
    text = re.sub(r"(?i)([^\s;,]+) is (selected|played)\b", r"\2: \1", text)
    text = re.sub(r"(?i)(?<=[;,] )(select|play):(?= ?[^\W\d])", r"\1ed:", text)
    # A name straight after a colon is an entry, unless it has a colon too.
    start = rf"({name}) ?(?::|=(?![<>])|->|→)|(?<![:=] )(?<!=)({name})(?=[\s<>=≤≥(\[])"
    starts = list(re.finditer(rf"(?i)(?<![^\s;,=])(?:{start})", text))
    before = text[: starts[0].start()] if starts else ""
    if before.strip() and not re.fullmatch(r"[^\d:]+:\s*", before):
        raise GameTreeError(
            f"{shown(before.strip())} is not a row that is asked for. Write each like "
            f"{example.partition(';')[0]}."
        )
    sharing = []  # as in Root = N1 = 3
    for found, after in zip(starts, [*starts[1:], None], strict=False):
        written, end = found[1] or found[2], after.start() if after else None
        row, beyond_name = (
            text[found.end() : end],
            text[found.start() + len(written) : end],
        )
        if re.match(rf" +[{MINUS}] +\d", beyond_name):
            raise GameTreeError(
                f"The dash after {written} could be a minus sign. Put a colon after "
                "each name."
            )
        sharing.append(written)
        if not (after and re.fullmatch(" ?= ?| and ", beyond_name)):
            row = re.sub(r"(?:[;,.]| and|,? so)\s*$", "", row.rstrip())
            yield from ((each, row) for each in sharing)
            sharing = []


def _in_order(typed: object, fields: Fields, example: str) -> list[tuple[str, object]]:
    """A table with no names: node by node, or line by line as it is printed."""
    names, columns = [name for name, _ in fields], fields[0][1]
    text = as_text(typed if isinstance(typed, list | tuple) else _one_line(typed))
    parts = _parts(text, ";" if columns[1:] else ";, ")
    lines = [_parts(part, ", ") for part in parts]
    by_line = len(columns) > 1 and [*map(len, lines)] == [len(names)] * len(columns)
    by_node = len(parts) == len(names)
    if by_line != by_node:
        rows = zip(*lines, strict=True) if by_line else parts
        return list(zip(names, rows, strict=True))
    cure = f"Name each row, like {example.partition(';')[0]}."
    if by_line:
        raise GameTreeError(f"That could go node by node, or line by line. {cure}")
    raise GameTreeError(
        f"{cure} Or give all {len(names)} in the order {listed(names, most=16)}, with "
        "semicolons between them."
    )


def _one_line(typed: object) -> str:
    return re.sub(r";?\s*\n", ";", str(typed).strip().rstrip(";,"))


def _parts(text: str, separators: str) -> list[str]:
    """Split at the first of these that it has, outside any brackets."""
    for separator in separators:
        parts = re.split(rf" ?{separator} ?(?![^(\[]{{0,80}}[)\]])", text)
        if parts[1:]:
            return parts
    return [text]


def split_row(name: str, row: object, columns: Sequence[str]) -> dict[str, str]:
    """The text in each column. Labels are obeyed, and the rest go in order."""
    if isinstance(row, Mapping):
        row = ", ".join(f"{label}={cell}" for label, cell in row.items())
    if isinstance(row, list | tuple) and (len(columns) > 1 or len(row) == 1):
        words = ["" if cell is None else as_text(cell) for cell in row]
    else:
        words = ["" if row is None else as_text(row)]
        if len(columns) > 1 and words[0].casefold() not in SAYS_SKIPPED:
            text = re.sub(" ?[=:] ?", "=", re.sub(r"[][()]", " ", words[0]))
            words = re.split(" *[,;] *| +", text.strip())
    if not any(words):
        return {}
    if all(word.casefold() in SAYS_SKIPPED for word in words if word):
        return {columns[0]: SKIPPED}
    return (
        {columns[0]: words[0]} if len(columns) == 1 else _placed(name, words, columns)
    )


def _placed(name: str, words: list[str], columns: Sequence[str]) -> dict[str, str]:
    cells, unlabelled = {}, []
    for word in words:
        label, _, text = word.rpartition("=")
        column = COLUMN_WORDS.get(label.casefold(), label.casefold())
        if not label:
            unlabelled.append(text)
        elif column in cells or column not in columns:
            fault = (
                "comes twice" if column in cells else f"is not {listed(columns, 'or')}"
            )
            raise GameTreeError(f"In the row for {name}, {shown(label)} {fault}.")
        else:
            cells[column] = text
    rest = [column for column in columns if column not in cells]
    if unlabelled and (len(unlabelled) < len(rest) or any(unlabelled[len(rest) :])):
        raise GameTreeError(
            f"The row for {name} needs {len(columns)} numbers ({', '.join(columns)})."
        )
    cells |= zip(rest, unlabelled, strict=False)
    return {column: text for column, text in cells.items() if text}
