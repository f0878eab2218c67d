"""Pick some leaves, and learn whether they are a strategy."""

from contextlib import suppress
from itertools import islice

from gametree.drawing.tree_stage import TreeStage
from gametree.model.errors import GameTreeError
from gametree.model.game import MAX, MIN, Game, Player, as_player
from gametree.model.tree import Tree
from gametree.model.unfold import as_tree
from gametree.model.words import counted, numeral
from gametree.notation.names import read_leaves
from gametree.search.strategies import (
    Strategy,
    best_strategy,
    check_strategy,
    count_strategies,
    strategies,
    strategy_looks,
)
from gametree.widgets.boxes import TextLine
from gametree.widgets.card import Card
from gametree.widgets.parts import (
    Message,
    Picker,
    Rows,
    SolutionButton,
    button,
    column,
    dropdown,
    row,
    visible,
)

PAGE = 100  # strategies in the table at once


class StrategyChecker(Card):
    def __init__(self, tree: Tree, player: Player) -> None:
        self.tree, self.stage = tree, TreeStage(tree)
        self.chosen: tuple[str, ...] = ()
        self.player = dropdown(
            "Strategy for", {"MAX": MAX, "MIN": MIN}, self.restart, player
        )
        self.typed = TextLine("Leaves", self.read, "click them, or type A,B")
        self.picker, self.message = Picker(self.toggle), Message(lines=3)
        self.table = Rows(lambda index: self.choose(self.listed[index].leaves))
        self.earlier = button("Earlier", lambda: self.turn_to(self.first - PAGE))
        self.later = button("Later", lambda: self.turn_to(self.first + PAGE))
        self.paging = row(self.earlier, self.later)
        check = button("Check", self.typed.on_enter)
        clear = button("Clear", lambda: self.choose(()))
        self.solution_button = SolutionButton(self.reveal, self.conceal)
        super().__init__(
            row(self.player, self.typed, check, clear, self.solution_button),
            row(
                column(self.picker).add_class("gt-wide"),
                column(self.table, self.paging).add_class("gt-narrow"),
            ),
            self.message,
        )
        self.restart()

    def restart(self) -> None:
        self.best = best_strategy(self.tree, self.player.value)
        self.count = count_strategies(self.tree, self.player.value)
        self.found: dict[tuple[str, ...], Strategy] = {}
        self.turn_to(0)

    def reveal(self) -> None:
        self.own = self.chosen
        self.choose(self.best.leaves)

    def conceal(self) -> None:
        self.choose(self.own)

    def turn_to(self, first: int) -> None:
        self.first = first = max(0, first)
        self.page = list(
            islice(strategies(self.tree, self.player.value), first, first + PAGE)
        )
        self.earlier.disabled, self.later.disabled = (
            first == 0,
            first + PAGE >= self.count,
        )
        self.judge()

    def toggle(self, leaf: str) -> None:
        with suppress(GameTreeError):  # the click adds to what is typed, if it can
            self.chosen = self.leaves_in(self.typed.text)
        chosen = set(self.chosen) ^ {leaf}
        self.choose(tuple(name for name in self.tree.leaves if name in chosen))

    def read(self, text: str) -> None:
        with self.message.refusals():
            self.choose(self.leaves_in(text))

    def leaves_in(self, text: str) -> tuple[str, ...]:
        if text == ",".join(self.chosen):  # as written here, where a name has no quotes
            return self.chosen
        return read_leaves(self.tree, text)

    def choose(self, leaves: tuple[str, ...]) -> None:
        self.chosen = leaves
        self.typed.text = ",".join(leaves)
        self.judge()

    def judge(self) -> None:
        player = self.player.value
        check = check_strategy(self.tree, self.chosen, player)
        scene = self.stage.scene(strategy_looks(check))
        self.picker.show(scene, self.tree.leaves, self.chosen)

        revealed = self.solution_button.shown
        if check.value is not None and not revealed:
            found = Strategy(check.leaves, check.value, player, self.tree)
            self.found[check.leaves] = found
        self.list_strategies(revealed)

        if not self.chosen:
            self.message.say(f"Choose the leaves of a strategy for {player}.")
        elif check.value is None:
            self.message.say(check.reason, "✗ Not a strategy.", "bad")
        else:
            verdict = f"It guarantees {numeral(check.value)}, "
            if check.value == self.best.value:
                verdict += "and no strategy guarantees better."
            elif revealed:
                verdict += f"while the best guarantees {numeral(self.best.value)}."
            else:
                verdict += "but another guarantees better."
            self.message.say(f"{check.reason} {verdict}", "✓ A valid strategy.", "good")

    def list_strategies(self, revealed: bool) -> None:
        """Only those that the learner has found, until the solution is shown."""
        self.listed = self.page if revealed else list(self.found.values())
        title = f"You have found {len(self.found)}"
        if revealed:
            title = counted(self.count, "strategy", "strategies")
        if is_paged := revealed and self.count > PAGE:
            title += f": {self.first + 1:,} to {self.first + len(self.page):,}"
        visible(self.paging, is_paged)
        best = self.best.value
        rows = [
            [str(s), numeral(s.value) + (" (optimal)" if s.value == best else "")]
            for s in self.listed
        ]
        lit = (i for i, s in enumerate(self.listed) if s.leaves == self.chosen)
        self.table.show(title, ["Leaves", "Value"], rows, next(lit, None))


def strategy_checker(tree: Game, player: Player | str = MAX) -> StrategyChecker:
    """Click or type leaves to test them as a strategy. Solution lists them all."""
    return StrategyChecker(as_tree(tree), as_player(player))
