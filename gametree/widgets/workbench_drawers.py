"""The workbench's way in and way out: another tree, and downloads."""

from itertools import count
from typing import TYPE_CHECKING, Any

import ipywidgets

from gametree.drawing.animation import animate
from gametree.drawing.picture import draw
from gametree.model import editing, notation
from gametree.model.errors import GameTreeError
from gametree.model.notation.storage import write_json
from gametree.model.random_tree import random_tree
from gametree.widgets.parts import (
    Message,
    button,
    column,
    dropdown,
    entry,
    row,
    visible,
)

if TYPE_CHECKING:
    from gametree.widgets.workbench import Workbench

EXAMPLES = {
    "Three by three": "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]",
    "Four plies": "2x2x2x2: 99 49 21 62 88 86 23 83 14 57 35 13 17 64 92 80",
    "A deep cut": "[10, [20, [1, [4, 2]]]]",
    "A tie": "[[10], [10, 0]]",
    "Ragged": "[1, [[2, 3, 4], 5], 6]",
    "Wins and losses": "2x2x2: 1 -1 -1 -1 -1 1 1 1",
}
FILES = {
    "Picture (SVG)": "tree.svg",
    "Picture (PNG)": "tree.png",
    "Picture (PDF)": "tree.pdf",
    "Picture (TikZ)": "tree.tex",
    "Picture (DOT)": "tree.dot",
    "Slides (PDF)": "run.pdf",
    "Animation (GIF)": "run.gif",
    "Web page (HTML)": "run.html",
    "The tree (JSON)": "tree.json",
}


class Drawer:
    """Controls that stay out of the way until their button is pressed."""

    def __init__(self, title: str, *rows: Any) -> None:
        self.title, self.open = title, True
        self.handle, self.box = button(title, self.toggle), column(*rows)
        self.box.layout.flex = "none"
        self.toggle()

    def toggle(self) -> None:
        self.open = not self.open
        self.handle.description = f"{'▾' if self.open else '▸'} {self.title}"
        visible(self.box, self.open)


class TreeDrawer(Drawer):
    def __init__(self, bench: "Workbench") -> None:
        self.bench, self.seeds = bench, count(1)
        self.text = ipywidgets.Textarea(description="Tree", rows=3)
        self.example = dropdown("Example", ["", *EXAMPLES], self.take_example)
        self.shape = entry("Shape", lambda _: None).add_class("gt-short")
        self.shape.value = "2x2x2x2"
        use = button("Use this tree", self.take_text, primary=True)
        super().__init__(
            "Paste or copy a tree",
            row(self.text, use, button("Copy", lambda: bench.copy(self.text.value))),
            row(
                self.example,
                self.shape,
                button("Random tree", self.take_random),
                button("Rename from the left", self.rename),
            ),
        )

    def update(self) -> None:
        self.text.value = notation.write(self.bench.tree)

    def take_text(self) -> None:
        self.bench.change(lambda: notation.tree(self.text.value))

    def take_example(self) -> None:
        if name := self.example.value:
            self.bench.change(lambda: notation.tree(EXAMPLES[name]))

    def take_random(self) -> None:
        shape, seed, root = self.shape.value, next(self.seeds), self.bench.root.value
        self.bench.change(lambda: random_tree(shape, seed, root=root))

    def rename(self) -> None:
        self.bench.change(lambda: editing.renamed(self.bench.tree))


class DownloadDrawer(Drawer):
    def __init__(self, bench: "Workbench") -> None:
        self.bench, self.message = bench, Message()
        self.file = dropdown("Format", FILES, self.update)
        self.filled = dropdown(
            "Nodes", {"filled in": True, "blank": False}, self.update
        )
        self.grey = dropdown("Ink", {"colour": False, "grey": True}, self.update)
        save = button("Save file", self.save, primary=True)
        super().__init__(
            "Download", row(self.file, self.filled, self.grey, save, self.message)
        )

    def update(self) -> None:
        name = self.file.value
        visible(self.filled, name.startswith("tree") and name != "tree.json")
        visible(self.grey, name not in ("run.html", "tree.json"))

    def save(self) -> None:
        name = self.file.value
        with self.message.refusals():
            self.message.say("Drawing…")
            self.bench.download(name, self.content(name))
            self.message.say(f"Sent {name} to your browser.")

    def content(self, name: str) -> bytes:
        bench, suffix = self.bench, name[name.index(".") :]
        style = {"grey": self.grey.value, "shapes": bench.shapes}
        if suffix == ".json":
            return write_json(bench.tree).encode()
        if name.startswith("run"):
            if bench.run is None:
                raise GameTreeError("This search cannot run on this tree.")
            return animate(bench.run, **style).render(suffix)
        if bench.run is None or not self.filled.value:
            return draw(bench.tree, **style).render(suffix)
        step = bench.stepper.step if bench.stepper else None
        return draw(bench.run, step, **style).render(suffix)
