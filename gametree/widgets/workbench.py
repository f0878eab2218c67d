"""The workbench, for "what if?": change a tree, and see the search change."""

from collections.abc import Callable
from math import inf
from pathlib import Path

import gametree as gt
from gametree.drawing.animation import animate
from gametree.drawing.layout import LAYOUTS
from gametree.drawing.picture import Saveable, draw
from gametree.model import editing
from gametree.model.checks import checked_range
from gametree.model.errors import GameTreeError, check_option
from gametree.model.game import MAX, MIN, Game, Player, as_player
from gametree.model.tree import Tree, cut_rule_for
from gametree.model.unfold import unfold
from gametree.model.words import listed, numeral
from gametree.notation.atoms import read_numbers
from gametree.notation.describing import how_read
from gametree.notation.reading import tree as read_tree
from gametree.notation.storage import write_json
from gametree.replay.steps import looks_at
from gametree.replay.trace import Trace, options_for, trace
from gametree.search.alphabeta import alphabeta, check_rules
from gametree.search.sss_star import TIE_RULES
from gametree.search.strategy_check import check_strategy
from gametree.search.values import (
    SEARCH_MENU,
    by_the_menu,
    search_asked_for,
    search_for,
)
from gametree.widgets.boxes import TextLine
from gametree.widgets.parts import (
    Message,
    button,
    column,
    dropdown,
    row,
    visible,
)
from gametree.widgets.stepper import Stepper
from gametree.widgets.tree_editor import TreeEditor
from gametree.widgets.workbench_details import (
    NodeDetails,
)
from gametree.widgets.workbench_drawers import (
    EXAMPLES,
    DownloadDrawer,
    TreeDrawer,
    first_player,
)

SEARCHES = {label: getattr(gt, name) for name, label in SEARCH_MENU.items()}
STEPS = {"ArrowRight": +1, "ArrowLeft": -1}
RULES = {
    "α ≥ β": (">=", "soft"),
    "α > β": (">", "soft"),
    "α ≥ β, fail-hard": (">=", "hard"),
}


class Workbench(TreeEditor):
    """`run` is the search on the tree as it now stands."""

    def __init__(
        self,
        tree: Tree,
        search: Callable[..., object],
        rule: tuple[str, str],
        ties: str,
        bounds: tuple[float, float],
        shapes: str,
        layout: str,
        player: Player,
        leaves: str,
    ) -> None:
        super().__init__(tree, self.rerun)
        self.shapes, self.message.lines = shapes, 2
        self.run: Trace | None = None
        self.stepper: Stepper | None = None
        self.usual, self.bounds = search_for(tree), bounds

        self.search = dropdown("Search", SEARCHES, self.rerun, search)
        self.root = dropdown(
            "Root", {"MAX": MAX, "MIN": MIN}, self.switch_root, self.mover
        )
        self.rule = dropdown("Cut when", RULES, self.rerun, rule)
        self.ties = dropdown("Ties", TIE_RULES, self.rerun, ties)
        self.bounds_line = TextLine(
            "Leaves lie in", self.set_bounds, "0, 10, then Enter"
        )
        self.bounds_line.text = ", ".join(map(numeral, bounds))
        self.player = dropdown("For", {"MAX": MAX, "MIN": MIN}, self.rerun, player)
        self.leaves = TextLine("Leaves", lambda _: self.rerun(), "A,B, then Enter")
        self.leaves.add_class("gt-short").text = leaves
        self.details = NodeDetails(self.change)
        layouts = {"tidy": "tidy", "Graphviz": "graphviz"}
        self.layout_choice = dropdown("Layout", layouts, self.restyle, layout)
        self.step_button = button(
            "Step through", self.switch_view, primary=True, once=True
        )
        self.reading, self.stepping = Message(), column()
        self.stepping.layout.flex = "none"
        self.editing.children = [*self.editing.children, self.details.box]
        self.tree_drawer = TreeDrawer(self.change, self.copy)
        drawers = [self.tree_drawer, DownloadDrawer(self.file_content, self.download)]
        self.children = (
            self.tree_drawer.entry,
            row(
                self.search,
                self.root,
                self.rule,
                self.ties,
                self.bounds_line,
                self.player,
                self.leaves,
                self.history.button,
                self.step_button,
            ),
            self.reading,
            self.stepping,
            *self.children,
            row(*(drawer.handle for drawer in drawers), self.layout_choice),
            *(drawer.box for drawer in drawers),
        )
        self.rerun()

    @property
    def style(self) -> dict[str, str]:
        return {"layout": self.layout_choice.value, "shapes": self.shapes}

    @property
    def mover(self) -> Player:
        return first_player(self.tree)

    def change(self, make: Callable[[], Tree]) -> None:
        visible(self.message, True)  # for a refusal, which a stepper does not show
        with self.message.refusals():
            self.adopt(tree := make())
            if tree.origin.search:
                self.search.value = search_asked_for(tree)
                self.rule.value = (tree.origin.cut, "soft")

    def key(self, key: str) -> None:
        if not self.stepper:
            super().key(key)
        elif key in STEPS and not self.stepper.predict:  # it has not the keyboard yet
            last = len(self.stepper.film.steps) - 1
            self.stepper.step = max(0, min(self.stepper.step + STEPS[key], last))

    def switch_root(self) -> None:
        if self.root.value is not self.mover:
            self.change(lambda: editing.with_players_swapped(self.tree))

    def set_bounds(self, text: str) -> None:
        visible(self.message, True)
        with self.message.refusals():
            self.bounds = checked_range("The bounds", read_numbers(text or "-inf inf"))
            self.rerun()

    def switch_view(self) -> None:
        """What has been typed is used first, so the steps are of what the boxes say."""
        if not self.stepper:
            self.rerun()
            if self.tree_drawer.has_unused_typing:
                self.tree_drawer.take_text()
        if self.stepper or not self.run or self.tree_drawer.has_unused_typing:
            self.stop_stepping()
        else:
            self.stepper = Stepper(self.run, False, 0, **self.style)
            self.stepping.children = [self.stepper]
        visible(self.reading, not self.stepper)  # which needs all the room
        self.redraw()

    def stop_stepping(self) -> None:
        self.stepping.children = []
        if self.stepper:
            self.stepper.close()
        self.stepper = None

    def restyle(self) -> None:
        if self.stepper and self.run:
            self.stepper.show(self.run, self.stepper.step, **self.style)
        self.show_run()

    def rerun(self) -> None:
        if (usual := search_for(self.tree)) is not self.usual:  # another kind of tree
            self.usual = self.search.value = usual
        search, (cut, fail) = self.search.value, self.rule.value
        options = options_for(
            search,
            cut=cut,
            fail=fail,
            ties=self.ties.value,
            bounds=self.bounds,
            player=self.player.value,
            leaves=self.leaves.text,
        )
        visible(self.bounds_line, "bounds" in options)
        visible(self.root, not self.tree.numbered_players)
        visible(self.rule, "cut" in options)
        visible(self.ties, "ties" in options)
        visible(self.player, "player" in options)
        visible(self.leaves, "leaves" in options)
        self.root.value = self.mover
        self.tree_drawer.update(self.tree)
        if (said := how_read(self.tree)) != self.reading.text:
            visible(self.reading, True)
            self.reading.say(said)
        self.run = None
        try:
            self.run = trace(search, self.tree, **options)
            self.message.say(_outcome(self.run))
        except GameTreeError as error:
            self.message.say(by_the_menu(str(error)), "✗", "bad")
        if self.stepper and self.run:
            self.stepper.show(self.run, 0, **self.style)
        else:
            self.stop_stepping()
        self.show_run()

    def show_run(self) -> None:
        looks = looks_at(self.run.steps) if self.run else {}
        self.show(self.run.tree if self.run else self.tree, looks, **self.style)

    def redraw(self) -> None:
        super().redraw()
        if self.selected is not None:
            self.details.update(self.tree, self.selected)
        visible(self.details.box, self.selected is not None)
        self.step_button.description = (
            "Edit the tree" if self.stepper else "Step through"
        )
        visible(self.editing, not self.stepper)
        visible(self.tree_drawer.entry, not self.stepper)
        visible(self.stepping, bool(self.stepper))
        visible(self.message, not self.stepper)

    def file_content(self, name: str, filled: bool, grey: bool) -> bytes:
        """What one of the FILES holds, for the tree and the search as they stand."""
        suffix, layout, shapes = Path(name).suffix, self.style["layout"], self.shapes
        if suffix == ".json":
            return write_json(self.tree).encode()
        made: Saveable
        if name.startswith("run"):
            if self.run is None:
                raise GameTreeError("This search cannot run on this tree.")
            steps = "cuts" if "cuts" in name else None
            made = animate(
                self.run, steps=steps, grey=grey, layout=layout, shapes=shapes
            )
        elif self.run is not None and filled:
            step = self.stepper.step if self.stepper else None
            made = draw(self.run, step, grey=grey, layout=layout, shapes=shapes)
        else:
            made = draw(self.tree, grey=grey, layout=layout, shapes=shapes)
        return made.render(suffix)


def _outcome(run: Trace) -> str:
    said = run.steps[-1].sentence
    if run.search is check_strategy:
        return f"{run.result.reason} It is no strategy." if run.result.node else said
    if run.pruned:
        said += f" Never read: {listed(run.pruned, most=16)}."
    return said


def workbench(
    tree: object = None,
    search: Callable[..., object] = alphabeta,
    *,
    cut: str | None = None,
    fail: str = "soft",
    ties: str = "leftmost",
    shapes: str = "squares",
    layout: str = "tidy",
    bounds: tuple[float, float] = (-inf, inf),
    player: Player | str = MAX,
    leaves: str = "",
) -> Workbench:
    """Edit a tree by clicking, and watch a search of it change.

    `tree` is anything that `gt.tree` reads, or a small game. If it has chance or
    payoffs, the search that fits takes alpha-beta's place. `bounds` are for `star1`.
    `player` is for `best_strategy` and `check_strategy`, and `leaves` for the check.
    A Pacman test brings its own search and its own rule for cuts.
    """
    if search not in SEARCHES.values():
        names = [f"gt.{each.__name__}" for each in SEARCHES.values()]
        raise GameTreeError(f"The workbench runs {listed(names, 'or', most=12)}.")
    source = next(iter(EXAMPLES.values())) if tree is None else tree
    made = unfold(source) if isinstance(source, Game) else read_tree(source)
    cut = cut_rule_for(made, cut)
    check_rules(cut, fail)
    check_option("ties", ties, TIE_RULES)
    check_option("layout", layout, LAYOUTS)
    bounds = checked_range("bounds", bounds)
    if search is alphabeta:
        search = search_asked_for(made)
    if not isinstance(leaves, str):
        raise GameTreeError('Give the leaves as text, such as leaves="A,B".')
    rule, player = (cut, fail), as_player(player)
    return Workbench(made, search, rule, ties, bounds, shapes, layout, player, leaves)
