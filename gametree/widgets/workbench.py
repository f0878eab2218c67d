"""The workbench, for "what if?": change a tree, and see the search change."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gametree.drawing.scene import Scene
from gametree.drawing.tree_stage import TreeStage, check_drawable
from gametree.model import editing, notation
from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, MIN, Game
from gametree.model.tree import Tree
from gametree.model.unfold import as_tree
from gametree.model.words import listed, numeral
from gametree.replay.frames import Look, looks_at
from gametree.replay.trace import Trace, trace
from gametree.search.alphabeta import alphabeta
from gametree.search.colour import colour
from gametree.search.minimax import minimax
from gametree.search.sss_star import sss_star
from gametree.widgets.parts import (
    Card,
    Message,
    Picker,
    button,
    column,
    dropdown,
    entry,
    row,
    visible,
)
from gametree.widgets.stepper import Stepper
from gametree.widgets.workbench_drawers import EXAMPLES, DownloadDrawer, TreeDrawer

SEARCHES: dict[str, Callable[..., Any]] = {
    "Alpha-beta": alphabeta,
    "Minimax": minimax,
    "Colouring": colour,
    "SSS*": sss_star,
}
RULES = {
    "α ≥ β": (">=", "soft"),
    "α > β": (">", "soft"),
    "α ≥ β, fail-hard": (">=", "hard"),
}


class Workbench(Card):
    """`tree` is the tree as it now stands, and `run` the search on it."""

    def __init__(
        self,
        tree: Tree,
        search: Callable[..., Any],
        rule: tuple[str, str],
        ties: str,
        shapes: str,
    ) -> None:
        self.history, self.shapes = [tree], shapes
        self.selected: str | None = None
        self.run: Trace | None = None
        self.stepper: Stepper | None = None

        self.search = dropdown("Search", SEARCHES, self.rerun, search)
        self.root = dropdown(
            "Root", {"MAX": MAX, "MIN": MIN}, self.switch_root, self.mover
        )
        self.rule = dropdown("Cut when", RULES, self.rerun, rule)
        self.ties = dropdown("Ties", ["leftmost", "deepest"], self.rerun, ties)
        self.undo_button = button("Undo", self.undo)
        self.step_button = button("Step through", self.switch_view, primary=True)
        self.picker, self.message = Picker(self.select), Message(lines=2)
        self.prompt = Message()
        self.value = entry("New value", self.set_value).add_class("gt-short")
        self.reverse = self.editor("Reverse children", editing.reversed_at)
        self.tools = row(
            self.value,
            self.editor("Move left", lambda t, name: editing.shifted(t, name, -1)),
            self.editor("Move right", lambda t, name: editing.shifted(t, name, +1)),
            self.reverse,
            self.editor("Add a child", editing.grown),
            self.editor("Remove", editing.without),
        )
        self.editing = [self.picker, row(self.prompt, self.tools)]
        self.view = column(*self.editing)
        self.view.layout.flex = "none"
        self.tree_drawer = TreeDrawer(self)
        drawers = [self.tree_drawer, DownloadDrawer(self)]
        super().__init__(
            row(
                self.search,
                self.root,
                self.rule,
                self.ties,
                self.undo_button,
                self.step_button,
            ),
            self.view,
            self.message,
            row(*(drawer.handle for drawer in drawers)),
            *(drawer.box for drawer in drawers),
        )
        self.rerun()

    @property
    def tree(self) -> Tree:
        return self.history[-1]

    @property
    def mover(self) -> Any:
        return self.tree.player(self.tree.initial)

    def change(self, make: Callable[[], Tree]) -> None:
        with self.message.refusals():
            tree = make()
            check_drawable(tree)
            if tree != self.tree:
                self.history.append(tree)
            self.rerun()

    def editor(self, text: str, edit: Callable[[Tree, str], Tree]) -> Any:
        return button(
            text, lambda: self.change(lambda: edit(self.tree, str(self.selected)))
        )

    def undo(self) -> None:
        if self.history[1:]:
            self.history.pop()
            self.rerun()

    def switch_root(self) -> None:
        if self.root.value is not self.mover:
            self.change(lambda: editing.with_players_swapped(self.tree))

    def set_value(self, text: str) -> None:
        leaf = self.selected
        if text.strip() and leaf is not None:
            self.change(
                lambda: self.tree.with_leaves({leaf: notation.read_number(text)})
            )
            self.value.value = ""

    def select(self, name: str) -> None:
        self.selected = None if name == self.selected else name
        self.redraw()
        if self.selected is not None and self.tree.is_terminal(name):
            self.value.focus()

    def switch_view(self) -> None:
        self.stepper = (
            None
            if self.stepper or not self.run
            else Stepper(self.run, shapes=self.shapes)
        )
        self.redraw()

    def rerun(self) -> None:
        search, options = self.search.value, {}
        if search is alphabeta:
            options = dict(zip(["cut", "fail"], self.rule.value, strict=True))
        elif search is sss_star:
            options = {"ties": self.ties.value}
        visible(self.rule, search is alphabeta)
        visible(self.ties, search is sss_star)
        self.root.value = self.mover
        self.undo_button.disabled = len(self.history) == 1
        self.tree_drawer.update()
        self.run = None
        with self.message.refusals():
            self.run = trace(search, self.tree, **options)
            pruned = f" Never read: {listed(self.run.pruned, most=16)}."
            self.message.say(
                self.run.steps[-1].sentence + pruned * bool(self.run.pruned)
            )
        if self.stepper and self.run:
            self.stepper.show(self.run, shapes=self.shapes)
        else:
            self.stepper = None
        self.redraw()

    def redraw(self) -> None:
        tree, name = self.tree, self.selected
        looks = looks_at(self.run.steps) if self.run else {}
        if name not in tree.nodes or name is None:
            self.selected = None
            self.prompt.say("Click a leaf to change its value, or any node to move it.")
        else:
            looks[name] = replace(looks.get(name, Look()), ring="current")
            value = tree[name].value
            self.prompt.say("", name if value is None else f"{name} = {numeral(value)}")
            visible(self.value, tree.is_terminal(name))
            visible(self.reverse, not tree.is_terminal(name))
        visible(self.tools, self.selected is not None)
        pressed = [] if self.selected is None else [self.selected]
        self.picker.show(
            TreeStage(tree, looks.values(), shapes=self.shapes).scene(looks),
            tree,
            pressed,
        )
        self.step_button.description = (
            "Edit the tree" if self.stepper else "Step through"
        )
        self.view.children = [self.stepper] if self.stepper else self.editing
        visible(self.message, not self.stepper)

    def poster(self) -> Scene:
        return self.picker.scene


def workbench(
    tree: Any = None,
    search: Callable[..., Any] = alphabeta,
    *,
    cut: str = ">=",
    fail: str = "soft",
    ties: str = "leftmost",
    shapes: str = "squares",
) -> Workbench:
    """Edit a tree by clicking, and watch a search of it change.

    `tree` is anything that `gt.tree` reads, or a small game.
    """
    if search not in SEARCHES.values():
        raise GameTreeError(
            "The workbench runs gt.alphabeta, gt.minimax, gt.colour or gt.sss_star."
        )
    source = next(iter(EXAMPLES.values())) if tree is None else tree
    made = as_tree(source) if isinstance(source, Game) else notation.tree(source)
    # The searches refuse bad options in their own words.
    alphabeta(notation.tree(0), cut=cut, fail=fail)
    sss_star(notation.tree(0), ties)
    return Workbench(made, search, (cut, fail), ties, shapes)
