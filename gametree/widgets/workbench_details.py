"""The workbench's controls for a node's mover, probabilities and move name."""

from collections.abc import Callable

from gametree.model import editing
from gametree.model.game import CHANCE, Value, called, movers_of
from gametree.model.tree import Tree
from gametree.notation.atoms import check_name, read_number, read_numbers, words_in
from gametree.notation.values import as_probability
from gametree.widgets.boxes import TextLine
from gametree.widgets.parts import dropdown, row, visible

TreeChange = Callable[[Callable[[], Tree]], None]  # is given what makes the new tree


class NodeDetails:
    def __init__(self, change: TreeChange) -> None:
        self.change, self.name = change, ""
        self.mover = dropdown("Mover", [], self.set_mover)
        self.odds = TextLine("Probabilities", self.set_odds, "1/4, 3/4, then Enter")
        self.move = TextLine("Move to here", self.set_move, "a name, then Enter")
        self.box = row(self.mover, self.odds, self.move)

    def update(self, tree: Tree, name: str) -> None:
        node = tree[name]
        self.name = ""  # so that filling the controls in changes nothing
        self.mover.options = [(called(mover), mover) for mover in movers_of(tree)]
        self.mover.value = tree.player(name)
        self.odds.text = ", ".join(
            str(tree[c].probability or "") for c in node.children
        )
        self.move.text = node.move
        self.tree, self.name = tree, name
        visible(self.mover, bool(node.children))
        visible(self.odds, node.player is CHANCE)
        visible(self.move, node.parent is not None)

    def set_mover(self) -> None:
        if name := self.name:
            self.change(lambda: editing.with_mover(self.tree, name, self.mover.value))

    def set_odds(self, text: str) -> None:
        def edit() -> Tree:
            odds = [as_probability(word) for word in words_in(text)]
            return editing.with_probabilities(self.tree, {self.name: odds})

        self.change(edit)

    def set_move(self, text: str) -> None:
        def edit() -> Tree:
            check_name(text.strip() or None)
            return editing.with_move(self.tree, self.name, text.strip())

        self.change(edit)


def read_leaf_value(tree: Tree, text: str) -> Value:
    """One number or, where the leaves hold payoffs, one for each player."""
    return read_numbers(text) if tree.numbered_players else read_number(text)
