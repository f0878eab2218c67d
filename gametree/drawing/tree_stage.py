"""A tree laid out once, so that every frame puts each node in the same place."""

from collections.abc import Iterable
from dataclasses import replace

from gametree.drawing.board import board_elements
from gametree.drawing.layout import LAYOUTS
from gametree.drawing.nodes import (
    EDGES,
    SMALL,
    TONES,
    fitted,
    outline,
    pill,
    shortened,
)
from gametree.drawing.palette import Palette
from gametree.drawing.scene import Branch, Element, Line, Part, Scene, Text
from gametree.drawing.tree_plan import FOOT, NAME_GAP, TreePlan, own_text
from gametree.model.errors import GameTreeError, check_option
from gametree.model.game import CHANCE, called
from gametree.model.lottery import lottery_at
from gametree.model.tree import Node, Tree
from gametree.model.words import counted, listed, one_line
from gametree.replay.steps import PLAIN, Look, Looks

MAX_DRAWN = 20_000
FROM_BASE = 0.27  # how far into a triangle its text stands


class TreeStage:
    def __init__(
        self,
        tree: Tree,
        looks: Iterable[tuple[str, Look]] = (),
        layout: str = "tidy",
        shapes: str = "squares",
    ) -> None:
        """`looks` are all that any node will have, so that there is room for each."""
        check_option("layout", layout, LAYOUTS)
        check_option("shapes", shapes, ["squares", "triangles"])
        check_drawable(tree)
        self.tree, self.layout = tree, layout
        self.plan = TreePlan(tree, looks, layout, shapes)

    def place_of_value(self, name: str) -> tuple[float, float, float]:
        """The centre of an inner node's value, and the width that it may have."""
        plan, node = self.plan, self.tree[name]
        x, top = plan.xs[name], plan.tops[node.depth]
        if plan.is_pictured(node):
            width = plan.row_widths.get((node.depth, True), 0)
            return x, top + plan.inner_height + FOOT / 2, width
        return x, top + self._middle(node), plan.inner_width - 10

    def place_of_note(self, name: str) -> tuple[float, float]:
        return self.plan.xs[name], self.plan.tops[self.tree[name].depth] - 14

    def scene(self, looks: Looks) -> Scene:
        """The whole picture. A node that `looks` leaves out is plain."""
        plan = self.plan
        layers: dict[str, dict[str, Part]] = {"edge": {}, "label": {}, "node": {}}
        for name in self.tree:
            for key, part in self.parts(name, looks.get(name) or Look()).items():
                layers[key.partition(":")[0]][key] = part
        parts = {"levels": self._levels()} | layers["edge"] | layers["label"]
        scene = Scene(
            plan.width, plan.height, parts | layers["node"], describe(self.tree, looks)
        )
        if self.layout != "tidy":
            return scene
        branches = (
            Branch(n.name, n.parent, *plan.room[n.name], plan.lean(n))
            for n in self.tree.nodes.values()
        )
        return replace(scene, branches=tuple(branches))

    def parts(self, name: str, look: Look) -> dict[str, Part]:
        """One node, the edge down to it, and the label on that edge."""
        plan, node, hidden = self.plan, self.tree[name], look.tone == "hidden"
        x, y = plan.xs[name], plan.tops[node.depth]
        text = _text(node, look)
        elements = () if hidden else tuple(self._node(node, look, text))
        what = f"{called(node.player)} node" if node.player else "Leaf"
        spoken = f"{what} {name} {one_line(text)}"
        parts = {f"node:{name}": Part(x, y, elements, name, spoken.strip())}
        if node.parent is not None:
            dx, dy = plan.xs[node.parent] - x, -plan.edge_height(node)
            edge = Line(((0, 0), (dx, dy)), "", *EDGES[look.edge])
            parts[f"edge:{name}"] = Part(x, y, () if hidden else (edge,))
            rise = plan.label_rise[node.depth]
            label = () if hidden else tuple(self._label(node, look.badge))
            parts[f"label:{name}"] = Part(x - dx * rise / dy, y - rise, label)
        return parts

    def dot(self, looks: Looks, palette: Palette) -> str:
        from gametree.drawing.dot import tree_diagram  # which loads graphviz

        return str(tree_diagram(self.tree, looks, palette).source)

    def _middle(self, node: Node) -> float:
        """How far down the node its text or its board is centred."""
        plan = self.plan
        height = plan.height_of(node)
        inset = plan.leaf_height / 2 if plan.is_pictured(node) else FROM_BASE * height
        return {"up": height - inset, "down": inset}.get(plan.shape(node), height / 2)

    def _label(self, node: Node, badge: str) -> list[Element]:
        label = self.plan.labels[node.name]
        if badge:
            below = f"\n{label}" if label else ""
            y = -SMALL / 2 * badge.count("\n")
            return pill(y, badge + below, SMALL, "bad_fill", "bad", "bad")
        return pill(0, label, SMALL, "paper", "ink", "") if label else []

    def _node(self, node: Node, look: Look, text: str) -> list[Element]:
        plan = self.plan
        width, shape = plan.width_of(node), plan.shape(node)
        height, middle = plan.height_of(node), self._middle(node)
        fill, ink, _ = TONES[look.tone]
        elements, foot = outline(shape, width, height, look), 0
        if node.position and plan.is_pictured(node):
            foot = FOOT if plan.values[node.depth, False] else 0
            if board := node.position.board:
                plain = "" if look.tone not in ("MAX", "MIN", "pruned") else ink
                elements += board_elements(board, plan.cell, middle, plain)
            else:
                words = shortened(node.position.text)
                elements.append(Text(0, middle, words, SMALL, ink))
            if text:
                y = height + FOOT / 2 - 1
                elements += pill(y, one_line(text), SMALL, fill, ink, "ink")
        elif text:
            elements += fitted(text, shape, width, height, middle, ink)
        if node.children:
            x, y = -width / 2 - NAME_GAP, 8 if shape == "down" else height / 2
            elements.append(
                Text(x, y, plan.caption(node), SMALL, "muted", anchor="end")
            )
        else:
            dim = "muted" if look.tone == "pruned" else "ink"
            elements.append(
                Text(0, height + foot + 14, node.name, SMALL + 1, dim, True)
            )
        if above := look.tag or look.note:
            y = -15 - SMALL / 2 * above.count("\n")
            elements += pill(y, above, SMALL, "tag", "ink")
        return elements

    def _levels(self) -> Part:
        elements = []
        for depth, names in self.plan.movers.items():
            middle = self.plan.tops[depth] + self.plan.inner_height / 2
            for row, name in enumerate(sorted(names)):
                y = middle + 17 * (row - (len(names) - 1) / 2)
                elements.append(Text(4, y, name, SMALL, "muted", True, "start"))
        return Part(0, 0, tuple(elements))


def check_drawable(tree: Tree) -> None:
    if len(tree) > MAX_DRAWN:
        raise GameTreeError(
            f"This tree has {len(tree):,} nodes, and a picture holds at most "
            f"{MAX_DRAWN:,}. Draw its top: gt.unfold(game, depth=3)."
        )


def _text(node: Node, look: Look) -> str:
    return own_text(node) if look.text is None else look.text


def describe(tree: Tree, looks: Looks) -> str:
    """What the picture shows, and nothing that it hides."""
    hidden = {name for name, look in looks.items() if look.tone == "hidden"}
    if hidden:
        shown = counted(len(tree) - len(hidden), "node")
        return f"A game tree that has grown to {shown}."
    texts = {name: _text(tree[name], looks.get(name, PLAIN)) for name in tree.leaves}
    leaves = [
        f"{name} = {one_line(text)}" if text else name for name, text in texts.items()
    ]
    return (
        f"A game tree with {counted(len(tree), 'node')} on "
        f"{counted(tree.height + 1, 'level')}, and {called(tree.player(tree.initial))} "
        f"at the root. Leaves from the left: {listed(leaves, most=20)}.{_odds(tree)}"
    )


def _odds(tree: Tree) -> str:
    said = [
        f"{name} ({', '.join(lottery_at(tree, name).texts)})"
        for name, node in tree.nodes.items()
        if node.player is CHANCE
    ]
    return f" Chance nodes, with their probabilities: {listed(said)}." if said else ""
