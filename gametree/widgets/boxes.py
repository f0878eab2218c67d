"""Boxes to type in or to tick. Python holds what is in them, so every view agrees."""

from collections.abc import Callable, Sequence
from typing import Any

from gametree.widgets.component import Component, script

BoxValues = list[Any]  # the text of each box, or whether each is ticked


class Boxes(Component):
    _esm = script("boxes")

    def __init__(
        self, on_change: Callable[[], object], on_enter: Callable[[], object]
    ) -> None:
        super().__init__()
        self.on_change, self.on_enter = on_change, on_enter
        self.serial = 0
        self.cursor, self.is_selected = 0, False  # the box in focus, and all its text
        self.on_msg(
            lambda _, news, __: (self.point if "cursor" in news else self.hear)(**news)
        )

    def arrange(
        self,
        rows: Sequence[tuple[str, Sequence[str]]],
        values: BoxValues,
        kind: str = "text",
        example: str = "",
    ) -> None:
        """Each row has a name, and a box of this HTML `kind` for each column."""
        self.shape = {"type": kind, "rows": rows, "example": example}
        self.cursor, self.is_selected = 0, False
        self.fill(values)

    def fill(self, values: BoxValues) -> None:
        self.serial += 1
        self._hold(values, view="")

    def hear(
        self, values: BoxValues, submit: bool, serial: int, view: str = ""
    ) -> None:
        if serial != self.serial:  # typed over something that has since gone
            return
        self.is_selected = False
        self._hold(values, view)
        self.on_change()
        if submit:
            self.on_enter()

    def point(self, cursor: int) -> None:
        """The user has gone to this box. There may be fewer by now."""
        self.cursor, self.is_selected = min(cursor, len(self.values) - 1), False

    def focus_box(self, index: int = 0, selects: bool = True) -> None:
        self.cursor, self.is_selected = index, selects
        self.send({"index": index, "selects": selects})

    def type_ahead(self, key: str) -> None:
        """A key that was pressed while the browser waited for these boxes."""
        if key == "Enter":
            self.on_enter()
        elif key == "Tab":
            self.focus_box(min(self.cursor + 1, len(self.values) - 1))
        elif self.shape["type"] == "text" and (key == "Backspace" or len(key) == 1):
            values = list(self.values)
            text = "" if self.is_selected else values[self.cursor]
            values[self.cursor] = text[:-1] if key == "Backspace" else text + key
            self.fill(values)
            self.focus_box(self.cursor, selects=False)
            self.on_change()

    def _hold(self, values: BoxValues, view: str) -> None:
        self.values = values
        self.data = self.shape | {"values": values, "serial": self.serial, "view": view}


class TextLine(Boxes):
    """One line of text. Only Enter sends it: leaving the box does nothing.

    One of the kind "textarea" takes several lines, and so needs a button.
    """

    def __init__(
        self,
        label: str,
        on_enter: Callable[[str], object],
        hint: str = "",
        kind: str = "text",
    ) -> None:
        super().__init__(lambda: None, lambda: on_enter(self.text))
        self.arrange([(label, [""])], [""], kind, hint)
        self.add_class("gt-text-line")

    @property
    def text(self) -> str:
        return str(self.values[0])

    @text.setter
    def text(self, text: str) -> None:
        if text != self.text:
            self.fill([text])
