"""The part of a quiz that holds an answer while it is being given."""

import re
from pathlib import Path

from gametree.questions.base import Question
from gametree.replay.steps import Look, Ring
from gametree.widgets.boxes import Boxes

FormAnswer = str | dict[str, list[str]]  # text, or the texts in each row of a table
TICKED = {"choice": "radio", "choices": "checkbox"}


class Form(Boxes):
    _css = (Path(__file__).parent / "quiz.css").read_text(encoding="utf-8")

    def load(self, question: Question, answer: FormAnswer = "") -> None:
        """`answer` is one that this question's form has given before."""
        self.question, self.entry, self.at = question, question.entry, -1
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
        self.arrange(
            self.rows, values, TICKED.get(self.entry, "text"), question.example
        )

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
        return self.owners if self.entry == "fields" else list(self.question.pickable)

    @property
    def picked(self) -> list[str]:
        """The nodes that the answer names so far, however it was typed."""
        if self.entry == "fields" or not self.pickable:
            return []
        return self.question.picked(str(self.values[0]))

    def pick(self, name: str) -> None:
        if self.entry == "fields":
            self.focus_box(self.owners.index(name))
            return
        picked = self.picked
        picked = [n for n in [*picked, name] if (n == name) != (n in picked)]
        if self.entry == "node":
            picked = picked[-1:]
        elif self.entry != "order":
            picked.sort(key=self.pickable.index)
        self.fill([",".join(picked)])
        self.on_change()

    def looks(self) -> dict[str, Look]:
        """The answer so far, drawn on the picture."""
        if self.entry == "fields":
            answer, here = self.filled_rows(), self.owners[self.at] * (self.at >= 0)
            # No node is called "". It keeps room, so that typing moves nothing.
            looks = {"": Look(text="−99", note="α −99\nβ −99")}
            for node, columns in self.rows:
                cells = answer.get(node, [""] * len(columns))
                value, *bounds = (_tidy(cell) for cell in cells)
                pairs = zip(columns[1:], bounds, strict=True)
                note = "\n".join(f"{name} {text or '?'}" for name, text in pairs)
                ring: Ring = "current" if node == here else ""
                looks[node] = Look(value, note=note * any(bounds), ring=ring)
            return looks
        if self.entry == "order":
            places = enumerate(self.picked, 1)
            return {name: Look(tone="done", badge=str(i)) for i, name in places}
        return dict.fromkeys(self.picked, Look(tone="MAX"))  # green would say "right"


def _tidy(cell: str) -> str:
    return re.sub("(?i)inf(inity)?", "∞", cell).replace("-", "−")[:6]
