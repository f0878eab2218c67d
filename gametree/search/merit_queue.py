"""The priority queue of SSS*."""

import heapq
from itertools import pairwise
from typing import NamedTuple

from gametree.model.tree import Tree
from gametree.model.watcher import Watcher

LIVE, SOLVED = "LIVE", "SOLVED"
Entry = tuple[str, str, float]  # node, status, merit


class Rank(NamedTuple):
    """The least is taken first.

    Ties go by place in the tree. By order of arrival, SSS* could read leaves that
    alpha-beta prunes.
    """

    minus_merit: float
    minus_depth: int  # 0 unless the deepest goes first
    place: int  # from the left


class MeritQueue:
    def __init__(self, tree: Tree, ties: str, watch: Watcher) -> None:
        self.tree, self.ties, self.watch = tree, ties, watch
        self.next_sibling = {
            left: right
            for node in tree.nodes.values()
            for left, right in pairwise(node.children)
        }
        self.solved: dict[str, float] = {}  # the merit of each SOLVED entry taken
        self._place = {name: index for index, name in enumerate(tree)}
        self._heap: list[tuple[Rank, Entry]] = []
        self._waiting: set[str] = set()
        self._open: set[str] = set()  # queued, or above something that may be

    def add(self, name: str, status: str, merit: float) -> None:
        depth = self.tree[name].depth if self.ties == "deepest" else 0
        rank = Rank(-merit, -depth, self._place[name])
        heapq.heappush(self._heap, (rank, (name, status, merit)))
        self._waiting.add(name)
        self._open.add(name)
        self.watch.fact("add", name, status=status, merit=merit, rank=rank)

    def take_best(self) -> Entry:
        while True:
            name, status, merit = heapq.heappop(self._heap)[-1]
            if name in self._waiting:  # otherwise it was dropped
                self._waiting.remove(name)
                if status is SOLVED:
                    self.solved[name] = merit
                self.watch.fact("take", name, status=status, merit=merit)
                return name, status, merit

    def drop_below(self, name: str) -> None:
        stack = list(reversed(self.tree[name].children))
        while stack:
            below = stack.pop()
            if below in self._open:
                self._open.remove(below)
                stack += reversed(self.tree[below].children)
                if below in self._waiting:
                    self._waiting.remove(below)
                    self.watch.fact("drop", below)
