"""Which leaves must conspire to give the root a chosen value."""

from collections.abc import Iterable
from math import inf, isfinite

from gametree.drawing.tree_stage import TreeStage, check_drawable
from gametree.model.game import Game
from gametree.model.unfold import as_tree
from gametree.model.words import counted, listed, numeral
from gametree.replay.steps import Look
from gametree.search.minimax import node_values
from gametree.topics.conspiracy.conspiracy_number import conspiracy_numbers
from gametree.widgets.card import Card
from gametree.widgets.parts import Message, Picker, Slider, button, row


class ConspiracyExplorer(Card):
    def __init__(self, game: Game, x: float | None) -> None:
        self.tree = tree = as_tree(game)
        check_drawable(tree)
        self.values = node_values(tree)
        self.changeable = [
            leaf
            for leaf in tree.leaves
            if not ((at := tree[leaf].position) and at.over)
        ]
        value, targets = self.values[tree.initial], _targets(tree.leaves.values())
        if x is None:
            x = min((target for target in targets if target > value), default=value)
        conspiracy_numbers(tree, x)  # refuses a bad x
        self.slider = Slider("Target value", sorted({*targets, x}), self.solve, x)
        self.picker, self.message = Picker(self.pick), Message(lines=2)
        controls = row(
            self.slider,
            button("Show a smallest conspiracy", self.solve),
            button("Let me try", self.clear),
        )
        super().__init__(controls, self.picker, self.message)
        self.solve()

    def solve(self) -> None:
        self.cn, self.changed = conspiracy_numbers(self.tree, self.slider.value)
        self.show()

    def clear(self) -> None:
        self.changed = []
        self.show()

    def pick(self, leaf: str) -> None:
        chosen = {*self.changed} ^ {leaf}
        self.changed = [name for name in self.changeable if name in chosen]
        self.show()

    def show(self) -> None:
        tree, x, looks = self.tree, self.slider.value, {}
        changeable = set(self.changeable)
        after = node_values(tree.with_leaves(dict.fromkeys(self.changed, x)))
        # The numbers at the inner nodes would show a learner the way.
        done = after[tree.initial] == x or self.cn[tree.initial] == inf
        for name, value in self.values.items():
            text, moved = numeral(value), after[name] != value or name in self.changed
            looks[name] = Look(
                f"{text}→{numeral(after[name])}" if moved else text,
                "chosen" if name in self.changed else "done" if moved else "plain",
                edge="path" if moved else "plain",
                note=f"cn {_count(self.cn[name])}" * (done and name not in changeable),
            )
        # Room for the longest label, so that the tree keeps still.
        longest = max(
            map(numeral, [*self.values.values(), *self.slider.values]), key=len
        )
        room = Look(f"{longest}→{longest}", note=f"cn {len(self.changeable)}")
        scene = TreeStage(tree, [room]).scene(looks)
        self.picker.show(scene, self.changeable, self.changed)
        verdict = f"cn({tree.initial}, {numeral(x)}) = {_count(self.cn[tree.initial])}."
        self.message.say(self.outcome(x, after[tree.initial]), verdict)

    def outcome(self, x: float, reached: float) -> str:
        least, target = self.cn[self.tree.initial], numeral(x)
        if least == 0:
            return f"The root is worth {target} already."
        if least == inf:
            return f"Finished games stand in the way: no conspiracy reaches {target}."
        needed = counted(int(least), "leaf", "leaves")
        if not self.changed:
            return (
                f"Click leaves to change them to {target}. Find {needed} that will do."
            )
        said = f"With {listed(self.changed)} changed to {target}, the root is worth "
        if reached != x:
            return f"{said}{numeral(reached)}, not yet {target}."
        if len(self.changed) > least:
            return f"{said}{target}, but {needed} would do."
        return f"{said}{target}. No smaller set of leaves can do it."


def _count(cn: float) -> str:
    return "∞" if cn == inf else str(cn)


def _targets(values: Iterable[float]) -> list[float]:
    """The leaves' values and one beyond each end; all between, if whole and few."""
    targets = set(values)
    finite = [value for value in targets if isfinite(value)] or [0]
    low, high = min(finite) - 1, max(finite) + 1
    if high - low <= 30 and all(value == int(value) for value in finite):
        targets.update(range(int(low), int(high)))
    return sorted({*targets, low, high})


def conspiracy_explorer(tree: Game, x: float | None = None) -> ConspiracyExplorer:
    """Slide to a value x and see a smallest conspiracy, or click to try your own."""
    return ConspiracyExplorer(tree, x)
