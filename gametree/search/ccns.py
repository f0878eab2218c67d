"""A search that secures the best move, by handing targets down the tree.

It is in the style of controlled conspiracy-number search (Lorenz, Rottmann, Feldmann
and Mysliwietz, 1995): a reconstruction from that paper's abstract, not their program.
"""

from typing import NamedTuple

from gametree.model.errors import check_count
from gametree.model.game import Evaluator, Game, Player
from gametree.model.watcher import Watcher
from gametree.search.growing import BUDGET, GrowingNode, GrowingTree, Grown


class Target(NamedTuple):
    """The value must be x or better for `side`, whichever c − 1 leaves change."""

    side: Player
    x: float
    c: int  # security
    d: int  # plies that must still be searched

    def holds(self, node: GrowingNode) -> bool:
        return self.side.sign * node.value >= self.side.sign * self.x

    def is_easy(self) -> bool:
        """Whether an estimate is enough to meet it."""
        return self.c <= 1 and self.d <= 0


Jobs = list[tuple[GrowingNode, Target]]


def _ccns(tree: GrowingTree, c: int, d: int, watch: Watcher) -> GrowingNode:
    root = tree.root
    tree.expand(root)
    me = root.player
    while len(root.children) > 1:
        best, *rest = root.best_first()
        x = midway(best.value, rest[0].value)
        mine = Target(me, x, c, d - 1)
        theirs = Target(me.opponent, x, c, d - 1)
        jobs = [(best, mine)]
        jobs += [(n, theirs) for n in rest]
        watch.fact("aim", root.state, jobs=_told(jobs))
        if all(_meet(tree, n, t, watch) for n, t in jobs):
            return best
    return root.children[0]


def _meet(tree: GrowingTree, node: GrowingNode, target: Target, watch: Watcher) -> bool:
    while target.holds(node):
        if node.over or target.is_easy():
            watch.fact("met", node.state, over=node.over)
            return True
        if not node.children:
            tree.expand(node)
            continue
        jobs = _split(node, target)
        watch.fact("split", node.state, jobs=_told(jobs))
        if all(_meet(tree, n, t, watch) for n, t in jobs):
            watch.fact("met", node.state, over=False)
            return True
    watch.fact("failed", node.state)
    return False


def _split(node: GrowingNode, target: Target) -> Jobs:
    side, x, c, d = target
    if node.player is not side:  # every child gets c
        below = Target(side, x, c, d - 1)
        return [(n, below) for n in node.children]
    able = list(filter(target.holds, node.best_first()))
    able = [n for n in able if n.over][:1] or able[:c]
    each, extra = divmod(c, len(able))  # shares of c
    jobs = []
    for i, n in enumerate(able):
        share = each + (i < extra)
        jobs.append((n, Target(side, x, share, d - 1)))
    return jobs


def midway(a: float, b: float) -> float:
    if a == -b:  # which +∞ and −∞ need
        return 0
    return min(max((a + b) / 2, min(a, b)), max(a, b))  # in spite of rounding


def _told(jobs: Jobs) -> list[tuple[object, ...]]:
    return [(node.state, *target) for node, target in jobs]


def ccns(
    game: Game,
    evaluate: Evaluator | None = None,
    *,
    security: int = 2,
    min_depth: int = 1,
    budget: int = BUDGET,
    watch: Watcher | None = None,
) -> Grown:
    """Grow a tree until no `security` − 1 changed leaves make another move better.

    The lines that show this are searched for at least `min_depth` plies. It stops
    early when `budget` nodes leave no room for another set of children.
    """
    check_count("security", security, 1)
    check_count("min_depth", min_depth, 1)
    tree, chosen = GrowingTree(game, evaluate, budget, watch), None
    with tree.growing():
        if not tree.root.over:
            chosen = _ccns(tree, security, min_depth, tree.watch)
    return tree.result(chosen)
