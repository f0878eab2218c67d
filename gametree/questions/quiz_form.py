"""The part of a quiz that holds an answer while it is being given."""

from pathlib import Path
from typing import Any

import traitlets

from gametree.drawing.web import scene_data
from gametree.questions.base import Question
from gametree.replay.steps import EdgeStyle, Look, Looks
from gametree.widgets.boxes import Boxes
from gametree.widgets.component import script

FormAnswer = str | dict[str, list[str]]  # text, or the texts in each row of a table
TICKED = {"choice": "radio", "choices": "checkbox"}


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
        with self.hold_sync():
            kind = TICKED.get(self.entry, "text")
            self.arrange(self.rows, values, kind, question.example)
            self.paint({})

    def paint(self, looks: Looks) -> None:
        scene, spots = self.question.with_boxes(looks)
        self.picture = {"scene": scene_data(scene), "spots": spots} if scene else {}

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
        return self.question.picked(str(self.values[0])) if self.pickable else []

    def pick(self, name: str) -> None:
        self.fill([self.question.after_pick(self.picked, name)])
        self.on_change()

    def looks(self) -> dict[str, Look]:
        """The answer so far, drawn on the picture."""
        if self.entry == "order":
            places = enumerate(self.picked, 1)
            return {name: Look(tone="done", badge=str(i)) for i, name in places}
        edge: EdgeStyle = "path" if self.entry == "path" else "plain"
        chosen = Look(tone="MAX", edge=edge)  # green would say "right"
        return dict.fromkeys(self.picked, chosen)
