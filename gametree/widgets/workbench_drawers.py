"""The workbench's way in and way out: another tree, and downloads."""

from collections.abc import Callable
from itertools import count

import ipywidgets

from gametree.drawing.tree_stage import check_drawable
from gametree.model import editing
from gametree.model.files import IN_BROWSER
from gametree.model.game import MAX, Player
from gametree.model.tree import Tree
from gametree.notation.random_tree import random_tree
from gametree.notation.reading import read_source
from gametree.notation.settings import Settings
from gametree.notation.writing import write
from gametree.widgets.boxes import TextLine
from gametree.widgets.parts import Message, button, column, dropdown, row, visible
from gametree.widgets.workbench_details import TreeChange

EXAMPLES = {
    "Three by three": "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]",
    "Four plies": "2x2x2x2: 99 49 21 62 88 86 23 83 14 57 35 13 17 64 92 80",
    "A deep cut": "[10, [20, [1, [4, 2]]]]",
    "A tie": "[[10], [10, 0]]",
    "Ragged": "[1, [[2, 3, 4], 5], 6]",
    "Wins and losses": "2x2x2: 1 -1 -1 -1 -1 1 1 1",
    "Chance": "max(chance(1/4: 8, 3/4: 2), min(4, 5))",
    "Three players": "payoffs: yes\n[[[(1, 6, 6), (7, 1, 2)], [(6, 1, 2), (7, 2, 1)]], "
    "[[(5, 1, 7), (1, 5, 2)], [(7, 7, 1), (5, 2, 5)]]]",
}
FILES = {
    "Picture (SVG)": "tree.svg",
    "Picture (PNG)": "tree.png",
    "Picture (PDF)": "tree.pdf",
    "Picture (TikZ)": "tree.tex",
    "Picture (DOT)": "tree.dot",
    "Slides (PDF)": "run.pdf",
    "Slides of the cuts (PDF)": "run-cuts.pdf",
    "Animation (GIF)": "run.gif",
    "Web page (HTML)": "run.html",
    "The tree (JSON)": "tree.json",
}
if IN_BROWSER:
    del FILES["Animation (GIF)"]  # which needs Pillow


def first_player(tree: Tree) -> Player:
    """Whichever of MAX and MIN moves first. Chance may come before."""
    nodes = sorted(tree.nodes.values(), key=lambda node: node.depth)
    return next((n.player for n in nodes if isinstance(n.player, Player)), MAX)


class Drawer:
    """Controls that stay out of the way until their button is pressed."""

    def __init__(self, title: str, *rows: ipywidgets.Widget) -> None:
        self.title, self.open = title, True
        self.handle, self.box = button(title, self.toggle), column(*rows)
        self.box.layout.flex = "none"
        self.toggle()

    def toggle(self) -> None:
        self.open = not self.open
        self.handle.description = f"{'▾' if self.open else '▸'} {self.title}"
        visible(self.box, self.open)


class TreeDrawer(Drawer):
    def __init__(
        self,
        change: TreeChange,
        copy: Callable[[str], None],
    ) -> None:
        """`change` is given a function that makes the new tree, or refuses to.

        `entry`, where a tree is typed, is always in sight.
        """
        self.change, self.seeds = change, count(1)
        self.settled = ""  # the box's text, when it last held nothing unused
        self.typed = TextLine("Tree", lambda _: None, "[[3, 5], [2, 9]]", "textarea")
        self.typed.add_class("gt-long")
        self.example = dropdown("Example", ["", *EXAMPLES], self.take_example)
        self.shape = TextLine("Shape", lambda _: self.take_random())
        self.shape.add_class("gt-short").text = "2x2x2x2"
        use = button("Use this tree", self.take_text)
        copier = button("Copy", lambda: copy(self.typed.text)).add_class("gt-delivers")
        self.entry = row(self.typed, use, copier)
        super().__init__(
            "Other trees",
            row(
                self.example,
                self.shape,
                button("Random tree", self.take_random),
                button("Rename from the left", self.rename),
                button("Mirror", lambda: change(self.tree.mirrored), once=True),
            ),
        )

    @property
    def has_unused_typing(self) -> bool:
        return self.typed.text.strip() not in ("", self.settled.strip())

    def update(self, tree: Tree) -> None:
        """The box shows the tree, unless it holds typing that has not been used."""
        self.tree, self.root = tree, first_player(tree)
        if not self.has_unused_typing:
            self.typed.text = self.settled = write(tree)

    def take_text(self) -> None:
        def read() -> Tree:
            tree = read_source(self.typed.text, Settings(), usual=self.root)
            check_drawable(tree)
            self.settled = self.typed.text
            return tree

        self.change(read)

    def take_example(self) -> None:
        if name := self.example.value:
            self.change(
                lambda: read_source(EXAMPLES[name], Settings(), usual=self.root)
            )

    def take_random(self) -> None:
        shape, seed = self.shape.text, next(self.seeds)
        self.change(lambda: random_tree(shape, seed, root=self.root))

    def rename(self) -> None:
        self.change(lambda: editing.renamed(self.tree))


class DownloadDrawer(Drawer):
    def __init__(
        self,
        content: Callable[[str, bool, bool], bytes],
        send: Callable[[str, bytes], None],
    ) -> None:
        """`content` is given a file's name, and whether it is filled in, and grey."""
        self.content, self.send, self.message = content, send, Message()
        self.file = dropdown("Format", FILES, self.update)
        self.filled = dropdown(
            "Nodes", {"filled in": True, "blank": False}, self.update
        )
        self.grey = dropdown("Ink", {"colour": False, "grey": True}, self.update)
        save = button("Save file", self.save, primary=True, once=True)
        save.add_class("gt-delivers")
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
            self.send(name, self.content(name, self.filled.value, self.grey.value))
            self.message.say(f"Sent {name} to your browser.")
