"""Spreadsheets, as .csv or .xlsx. No one's text can run in them as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from gametree.drawing.scene import printable
from gametree.model.errors import GameTreeError
from gametree.model.words import numeral
from gametree.notation.text import check_size, decode, tidy

FORMULA = r"\s*[=+\-@＝＋－＠]"
PLAIN_NUMBER = r"-?\d[\d.]*(e[-+]\d+)?"

Cell = str | float | None
# The rows that are not empty, by number. One whose quotes do not pair up has no cells.
NumberedRows = list[tuple[int, list[str]]]


def tables_in(path: Path) -> list[NumberedRows]:
    """Each worksheet; or a text as it reads with commas, semicolons and tabs."""
    if path.suffix.lower() == ".xlsx":
        return _worksheets(path)
    text = tidy(decode(path.read_bytes()))
    return [_filled(_csv_rows(text, delimiter)) for delimiter in ",;\t"]


def _worksheets(path: Path) -> list[NumberedRows]:
    from openpyxl import load_workbook

    file = io.BytesIO(path.read_bytes())
    try:
        check_size(sum(part.file_size for part in ZipFile(file).infolist()), "")
        book: Any = load_workbook(file, read_only=True, data_only=True)
        for sheet in book:
            sheet.reset_dimensions()  # which some programs state wrongly
        return [_filled(sheet.values) for sheet in book]
    except (BadZipFile, KeyError, SyntaxError, OSError):
        raise GameTreeError(
            "This workbook is damaged, or has a password. Save it again, with none."
        ) from None


def _csv_rows(text: str, delimiter: str) -> Iterator[list[str] | None]:
    file = io.StringIO(text)
    rows = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True)
    while file.tell() < len(text):
        try:
            yield next(rows)
        except csv.Error:
            yield None


def _filled(rows: Iterable[Sequence[object] | None]) -> NumberedRows:
    found = []
    for number, row in enumerate(rows, 1):
        cells = ["" if cell is None else _unguarded(str(cell)) for cell in row or ()]
        if row is None or any(cells):
            found.append((number, cells))
    return found


def _unguarded(text: str) -> str:
    """Without the apostrophe that `write_csv`, or a spreadsheet, put in front."""
    return re.sub(f"^'(?={FORMULA})", "", tidy(text).strip())


def write_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(map(_guarded, row) for row in rows)
    text = out.getvalue()
    # Without a byte-order mark, Excel misreads everything beyond ASCII.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _guarded(cell: Cell) -> str:
    text = _in_lines(cell or "") if isinstance(cell, str | None) else numeral(cell)
    is_formula = re.match(FORMULA, text) and not re.fullmatch(PLAIN_NUMBER, text)
    return "'" + text if is_formula else text


def _in_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def write_xlsx(rows: Sequence[Sequence[Cell]]) -> bytes:
    """Its columns are text, so that 1/2 does not become a date as it is typed."""
    from openpyxl import Workbook

    book, out = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append([_in_lines(c) if isinstance(c, str) else c for c in row])
    for column in sheet.columns:
        whole = sheet.column_dimensions[column[0].column_letter]
        whole.number_format, whole.width = "@", 20
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
    sheet.freeze_panes = "B2"
    book.save(out)
    return out.getvalue()
