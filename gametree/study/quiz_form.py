"""The part of a quiz that holds an answer while it is being given."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import traitlets

from gametree.drawing.nodes import SMALL
from gametree.drawing.scene import text_width
from gametree.drawing.tree_stage import TreeStage
from gametree.drawing.web import scene_data
from gametree.model.tree import Tree
from gametree.questions.answers.tables import Table
from gametree.questions.question import Question
from gametree.questions.tree_question import TreeQuestion
from gametree.replay.steps import EdgeStyle, Look, Looks
from gametree.widgets.boxes import Boxes
from gametree.widgets.component import script

FormAnswer = str | dict[str, list[str]]  # text, or the texts in each row of a table
Spot = tuple[float, float, float]  # the centre of a box, and its width
TICKED = {"choice": "radio", "choices": "checkbox"}


def in_lines(answer: FormAnswer) -> str:
    if isinstance(answer, str):
        return answer
    return "\n".join(f"{node}: {', '.join(cells)}" for node, cells in answer.items())


class Form(Boxes):
    """For a table it shows the picture too, with each box at its node."""

    _esm = script("picture_boxes")
    _css = (Path(__file__).parent / "quiz.css").read_text(encoding="utf-8")
    picture: Any = traitlets.Dict().tag(sync=True)

    def load(self, question: Question, answer: FormAnswer = "") -> None:
        """`answer` is one that this question's form has given before."""
        self.question, self.entry = question, question.entry
        text, table = (answer, {}) if isinstance(answer, str) else ("", answer)
        self.rows = [("Your answer", [""])]
        values: list[str | bool] = [text]
        if self.entry == "fields":
            self.rows = [(node, list(columns)) for node, columns in question.fields]
            values = [
                cell
                for node, columns in self.rows
                for cell in (table.get(node, []) + [""] * len(columns))[: len(columns)]
            ]
        elif self.entry in TICKED:
            self.rows = [
                (option if label == option else f"{label}. {option}", [""])
                for label, option in question.options
            ]
            values = [label in text.split(",") for label, _ in question.options]
        self.owners = [name for name, columns in self.rows for _ in columns]
        is_essay = self.entry == "text" and question.lines > 1
        with self.hold_sync():
            kind = TICKED.get(self.entry, "textarea" if is_essay else "text")
            self.arrange(self.rows, values, kind, question.form.example)
            self.paint({})

    def paint(self, looks: Looks) -> None:
        asked = self.question
        if not isinstance(asked, TreeQuestion) or not isinstance(asked.form, Table):
            self.picture = {}
            return
        spare = _room_for(asked.form, asked.tree)
        stage, _ = asked.staged(looks, spare)
        spots = [
            _spot(stage, asked.form, name, column) if name in asked.tree else None
            for name, columns in asked.form.fields
            for column in columns
        ]
        self.picture = {"scene": scene_data(asked.scene(looks, spare)), "spots": spots}

    @property
    def answer(self) -> FormAnswer:
        if self.entry in TICKED:
            ticked = zip(self.question.options, self.values, strict=True)
            return ",".join(label for (label, _), on in ticked if on)
        if self.entry != "fields":
            return str(self.values[0])
        return self.filled_rows() or ""

    def filled_rows(self) -> dict[str, list[str]]:
        rows: dict[str, list[str]] = {node: [] for node in self.owners}
        for node, text in zip(self.owners, self.values, strict=True):
            rows[node].append(text.strip())
        return {node: cells for node, cells in rows.items() if any(cells)}

    @property
    def pickable(self) -> list[str]:
        return list(self.question.pickable)

    @property
    def picked(self) -> list[str]:
        """The nodes that the answer names so far, however it was typed."""
        return self.question.form.picked(str(self.values[0])) if self.pickable else []

    def pick(self, name: str) -> None:
        self.fill([self.question.form.after_pick(self.picked, name)])
        self.on_change()

    def looks(self) -> dict[str, Look]:
        """The answer so far, drawn on the picture."""
        if self.entry == "order":
            places = enumerate(self.picked, 1)
            return {name: Look(tone="done", badge=str(i)) for i, name in places}
        edge: EdgeStyle = "path" if self.entry in ("path", "profile") else "plain"
        chosen = Look(tone="MAX", edge=edge)  # green would say "right"
        return dict.fromkeys(self.picked, chosen)


def _room_for(table: Table, tree: Tree) -> Looks:
    """Looks that are never shown. They keep room for the boxes in and above a node."""
    columns, players = table.fields[0][1], tree.numbered_players
    inside = f"({', '.join(['−99'] * players)})" if players else table.widest
    above = "  ".join(table.widest for column in columns if column != "value")
    nodes = [name for name in table.columns if name in tree]
    is_path = len({tree[name].depth for name in nodes}) == len(nodes)
    look = Look(tag=above) if is_path else Look(note=above)
    return dict.fromkeys(
        nodes, replace(look, text=inside if "value" in columns else None)
    )


def _spot(stage: TreeStage, table: Table, name: str, column: str) -> Spot:
    """A value is typed in its node, and anything else above it."""
    if column == "value":
        return stage.place_of_value(name)
    above = [each for each in table.columns[name] if each != "value"]
    (x, y), width = stage.place_of_note(name), text_width(table.widest, SMALL) + 4
    return x + (width + 2) * (above.index(column) - (len(above) - 1) / 2), y, width
