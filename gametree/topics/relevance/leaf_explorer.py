"""Drag one leaf's value, and watch the root's."""

import math
from dataclasses import replace

from gametree.drawing.scene import Box, Element, Line, Part, Text
from gametree.drawing.tree_stage import TreeStage
from gametree.model.game import MAX, Game
from gametree.model.tree import Tree
from gametree.model.unfold import as_tree
from gametree.model.words import numeral
from gametree.replay.steps import Look
from gametree.search.values import value_looks
from gametree.topics.relevance.irrelevant_leaves import reach
from gametree.widgets.card import Card
from gametree.widgets.parts import Message, Picker, Slider, button, row

SIDE = 230  # of the plot


class LeafExplorer(Card):
    def __init__(self, tree: Tree, leaf: str) -> None:
        self.tree, self.leaf, self.ranges = tree, leaf, reach(tree)
        self.values = slider_values(tree)
        # Lay out for the longest number, so that nothing moves during a drag.
        longest = max(self.values, key=lambda value: len(numeral(value)))
        widest = tree.with_leaves({leaf: longest})
        looks = value_looks(widest)
        self.stage = TreeStage(
            widest, [*looks.items(), (tree.initial, Look(numeral(longest)))]
        )
        self.slider = Slider("", self.values, self.redraw)
        self.slider.layout.flex = "1"
        self.picker, self.message = Picker(self.pick), Message(lines=2)
        reset = button("Reset", lambda: self.select(self.leaf))
        super().__init__(self.picker, row(self.slider, reset), self.message)
        self.select(leaf)

    def pick(self, leaf: str) -> None:
        if leaf != self.leaf:  # else the slider would jump back
            self.select(leaf)

    def select(self, leaf: str) -> None:
        self.leaf, self.slider.label = leaf, f"Value of {leaf}"
        self.slider.offer(self.values, self.tree.utility(leaf, MAX))
        self.redraw()

    def redraw(self) -> None:
        leaf, value = self.leaf, self.slider.value
        low, high = self.ranges[leaf]
        looks = value_looks(self.tree.with_leaves({leaf: value}))
        looks[leaf] = replace(looks[leaf], ring="current")
        scene = self.stage.scene(looks)
        height = max(scene.height, SIDE + 90)
        chart = Part(scene.width + 60, (height - SIDE) / 2 - 10, self.chart(value))
        scene = replace(
            scene, width=scene.width + SIDE + 90, height=height, branches=()
        )
        self.picker.show(scene.changed({"chart": chart}), self.tree.leaves, [leaf])

        root = looks[self.tree.initial].text
        now = f"With {leaf} = {numeral(value)} the root is {root}."
        if low == high:
            said = f"{leaf} is irrelevant: alone, no value of it moves the root."
        else:
            span = f"between {numeral(low)} and {numeral(high)}"
            said = f"{leaf} matters: the root follows it {span}."
        self.message.say(f"{said} Click another leaf to try that one.", now)

    def chart(self, value: float) -> tuple[Element, ...]:
        """The root's value against the leaf's, on equal axes."""
        finite = [v for v in self.values if math.isfinite(v)]
        start, end = finite[0], finite[-1]
        low, high = self.ranges[self.leaf]

        def along(x: float) -> float:
            return float(SIDE * (min(max(x, start), end) - start) / (end - start))

        def point(x: float) -> tuple[float, float]:
            return along(x), SIDE - along(min(max(x, low), high))

        x, y = point(value)
        root = numeral(min(max(value, low), high))
        return (
            Line(((0, -8), (0, SIDE), (SIDE + 8, SIDE)), "", "ink"),
            Line(((0, y), (x, y), (x, SIDE)), "", "line", 1, dashed=True),
            Line(tuple(map(point, (start, low, high, end))), "", "path", 4),
            Box(x, y, 15, 15, 15, "current", "ink"),
            Text(x, SIDE + 14, numeral(value), 16, bold=True),
            Text(-10, y, root, 16, bold=True, anchor="end"),
            Text(SIDE / 2, SIDE + 38, f"value of {self.leaf}", 16, "muted"),
            Text(-30, -24, "value of the root", 16, "muted", anchor="start"),
        )


def slider_values(tree: Tree) -> list[float]:
    """Every leaf's value, and round steps that reach a little past them all."""
    leaves = [tree.utility(leaf, MAX) for leaf in tree.leaves]
    finite = [value for value in leaves if math.isfinite(value)] or [0]
    span = max(finite) - min(finite) or 1
    digits = 1 - math.floor(math.log10(span / 2))
    if all(value == int(value) for value in finite):
        digits = min(digits, 0)
    step = 10**-digits
    margin = max(2, round(span / step / 8))
    first, last = round(min(finite) / step) - margin, round(max(finite) / step) + margin
    return sorted({*leaves, *(round(i * step, digits) for i in range(first, last + 1))})


def leaf_explorer(tree: Game, leaf: str | None = None) -> LeafExplorer:
    """Click a leaf and drag its value, beside a plot of the root's value."""
    tree = as_tree(tree)
    return LeafExplorer(tree, next(iter(tree.leaves)) if leaf is None else leaf)
