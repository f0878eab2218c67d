"""How big each part of a tree's picture is, and where it stands.

What the tree itself says takes room only at its own node. What a search adds takes
room along the whole level, or the gaps would tell where it is going to stand.
"""

import math
from collections import defaultdict
from collections.abc import Iterable

from gametree.drawing.layout import LAYOUTS
from gametree.drawing.nodes import SMALL, edge_labels, pill_width, shortened
from gametree.drawing.scene import text_width
from gametree.model.drafts import Position
from gametree.model.game import CHANCE, MAX, MIN, called
from gametree.model.tree import Node, Tree
from gametree.model.words import numeral, one_line
from gametree.replay.steps import Look

DIAMOND = 1.45  # how much wider it is, since its corners hold nothing
TRIANGLE = 1.55  # likewise
FORK = 0.4  # how far above a MIN triangle's tip its edges meet, or they would form an X
FOOT = 18  # below a position, for its value
NAME_GAP = 7  # between an inner node and its name

Row = tuple[int, bool]  # a level's depth; and its inner nodes, or else its leaves


class TreePlan:
    def __init__(
        self, tree: Tree, looks: Iterable[tuple[str, Look]], layout: str, shapes: str
    ) -> None:
        self.tree, self.triangles = tree, shapes == "triangles"
        self.movers = _movers_by_level(tree)
        self.positions = any(
            n.position and n.position.text for n in tree.nodes.values()
        )
        self.labels = edge_labels(tree)
        if self.positions:
            self._drop_the_word_that_repeats()
        self._gather(looks)
        self._size_nodes()
        self._space_levels()
        self.room = {name: self._room(node) for name, node in tree.nodes.items()}

        xs = LAYOUTS[layout](tree, self.room)
        # A tag may hang over its neighbours, but not over the picture's edge.
        tags = {row: _widest(texts) for row, texts in self.tags.items()}
        overhang = {name: tags.get(_row(tree[name]), 0) / 2 for name in tree}
        start = min(xs[n] - max(self.room[n][0], overhang[n]) for n in tree)
        names = (name for level in self.movers.values() for name in level)
        gutter = _widest(names) + 7
        self.xs = {name: x - start + gutter for name, x in xs.items()}
        ends = (x + max(self.room[n][1], overhang[n]) for n, x in self.xs.items())
        self.width = math.ceil(max(ends)) + 6
        foot = FOOT if self.values[tree.height, False] else 0
        self.height = math.ceil(self.tops[-1] + self.leaf_height) + foot + 26

    def _drop_the_word_that_repeats(self) -> None:
        """Under "take 1" and "take 2" on the first level, "1" and "2" are enough."""
        moves = {n.name: n.move for n in self.tree.nodes.values() if n.parent}
        first_words = {move.partition(" ")[0] for move in moves.values()}
        if len(first_words) == 1 and all(" " in move for move in moves.values()):
            for name in moves:
                if self.tree[name].depth > 1:
                    self.labels[name] = self.labels[name].partition(" ")[2]

    def _gather(self, looks: Iterable[tuple[str, Look]]) -> None:
        """Every text that will be shown, by where it stands."""
        self.inside: dict[bool, set[str]] = {True: set(), False: set()}
        self.values: dict[Row, set[str]] = defaultdict(set)  # below a position
        self.notes: dict[Row, set[str]] = defaultdict(set)
        self.tags: dict[Row, set[str]] = defaultdict(set)
        badges, nodes = set(), self.tree.nodes
        for node in nodes.values():
            if node.value is not None and self.is_pictured(node):
                self.values[_row(node)].add(numeral(node.value))
        for name, look in looks:
            if name not in nodes:  # it is in a tree beside this one
                continue
            node = nodes[name]
            if look.text and self.is_pictured(node):
                self.values[_row(node)].add(one_line(look.text))
            elif look.text and look.text != own_text(node):
                self.inside[bool(node.children)].add(look.text)
            if look.note:
                self.notes[_row(node)].add(look.note)
            if look.tag:
                self.tags[_row(node)].add(look.tag)
            badges.add(look.badge)
        self.badge = _widest(badges)
        self.row_widths = {
            row: max(_widest(self.notes[row]) - 6, _widest(self.values[row]) - 4)
            for row in {*self.notes, *self.values}
        }

    def _size_nodes(self) -> None:
        inner, leaf = _widest(self.inside[True]) + 1, _widest(self.inside[False]) + 1
        self.inner_width, self.leaf_width = max(42, inner), max(34, leaf)
        self.inner_height, self.leaf_height = min(self.inner_width, 54), 34.0
        if self.positions:
            positions = (node.position for node in self.tree.nodes.values())
            boards = [each.board for each in positions if each and each.board]
            cells = max((max(len(b), *map(len, b)) for b in boards), default=1)
            tall = self.tree.height > 4  # so every pixel of height counts
            self.cell = max(8, min(13, (30 if tall else 39) / cells))
            height = max(36, self.cell * cells + (6 if tall else 10))
            self.leaf_height = height * (1.2 if CHANCE in self.tree.movers else 1)
            # A circle must hold the board's corners.
            self.inner_height = self.leaf_height * (1.22 if boards else 1)
            self.inner_width = max(self.inner_height, inner)
            self.leaf_width = max(self.leaf_height, leaf)
        self.is_pointed = self.triangles and not self.tree.numbered_players
        if self.is_pointed:
            self.inner_height *= 1.35

    def _space_levels(self) -> None:
        """The top of each level, and how far above that its edges' labels stand."""
        labels: dict[int, set[str]] = defaultdict(set)
        for name, label in self.labels.items():
            if label:  # a badge may go above it
                labels[self.tree[name].depth].add("\n" * bool(self.badge) + label)
        self.tops, self.label_rise = [8 + self._above(0)], [0.0]
        for depth in range(1, self.tree.height + 1):
            above = self._above(depth)
            foot = FOOT if self.values[depth - 1, True] else 0
            gap, rise = max(44 + 0.6 * above, foot + above + 14), 16.0
            if labels[depth]:
                band = SMALL * _lines(labels[depth]) + 5
                bare = 16 if self.positions or above else 30  # some edge must show
                gap = foot + band + above + bare
                rise = above + band / 2 + bare / 2
                if _widest(labels[depth]) > 2 * self.inner_width:
                    gap = max(gap, 2.2 * rise)  # edges are further apart lower down
            self.tops.append(self.tops[-1] + self.inner_height + gap)
            self.label_rise.append(rise)

    def _above(self, depth: int) -> float:
        rows = (depth, True), (depth, False)
        texts = [text for row in rows for text in self.tags[row] | self.notes[row]]
        return SMALL * _lines(texts) + 10 if texts else 0

    def _room(self, node: Node) -> tuple[float, float]:
        width = self.width_of(node)
        left = right = max(width, self.row_widths.get(_row(node), 0)) / 2 + 4
        if node.children:
            name = NAME_GAP + text_width(self.caption(node), SMALL)
            left, right = max(left, width / 2 + name + 1), right + 1
        else:
            left = right = max(left, text_width(node.name, SMALL + 2) / 2 + 4)
        if label := _widest([self.labels[node.name]]) / 2:
            label = max(label, label / 2 + self.badge / 4)  # no badge may hide it
            label += 2 if node.probability else 0  # or two fractions would read as one
            # Beside a sibling it needs more, since their edges draw together. A short
            # one gets as much on both sides, or cousins would look like siblings.
            siblings = self.tree[str(node.parent)].children
            inwards = label / (1 - self.lean(node))
            outwards = max(label, min(inwards, self.inner_width))
            left = max(left, outwards if node.name == siblings[0] else inwards)
            right = max(right, outwards if node.name == siblings[-1] else inwards)
        return left, right

    def width_of(self, node: Node) -> float:
        if not self.is_pictured(node):
            own = pill_width(own_text(node), SMALL + 2) + 2
        elif node.position and not node.position.board:
            own = pill_width(shortened(node.position.text), SMALL) + 4
        else:
            own = 0
        if not node.children:
            return max(self.leaf_width, own)
        width = max(self.inner_width, own)
        if node.player is CHANCE:
            return max(width, self.inner_height) if self.is_pointed else DIAMOND * width
        return TRIANGLE * width if self.is_pointed else width

    def height_of(self, node: Node) -> float:
        return self.inner_height if node.children else self.leaf_height

    def shape(self, node: Node) -> str:
        if node.player is CHANCE:
            return "circle" if self.triangles else "diamond"
        if node.player is MAX:
            return "up" if self.triangles else "square"
        if node.player is MIN:
            return "down" if self.triangles else "circle"
        return "square" if node.children else "leaf"

    def caption(self, node: Node) -> str:
        """Numbered players all have squares, so on a shared level it says whose."""
        players = [name for name in self.movers[node.depth] if name != called(CHANCE)]
        shared = isinstance(node.player, int) and len(players) > 1
        return f"{node.name} (P{node.player})" if shared else node.name

    def is_pictured(self, node: Node) -> bool:
        return bool(self.positions and node.position and _has_picture(node.position))

    def edge_height(self, node: Node) -> float:
        parent = self.tree[str(node.parent)]
        foot = 1 - FORK if self.shape(parent) == "down" else 1
        return (
            self.tops[node.depth] - self.tops[parent.depth] - foot * self.inner_height
        )

    def lean(self, node: Node) -> float:
        """How far up the edge from this node its label stands, from 0 to 1."""
        if node.parent is None:
            return 0
        return self.label_rise[node.depth] / self.edge_height(node)


def own_text(node: Node) -> str:
    return "" if node.value is None else numeral(node.value)


def _row(node: Node) -> Row:
    return node.depth, bool(node.children)


def _movers_by_level(tree: Tree) -> dict[int, set[str]]:
    movers: dict[int, set[str]] = {}
    for node in tree.nodes.values():
        if node.player:
            movers.setdefault(node.depth, set()).add(called(node.player))
    return movers


def _has_picture(position: Position) -> bool:
    """An empty pile has none, which leaves room for its value."""
    return bool("".join(position.board).strip() if position.board else position.text)


def _lines(texts: Iterable[str]) -> int:
    return 1 + max(text.count("\n") for text in texts)


def _widest(texts: Iterable[str]) -> float:
    return max((pill_width(text, SMALL) for text in texts if text), default=0)
