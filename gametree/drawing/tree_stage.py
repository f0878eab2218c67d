"""A tree laid out once, so that every frame puts each node in the same place."""

from collections.abc import Iterable
from dataclasses import replace

from gametree.drawing.board import board_elements
from gametree.drawing.layout import LAYOUTS
from gametree.drawing.nodes import (
    EDGES,
    TONES,
    edge_labels,
    fitted,
    outline,
    pill,
    pill_width,
    shortened,
)
from gametree.drawing.palette import Palette
from gametree.drawing.scene import Branch, Element, Line, Part, Scene, Text, text_width
from gametree.model.drafts import Position
from gametree.model.errors import GameTreeError, check_option
from gametree.model.game import CHANCE, MAX, MIN, called
from gametree.model.lottery import lottery_at
from gametree.model.tree import Node, Tree
from gametree.model.words import counted, listed, numeral, one_line
from gametree.replay.steps import PLAIN, Look, Looks

MAX_DRAWN = 20_000
GUTTER = 50  # at the least, for the names of the levels
DIAMOND = 1.45  # how much wider it is, since its corners hold nothing
TRIANGLE = 1.55  # likewise
FROM_BASE = 0.27  # how far into a triangle its text stands
FORK = 0.4  # how far above a MIN triangle's tip its edges meet, or they would form an X
NAME_SIZE, LABEL_SIZE = 14, 12  # text sizes


class TreeStage:
    def __init__(
        self,
        tree: Tree,
        looks: Iterable[Look] = (),
        layout: str = "tidy",
        shapes: str = "squares",
        notes_on_leaves: bool = True,
    ) -> None:
        """`looks` are all those that will be shown, so that there is room for each."""
        check_option("layout", layout, LAYOUTS)
        check_option("shapes", shapes, ["squares", "triangles"])
        check_drawable(tree)
        self.tree, self.layout, self.triangles = tree, layout, shapes == "triangles"
        self.labels, self.levels = edge_labels(tree), _movers_by_level(tree)
        self.notes_on_leaves = notes_on_leaves
        self._measure(list(looks))
        self.room = {name: self._room(node) for name, node in tree.nodes.items()}
        xs = LAYOUTS[layout](tree, self.room)
        start = min(
            xs[name] - max(self.room[name][0], self._overhang(name)) for name in xs
        )
        names = {name for level in self.levels.values() for name in level}
        gutter = max(GUTTER, _widest(names, 14) + 4)
        self.xs = {name: x - start + gutter for name, x in xs.items()}
        ends = (x + max(self.room[n][1], self._overhang(n)) for n, x in self.xs.items())
        self.width = max(ends) + 8
        self.height = self._top(tree.height) + self.leaf[1] + self.foot + 26

    def _measure(self, looks: list[Look]) -> None:
        nodes = self.tree.nodes.values()
        positions = [node.position for node in nodes if node.position]
        values = {numeral(n.value) for n in nodes if n.value is not None}
        texts = {look.text for look in looks if look.text}
        self.positions = any(position.text for position in positions)
        self.tag = _widest({look.tag for look in looks}, LABEL_SIZE + 3)
        self.note = _widest({look.note for look in looks}, LABEL_SIZE)
        self.label_size = LABEL_SIZE if self.positions else NAME_SIZE
        self.move = _widest(set(self.labels.values()), self.label_size)
        if CHANCE in self.tree.movers:  # no badge may hide a probability
            self.move = max(self.move, _widest({look.badge for look in looks}, 10))
            self.move += 4  # or fractions side by side would read as one
        if self.positions:
            boards = [p.board for p in positions if p.board]
            cells = max((max(len(b), *map(len, b)) for b in boards), default=1)
            tall = self.tree.height > 4  # so every pixel of height counts
            self.cell = max(8, min(13, (32 if tall else 39) / cells))
            words = {shortened(p.text) for p in positions if not p.board}
            height = max(36, self.cell * cells + (6 if tall else 10))
            if CHANCE in self.tree.movers:
                height *= 1.2
            width = max(height, _widest(words, LABEL_SIZE) + 4)
            grow = 1.25 if boards else 1  # a circle must hold the board's corners
            self.leaf, self.inner = (
                (width, height),
                (max(width, height * grow), height * grow),
            )
            self.value = _widest(values | set(map(one_line, texts)), LABEL_SIZE)
        else:
            width = max(42, _widest(texts, 15) + 1)
            self.leaf = (max(36, _widest(values, 17) + 2), 34)
            self.inner = (width, min(width, 54))
            self.value = 0
        self.chance_width = DIAMOND * self.inner[0]
        if self.triangles and not self.tree.numbered_players:
            self.chance_width = max(self.inner[0], 1.35 * self.inner[1])
            self.inner = (TRIANGLE * self.inner[0], 1.35 * self.inner[1])
        self.foot = 16 if self.value else 0  # a position's value hangs below it
        extra_lines = max((look.note.count("\n") for look in looks), default=0)
        above = 20 + LABEL_SIZE * extra_lines if self.tag or self.note else 0
        self.head = 12 + 1.2 * above
        gap = 35 + 1.3 * above + self.foot if self.move else 44 + 0.7 * above
        extra = self._extra_label_height(looks)
        if self.move and not self.positions and not above:
            extra += 16  # or a label would hide most of its edge
        self.pitch = self.inner[1] + gap + extra
        self.lean = (above + 16 + extra / 2) / (gap + extra) if self.move else 0.35

    def _extra_label_height(self, looks: list[Look]) -> float:
        lines = max(label.count("\n") for label in self.labels.values())
        if CHANCE in self.tree.movers:  # a badge goes above a probability
            lines += any(look.badge for look in looks)
        return lines * self.label_size

    def _width(self, node: Node) -> float:
        if node.player is CHANCE:
            return self.chance_width
        return self.inner[0] if node.children else self.leaf[0]

    def _height(self, node: Node) -> float:
        return self.inner[1] if node.children else self.leaf[1]

    def _shape(self, node: Node) -> str:
        if node.player is CHANCE:
            return "circle" if self.triangles else "diamond"
        if node.player is MAX:
            return "up" if self.triangles else "square"
        if node.player is MIN:
            return "down" if self.triangles else "circle"
        return "square" if node.children else "leaf"

    def _middle(self, node: Node) -> float:
        """How far down the node its text or its board is centred."""
        shape, height = self._shape(node), self._height(node)
        inset = self.leaf[1] / 2 if self._is_pictured(node) else FROM_BASE * height
        return {"up": height - inset, "down": inset}.get(shape, height / 2)

    def _caption(self, node: Node) -> str:
        """Numbered players all have squares, so on a shared level it says whose."""
        players = [name for name in self.levels[node.depth] if name != called(CHANCE)]
        shared = isinstance(node.player, int) and len(players) > 1
        return f"{node.name} (P{node.player})" if shared else node.name

    def _room(self, node: Node) -> tuple[float, float]:
        width = self._width(node)
        note = self.note if node.children or self.notes_on_leaves else 0
        half = max(width, note - 4, self.value, self.move / (1 - self.lean) - 8) / 2
        if not node.children:
            half = max(half, text_width(node.name, NAME_SIZE + 3) / 2)
            return half + 4, half + 4
        caption = text_width(self._caption(node), NAME_SIZE)
        return max(half + 4, width / 2 + caption + 11), half + 5

    def _overhang(self, name: str) -> float:
        return self.tag / 2 if self.tree[name].children else 0

    def _top(self, depth: int) -> float:
        return self.head + depth * self.pitch

    def place_of_value(self, name: str) -> tuple[float, float, float]:
        """The centre of an inner node's value, and the width that it may have."""
        node, (width, height) = self.tree[name], self.inner
        x, top = self.xs[name], self._top(node.depth)
        if self._is_pictured(node):
            return x, top + height + 7.5, self.value
        width /= TRIANGLE if self.triangles and not self.tree.numbered_players else 1
        return x, top + self._middle(node), width - 10

    def place_of_note(self, name: str) -> tuple[float, float]:
        return self.xs[name], self._top(self.tree[name].depth) - 13

    def _is_pictured(self, node: Node) -> bool:
        return bool(self.positions and node.position and _has_picture(node.position))

    def scene(self, looks: Looks) -> Scene:
        """The whole picture. A node that `looks` leaves out is plain."""
        layers: dict[str, dict[str, Part]] = {"edge": {}, "label": {}, "node": {}}
        for name in self.tree:
            for key, part in self.parts(name, looks.get(name) or Look()).items():
                layers[key.partition(":")[0]][key] = part
        parts = {"levels": self._levels()} | layers["edge"] | layers["label"]
        scene = Scene(
            self.width, self.height, parts | layers["node"], describe(self.tree, looks)
        )
        if self.layout != "tidy":
            return scene
        branches = (
            Branch(n.name, n.parent, *self.room[n.name])
            for n in self.tree.nodes.values()
        )
        return replace(scene, branches=tuple(branches), lean=self.lean)

    def parts(self, name: str, look: Look) -> dict[str, Part]:
        """One node, the edge down to it, and the label on that edge."""
        node, hidden = self.tree[name], look.tone == "hidden"
        x, y = self.xs[name], self._top(node.depth)
        text = _text(node, look)
        elements = () if hidden else tuple(self._node(node, look, text))
        what = f"{called(node.player)} node" if node.player else "Leaf"
        spoken = f"{what} {name} {one_line(text)}"
        parts = {f"node:{name}": Part(x, y, elements, name, spoken.strip())}
        if node.parent is not None:
            dx, dy = self.xs[node.parent] - x, self.inner[1] - self.pitch
            if self._shape(self.tree[node.parent]) == "down":
                dy -= FORK * self.inner[1]
            edge = Line(((0, 0), (dx, dy)), "", *EDGES[look.edge])
            label: list[Element] = []
            if look.badge:
                odds = f"\n{self.labels[name]}" if node.probability else ""
                label = pill(0, look.badge + odds, LABEL_SIZE, "bad_fill", "bad", "bad")
            elif self.labels[name]:
                label = pill(0, self.labels[name], self.label_size, "paper", "ink", "")
            parts[f"edge:{name}"] = Part(x, y, () if hidden else (edge,))
            at = x + self.lean * dx, y + self.lean * dy
            parts[f"label:{name}"] = Part(*at, () if hidden else tuple(label))
        return parts

    def dot(self, looks: Looks, palette: Palette) -> str:
        from gametree.drawing.dot import tree_diagram  # which loads graphviz

        return str(tree_diagram(self.tree, looks, palette).source)

    def _node(self, node: Node, look: Look, text: str) -> list[Element]:
        width, shape = self._width(node), self._shape(node)
        height, middle = self._height(node), self._middle(node)
        fill, ink, _ = TONES[look.tone]
        elements, foot = outline(shape, width, height, look), 0
        if node.position and self._is_pictured(node):
            foot = self.foot
            if node.position.board:
                plain = "" if look.tone not in ("MAX", "MIN", "pruned") else ink
                elements += board_elements(
                    node.position.board, self.cell, middle, plain
                )
            else:
                elements.append(
                    Text(0, middle, shortened(node.position.text), LABEL_SIZE, ink)
                )
            if text:
                elements += pill(
                    height + 7.5, one_line(text), LABEL_SIZE, fill, ink, "ink"
                )
        elif text:
            elements += fitted(text, shape, width, height, middle, ink)
        if node.children:
            elements.append(
                Text(
                    -width / 2 - 8,
                    8 if shape == "down" else height / 2,
                    self._caption(node),
                    NAME_SIZE,
                    "muted",
                    anchor="end",
                )
            )
        else:
            dim = "muted" if look.tone == "pruned" else "ink"
            elements.append(
                Text(0, height + foot + 14, node.name, NAME_SIZE + 2, dim, True)
            )
        if look.tag:
            elements += pill(-16, look.tag, LABEL_SIZE + 3, "tag", "ink")
        elif look.note:
            elements += pill(
                -13 - LABEL_SIZE / 2 * look.note.count("\n"),
                look.note,
                LABEL_SIZE,
                "tag",
                "ink",
            )
        return elements

    def _levels(self) -> Part:
        elements = []
        for depth, names in self.levels.items():
            y = self._top(depth) + self.inner[1] / 2 - 8 * (len(names) - 1)
            for row, name in enumerate(sorted(names)):
                elements.append(Text(6, y + 16 * row, name, 14, "muted", True, "start"))
        return Part(0, 0, tuple(elements))


def _movers_by_level(tree: Tree) -> dict[int, set[str]]:
    movers: dict[int, set[str]] = {}
    for node in tree.nodes.values():
        if node.player:
            movers.setdefault(node.depth, set()).add(called(node.player))
    return movers


def check_drawable(tree: Tree) -> None:
    if len(tree) > MAX_DRAWN:
        raise GameTreeError(
            f"This tree has {len(tree):,} nodes, and a picture holds at most "
            f"{MAX_DRAWN:,}. Draw its top: gt.unfold(game, depth=3)."
        )


def _has_picture(position: Position) -> bool:
    """An empty pile has none, which leaves room for its value."""
    return bool("".join(position.board).strip() if position.board else position.text)


def _text(node: Node, look: Look) -> str:
    if look.text is not None:
        return look.text
    return "" if node.value is None else numeral(node.value)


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


def _widest(texts: set[str], size: float) -> float:
    return max((pill_width(text, size) for text in texts if text), default=0)
