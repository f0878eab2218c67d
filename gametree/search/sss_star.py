"""SSS*: always refine the cluster of strategies with the best bound."""

import heapq
from collections.abc import Mapping
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from gametree.model.errors import check_option
from gametree.model.game import MAX, MIN, Game
from gametree.model.tree import Tree
from gametree.model.unfold import as_tree
from gametree.model.watcher import Result, Watcher
from gametree.model.words import listed, numeral
from gametree.replay.listing import shows
from gametree.replay.recording import Event, Recording
from gametree.replay.steps import Panel, Prediction
from gametree.replay.story import TreeStory, prediction, tells, value_options

LIVE, SOLVED = "LIVE", "SOLVED"
Entry = tuple[str, str, float]  # node, status, merit
TIE_RULES = ("leftmost", "deepest")
QUEUE_ROWS = 10  # that are shown, which keeps a step's size fixed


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


def _sss_star(tree: Tree, queue: MeritQueue, watch: Watcher) -> float:
    queue.add(tree.initial, LIVE, inf)
    while True:
        name, status, h = queue.take_best()
        node = tree[name]
        if status is LIVE and not node.children:
            # LIVE leaf: read it
            value = tree.utility(name, MAX)
            queue.add(name, SOLVED, min(h, value))
            watch.read(name, value)
        elif status is LIVE and node.player is MAX:
            # LIVE MAX node: every move
            for child in node.children:
                queue.add(child, LIVE, h)
            watch.enter(name, MAX, node.children)
        elif status is LIVE:
            # LIVE MIN node: the first reply
            queue.add(node.children[0], LIVE, h)
            watch.enter(name, MIN, node.children)
        elif node.parent is None:
            # SOLVED root: done
            return watch.leave(name, h)
        elif tree[node.parent].player is MAX:
            # SOLVED under MAX: no move is better
            queue.drop_below(node.parent)
            queue.add(node.parent, SOLVED, h)
            watch.fact("settle", name)
        elif sibling := queue.next_sibling.get(name):
            # SOLVED under MIN: the next reply
            queue.add(sibling, LIVE, h)
            watch.fact("sibling", name, sibling=sibling)
        else:
            # SOLVED under MIN: no reply is left
            queue.add(node.parent, SOLVED, h)
            watch.fact("close", name)


@shows(_sss_star)
def sss_star(
    game: Game, ties: str = "leftmost", *, watch: Watcher | None = None
) -> Result:
    """Minimax's value and a best move, by best-first search over MAX's strategies.

    Of entries with equal merit, take the "leftmost" in the tree, or the "deepest"
    and then the leftmost.
    """
    check_option("ties", ties, TIE_RULES)
    tree, watch = as_tree(game), watch or Watcher()
    queue = MeritQueue(tree, ties, watch)
    with watch.over(tree):
        value = _sss_star(tree, queue, watch)
    # Best play follows, at each node, the first child solved with the root's value.
    node, moves = tree[tree.initial], []
    while node.children:
        moves.append([queue.solved.get(c) for c in node.children].index(value))
        watch.choose(node.name, moves[-1])
        node = tree[node.children[moves[-1]]]
    move = list(game.actions(game.initial))[moves[0]] if moves else None
    return Result(value, move, watch.visited)


@tells(sss_star)
class SssStarStory(TreeStory):
    """A step for each entry taken. It keeps a copy of the queue, to show."""

    def __init__(self, run: Recording) -> None:
        super().__init__(run)
        self.deepest = run.options.get("ties") == "deepest"
        self.heap: list[tuple[Rank, str]] = []  # with entries that have since gone
        self.entries: dict[str, Mapping[str, Any]] = {}
        self.added: list[str] = []  # since the last entry was taken
        self.dropped: list[str] = []
        self.met: set[str] = set()  # expanded or read
        self.closed: set[str] = set()

    @classmethod
    def prepare(cls, game: Game, options: dict[str, Any]) -> Game:
        return as_tree(game)  # SSS* jumps about, so it needs the whole tree

    def title(self) -> str:
        return (
            f"SSS* (ties: {'deepest, then leftmost' if self.deepest else 'leftmost'})"
        )

    def on_add(self, event: Event) -> None:
        name, entry = event.node, event.facts
        self.entries[name] = entry
        self.added.append(name)
        heapq.heappush(self.heap, (entry["rank"], name))
        self.set(name, note=numeral(entry["merit"]), ring="path", edge="best")
        if not self.steps:
            said = f"The queue starts with {name}, LIVE, and merit +∞: "
            self.step("start", None, said + "nothing bounds it yet.")

    def on_take(self, event: Event) -> None:
        name = event.node
        self.ask = self.ask_next()
        self.merit, self.h = event.facts["merit"], numeral(event.facts["merit"])
        self.who = f"Leaf {name}" if self.tree.is_terminal(name) else name
        self.added, self.dropped = [], []
        self.met.add(name)
        self.remove(name)

    def on_drop(self, event: Event) -> None:
        self.dropped.append(event.node)
        self.remove(event.node)
        if event.node not in self.met:
            self.prune([event.node])

    def on_read(self, event: Event) -> None:
        name, value, h = event.node, event.facts["value"], self.h
        merit = numeral(min(self.merit, value))
        said = (
            f"Leaf {name} is read, and returns to the queue SOLVED, with the lesser of "
            f"its merit and its value: min({h}, {numeral(value)}) = {merit}."
        )
        if h not in ("+∞", numeral(value)):
            prompt = (
                f"{self.who} is taken next, with merit {h}. What merit does it get?"
            )
            self.ask = Prediction(
                name, prompt, value_options([self.merit, value]), merit
            )
        self.count(name)
        self.step("read", name, said, self.ask)

    def on_enter(self, event: Event) -> None:
        name, node = event.node, self.tree[event.node]
        if node.player is MAX:
            said = (
                f"{name} is a LIVE MAX node, where any move could be the best, so "
                f"the queue gets {listed(node.children)} with merit {self.h}."
            )
        else:
            said = (
                f"{name} is a LIVE MIN node, where one reply is enough for a bound, "
                f"so the queue gets only {node.children[0]}, with merit {self.h}."
            )
        for child in self.added:
            self.hand_down(child, f"h={self.h}")
        self.step("enter", name, said, self.ask)

    def on_sibling(self, event: Event) -> None:
        parent, sibling = self.tree[event.node].parent, event.facts["sibling"]
        said = (
            f"{self.who} is SOLVED with merit {self.h}, but MIN has another reply at "
            f"{parent}, so {sibling} joins the queue, LIVE, with that merit."
        )
        self.send(f"h={self.h}", event.node, sibling)
        self.step("sibling", event.node, said, self.ask)

    def on_close(self, event: Event) -> None:
        parent = self.solve_parent(event.node)
        said = (
            f"{self.who} is SOLVED with merit {self.h} and was MIN's last reply at "
            f"{parent}, so {parent} is SOLVED with that merit."
        )
        self.step("close", event.node, said, self.ask)

    def on_settle(self, event: Event) -> None:
        parent = self.solve_parent(event.node)
        said = (
            f"{self.who} is SOLVED and no merit beats its {self.h}, so MAX needs no "
            f"other move at {parent}, which is SOLVED too"
        )
        if self.dropped:
            said += f"; the queue drops {listed(self.dropped)}"
        self.step("cut" if self.dropped else "settle", event.node, said + ".", self.ask)

    def end(self) -> None:
        self.set(self.tree.initial, text=numeral(self.run.value))
        super().end()

    def remove(self, name: str) -> None:
        del self.entries[name]
        self.set(name, note="", ring="")

    def solve_parent(self, child: str) -> str:
        """Mark it SOLVED, and what was never looked at below it as pruned."""
        name = str(self.tree[child].parent)
        self.set(name, text=f"≥ {self.h}", tone="done")
        self.hand_up(child, f"h={self.h}")
        stack = list(self.tree[name].children)
        while stack:
            below = stack.pop()
            if below not in self.met:
                self.prune([below])
            elif below not in self.closed:
                stack += self.tree[below].children
        self.closed.add(name)
        return name

    def best_first(self) -> list[str]:
        best: dict[str, Rank] = {}
        while self.heap and len(best) < QUEUE_ROWS:
            rank, name = heapq.heappop(self.heap)
            if name in self.entries and self.entries[name]["rank"] == rank:
                best[name] = rank
        for name, rank in best.items():
            heapq.heappush(self.heap, (rank, name))
        return list(best)

    def from_left(self, names: list[str]) -> list[str]:
        return sorted(names, key=lambda name: self.entries[name]["rank"].place)

    def panels(self) -> tuple[Panel, Panel]:
        best = self.best_first()
        return (
            self.table("Queue, best first", best, self.added),
            self.table("Queue, left to right", self.from_left(best), []),
        )

    def table(self, heading: str, names: list[str], added: list[str]) -> Panel:
        rows = [
            (name, self.entries[name]["status"], numeral(self.entries[name]["merit"]))
            for name in names
        ]
        if len(self.entries) > QUEUE_ROWS:
            rows.append((f"{len(self.entries) - QUEUE_ROWS:,} more", "", ""))
        marked = tuple(index for index, name in enumerate(names) if name in added)
        return Panel(heading, ("Node", "Status", "Merit h"), tuple(rows), marked)

    def ask_next(self) -> Prediction | None:
        if len(self.entries) < 2:
            return None
        best = self.best_first()
        first, second = best[:2]
        merit = self.entries[first]["merit"]
        reason = f"{first} has the greatest merit, {numeral(merit)}"
        if self.entries[second]["merit"] == merit:
            rule = "deepest, then the leftmost" if self.deepest else "leftmost"
            reason += f", and ties go to the {rule}"
        prompt = "Which entry is taken next?"
        return prediction(None, prompt, self.from_left(best), first, reason + ".")
