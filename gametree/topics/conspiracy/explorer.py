"""Which leaves must conspire to give the root a chosen value."""

from collections.abc import Iterable
from math import inf, isfinite

from gametree.drawing.tree_stage import TreeStage, check_drawable
from gametree.model.game import Game
from gametree.model.unfold import as_tree
from gametree.model.words import listed, numeral
from gametree.replay.steps import Look
from gametree.search.minimax import node_values
from gametree.topics.conspiracy.conspiracy_number import conspiracy_numbers
from gametree.widgets.card import Card
from gametree.widgets.parts import Message, Picker, Slider, SolutionButton, button, row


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
        self.slider = Slider("Target value", sorted({*targets, x}), self.retarget, x)
        self.picker, self.message = Picker(self.pick), Message(lines=2)
        self.solution_button = SolutionButton(self.show, self.show)
        controls = row(self.slider, button("Clear", self.clear), self.solution_button)
        super().__init__(controls, self.picker, self.message)
        self.retarget()

    @property
    def changed(self) -> list[str]:
        return self.smallest if self.solution_button.shown else self.own

    def retarget(self) -> None:
        self.cn, self.smallest = conspiracy_numbers(self.tree, self.slider.value)
        self.own: list[str] = []
        self.show()

    def clear(self) -> None:
        self.choose(set())

    def pick(self, leaf: str) -> None:
        self.choose({*self.changed} ^ {leaf})

    def choose(self, leaves: set[str]) -> None:
        self.own = [name for name in self.changeable if name in leaves]
        self.solution_button.shown = False
        self.show()

    def show(self) -> None:
        tree, x, looks = self.tree, self.slider.value, {}
        changeable = set(self.changeable)
        after = node_values(tree.with_leaves(dict.fromkeys(self.changed, x)))
        # Until a smallest conspiracy is found, the numbers would show the way.
        least = self.cn[tree.initial]
        done = least == inf or (after[tree.initial], len(self.changed)) == (x, least)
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
        scene = TreeStage(tree, [(name, room) for name in tree]).scene(looks)
        self.picker.show(scene, self.changeable, self.changed)
        verdict = f"cn({tree.initial}, {numeral(x)}) = {_count(least)}."
        self.message.say(self.outcome(x, after[tree.initial]), verdict if done else "")

    def outcome(self, x: float, reached: float) -> str:
        least, target = self.cn[self.tree.initial], numeral(x)
        if least == 0:
            return f"The root is worth {target} already."
        if least == inf:
            return f"Finished games stand in the way: no conspiracy reaches {target}."
        if not self.changed:
            return f"Click leaves to change them to {target}. How few will do?"
        said = f"With {listed(self.changed)} changed to {target}, the root is worth "
        if reached != x:
            return f"{said}{numeral(reached)}, not yet {target}."
        if len(self.changed) > least:
            return f"{said}{target}, but fewer leaves would do."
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
    """Slide to a value x, and click the fewest leaves that bring the root to it."""
    return ConspiracyExplorer(tree, x)
