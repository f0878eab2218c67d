"""A question whose answer is typed at the nodes, and is a table on paper."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from gametree.drawing.scene import Scene
from gametree.drawing.tree_stage import TreeStage
from gametree.model.errors import about
from gametree.questions.base import Fields, Spot
from gametree.questions.cells import SKIPPED, TableCell, read_cells
from gametree.questions.marking import CREDIT_FOR_A_TABLE, Mark, credit
from gametree.questions.tree_question import TreeQuestion
from gametree.replay.steps import Look, Looks

Cells = frozenset[TableCell]
BOX = 50  # the width of one that stands above its node


class TableQuestion(TreeQuestion):
    entry, varies, marks = "fields", "values", 4
    credit_rule = CREDIT_FOR_A_TABLE
    columns: tuple[str, ...] = ("value",)
    widest = "−9999"  # a value as wide as any that is likely to be typed

    def read_cell(self, row: str, column: str, text: str) -> str:
        """What was typed, as the key would spell it."""
        raise NotImplementedError

    @cached_property
    def fields(self) -> Fields:
        inner = [node for node in self.tree.nodes.values() if node.children]
        inner.sort(key=lambda node: node.depth)
        return tuple((node.name, self.columns) for node in inner)

    @property
    def row_names(self) -> list[str]:
        return [name for name, _ in self.fields]

    def cells(self, rows: Mapping[str, Sequence[str]]) -> Cells:
        """A row that is left out takes a dash."""
        return frozenset(
            (name, column, text)
            for name, columns in self.fields
            for column, text in zip(columns, rows.get(name, [SKIPPED]), strict=False)
        )

    def row(self, cells: Cells, name: str) -> list[str]:
        found = {column: text for row, column, text in cells if row == name}
        return [found[c] for c in dict(self.fields)[name] if c in found]

    def table(self) -> dict[str, list[str]]:
        rows = {name: self.row(self.key, name) for name in self.row_names}
        dashes = ["–"] * len(self.columns)
        return {name: dashes if row == [SKIPPED] else row for name, row in rows.items()}

    def read(self, typed: object) -> Cells | None:
        return self.spelt_cells(read_cells(typed, self.fields, self.example))

    @cached_property
    def readings_so_far(self) -> dict[TableCell, TableCell]:
        """A class writes the same things in a cell again and again."""
        return {}

    def spelt_cells(self, typed: Sequence[TableCell]) -> Cells | None:
        known = self.readings_so_far
        for row, column, text in (cell for cell in typed if cell not in known):
            with about(f"At {row}"):
                spelt = text if text == SKIPPED else self.read_cell(row, column, text)
            known[row, column, text] = row, column, spelt
        return frozenset(known[cell] for cell in typed) or None

    def write(self, answer: Cells) -> str:
        rows = (f"{n}: {', '.join(self.row(answer, n))}" for n in self.row_names)
        return "; ".join(rows)

    def score(self, given: Cells) -> float:
        return credit(given, self.key, self.cells({}) - self.key)

    def tally(self, given: Cells) -> str:
        return f"You have {len(given & self.key)} of the {len(self.key)} entries right."

    def guesses(self, given: Cells) -> float:
        return float(10 ** min(len(given), 6))

    def wrong_rows(self, given: Cells) -> set[str]:
        return {name for name, _, _ in given ^ self.key}

    def shown(self, given: Cells) -> Looks:
        wrong, filled = self.wrong_rows(given), {name for name, _, _ in given}
        return {
            name: Look(tone="wrong" if name in wrong else "chosen")
            for name in filled
            if name in self.tree
        }

    def written_in(self, answer: object, mark: Mark) -> Looks:
        """A value is written in its node, and anything else above it."""
        looks = dict(mark.looks)
        given = self.read(answer) if looks else None
        for name in set(self.row_names) & set(looks):
            row = {column: text for at, column, text in given or () if at == name}
            above = [row[c] for c in self.columns if c != "value" and c in row]
            note = ", ".join(above)
            looks[name] = replace(looks[name], text=row.get("value"), note=note)
        return looks

    def room(self) -> Look:
        """A look that no node has. It keeps room for the boxes in and above a node."""
        above = [column for column in self.columns if column != "value"]
        players = self.tree.numbered_players
        inside = f"({', '.join(['−99'] * players)})" if players else self.widest
        return Look(
            inside if "value" in self.columns else None,
            note=" ".join(["−99999"] * len(above)),
        )

    def with_boxes(self, looks: Looks) -> tuple[Scene, list[Spot | None]]:
        looks = {**looks, "": self.room()}
        stage, _ = self.staged(looks)
        spots = [
            self.spot(stage, name, column) if name in self.tree else None
            for name, columns in self.fields
            for column in columns
        ]
        return self.scene(looks), spots

    def spot(self, stage: TreeStage, name: str, column: str) -> Spot:
        """A value is typed in its node, and anything else above it."""
        if column == "value":
            return stage.place_of_value(name)
        above = [column for column in self.columns if column != "value"]
        x, y = stage.place_of_note(name)
        return x + BOX * (above.index(column) - (len(above) - 1) / 2), y, BOX - 2
