"""Changing a tree by clicking it. The workbench and a lesson's tasks stand on this."""

from collections.abc import Callable
from dataclasses import replace

import ipywidgets

from gametree.drawing.film import stage_for
from gametree.drawing.tree_stage import check_drawable
from gametree.model import editing
from gametree.model.tree import Tree
from gametree.model.words import numeral
from gametree.replay.steps import Look, Looks
from gametree.widgets.boxes import TextLine
from gametree.widgets.card import Card
from gametree.widgets.parts import (
    History,
    Message,
    Picker,
    button,
    column,
    row,
    visible,
)
from gametree.widgets.workbench_details import read_leaf_value


class TreeEditor(Card):
    """`tree` is the tree as it now stands. `on_change` should `show` it afresh."""

    invitation = "Click a leaf to change its value, or any node to move it."

    def __init__(self, tree: Tree, on_change: Callable[[], object]) -> None:
        self.history, self.on_change = History(tree, on_change), on_change
        self.selected: str | None = None
        self.picker, self.prompt = Picker(self.select), Message()
        self.message = Message(lines=0)
        self.value = TextLine("New value", self.set_value).add_class("gt-short")
        self.value.add_class("gt-receives")
        self.setter = row(self.value, button("Set", self.value.on_enter))
        self.reverse = self.editor("Reverse children", editing.reversed_at)
        # Each kind of edit has a row of its own, so that a task can leave it out.
        self.edits = {
            "values": row(self.setter),
            "order": row(
                self.editor("Move left", lambda t, name: editing.shifted(t, name, -1)),
                self.editor("Move right", lambda t, name: editing.shifted(t, name, +1)),
                self.reverse,
            ),
            "shape": row(
                button("Add a child", self.add_child),
                self.editor("Remove", editing.without).add_class("gt-once"),
            ),
        }
        self.tools = row(*self.edits.values())
        self.editing = column(self.picker, row(self.prompt, self.tools))
        self.editing.layout.flex = "none"
        super().__init__(self.editing, self.message)
        self.add_class("gt-types-ahead")

    @property
    def tree(self) -> Tree:
        return self.history.now

    def change(self, make: Callable[[], Tree]) -> None:
        with self.message.refusals():
            self.adopt(make())

    def adopt(self, tree: Tree) -> None:
        check_drawable(tree)
        if tree != self.tree:
            self.history.add(tree)
        self.on_change()

    def editor(self, text: str, edit: Callable[[Tree, str], Tree]) -> ipywidgets.Button:
        def apply() -> None:
            if (name := self.selected) is not None:
                self.change(lambda: edit(self.tree, name))

        return button(text, apply)

    def add_child(self) -> None:
        """A leaf moves down to make room, and the node in its place is selected."""
        if (name := self.selected) is not None:
            place = list(self.tree).index(name)
            tree = editing.grown(self.tree, name)
            self.selected = list(tree)[place]
            self.change(lambda: tree)

    def key(self, key: str) -> None:
        is_leaf = self.selected is not None and self.tree.is_terminal(self.selected)
        if is_leaf and self.edits["values"].layout.display != "none":
            self.value.type_ahead(key)

    def set_value(self, text: str) -> None:
        leaf = self.selected
        if text.strip() and leaf is not None:
            tree = self.tree
            self.change(lambda: tree.with_leaves({leaf: read_leaf_value(tree, text)}))
            self.value.text = ""

    def select(self, name: str) -> None:
        """A second click lets go of an inner node. A leaf stays ready for a number."""
        if name not in self.tree.nodes:  # a click on a picture that has since gone
            return
        is_leaf, again = self.tree.is_terminal(name), name == self.selected
        self.selected = None if again and not is_leaf else name
        if not again:
            self.value.text = ""
        self.redraw()
        if is_leaf:
            self.value.focus_box()

    def show(self, tree: Tree, looks: Looks, **style: str) -> None:
        """`tree` is this one, or the same as a search sees it."""
        self.shown = tree, looks, style
        self.redraw()

    def redraw(self) -> None:
        (tree, looks, style), name = self.shown, self.selected
        if name not in tree.nodes or name is None:
            self.selected = None
            self.prompt.say(self.invitation)
        else:
            looks = {**looks, name: replace(looks.get(name, Look()), ring="current")}
            value = self.tree[name].value
            self.prompt.say("", name if value is None else f"{name} = {numeral(value)}")
            visible(self.setter, tree.is_terminal(name))
            visible(self.reverse, not tree.is_terminal(name))
        visible(self.tools, self.selected is not None)
        pressed = [] if self.selected is None else [self.selected]
        scene = stage_for(tree, looks.items(), **style).scene(looks)
        self.picker.show(scene, tree, pressed)
