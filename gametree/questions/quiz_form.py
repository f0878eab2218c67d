"""The part of a quiz that holds an answer while it is being given."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gametree.drawing.web import module
from gametree.questions.base import Question
from gametree.replay.steps import Look, Ring
from gametree.widgets.parts import Component

FormValues = list[Any]  # the text of each box, or whether each option is ticked
TICKED = {"choice": "radio", "choices": "checkbox"}


class Form(Component):
    _esm = module(Path(__file__).parent / "js" / "form.js")
    _css = (Path(__file__).parent / "js" / "form.css").read_text(encoding="utf-8")

    def __init__(self, on_change: Callable[[], object], on_enter: Callable[[], object]):
        super().__init__()
        self.on_change, self.on_enter, self.serial = on_change, on_enter, 0
        self.on_msg(lambda _, news, __: self.hear(**news))

    def load(self, question: Question, values: FormValues | None = None) -> None:
        self.question, self.entry, self.at = question, question.entry, -1
        self.rows = [("Your answer", [""])]
        if self.entry == "fields":
            self.rows = [(node, list(columns)) for node, columns in question.fields]
        elif self.entry in TICKED:
            self.rows = [
                (text if label == text else f"{label}. {text}", [""])
                for label, text in question.options
            ]
        self.owners = [name for name, columns in self.rows for _ in columns]
        wordy = any(len(name) > 30 for name, _ in self.rows)
        (self.add_class if wordy else self.remove_class)("gt-wordy")
        self.fill(values or [""] * len(self.owners))

    def fill(self, values: FormValues) -> None:
        self.values, self.serial = values, self.serial + 1
        self.data = {
            "type": TICKED.get(self.entry, "text"),
            "label": "Answer",
            "rows": self.rows,
            "values": values,
            "example": self.question.example,
            "serial": self.serial,
        }

    def hear(self, values: FormValues, submit: bool, serial: int, at: int) -> None:
        if serial == self.serial:  # else it is about a question that has gone
            self.values, self.at = values, at
            self.on_change()
            if submit:
                self.on_enter()

    @property
    def answer(self) -> str | dict[str, list[str]]:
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

    def focus_box(self, index: int) -> None:
        self.send(index)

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
