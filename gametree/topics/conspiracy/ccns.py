"""A search that secures the best move, by handing targets down the tree.

It is in the style of controlled conspiracy-number search (Lorenz, Rottmann, Feldmann
and Mysliwietz, 1995): a reconstruction from that paper's abstract, not their program.
"""

from typing import NamedTuple

from gametree.model.errors import check_count
from gametree.model.game import MAX, Evaluator, Game, Player
from gametree.model.watcher import Watcher
from gametree.model.words import counted, listed, numeral
from gametree.replay.listing import shows
from gametree.replay.recording import Event, Recording
from gametree.replay.steps import Prediction
from gametree.replay.story import prediction, tells
from gametree.topics.conspiracy.growing import (
    BUDGET,
    GrowingNode,
    GrowingStory,
    GrowingTree,
    Grown,
)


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
            return watch.leave(root.state, best)
    return watch.leave(root.state, root.children[0])


def _meet(tree: GrowingTree, node: GrowingNode, target: Target, watch: Watcher) -> bool:
    while target.holds(node):
        if node.over or target.is_easy():
            return watch.leave(node.state, True)
        if not node.children:
            tree.expand(node)
            continue
        jobs = _split(node, target)
        watch.fact("split", node.state, jobs=_told(jobs))
        if all(_meet(tree, n, t, watch) for n, t in jobs):
            return watch.leave(node.state, True)
    return watch.leave(node.state, False)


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


@shows(_ccns, _meet, _split)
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


def _bound(target: Target) -> str:
    return f"{'≥' if target.side is MAX else '≤'} {numeral(target.x)}"


@tells(ccns)
class CcnsStory(GrowingStory):
    def __init__(self, run: Recording) -> None:
        super().__init__(run)
        self.security = run.options.get("security", 2)
        self.targets: dict[str, Target] = {}

    def title(self) -> str:
        return f"CCNS-style search (security {self.security})"

    def why_stopped(self) -> str:
        if not self.run.result.settled:
            return "The budget has no room to go on, so the move is not secured."
        if len(self.tree[self.root].children) < 2:
            return "There is no other move to beat."
        if self.security == 1:
            return "Every target is met."
        leaves = counted(self.security - 1, "leaf", "leaves")
        return (
            f"Every target is met: no change to {leaves} of this tree makes another "
            "move better."
        )

    def on_read(self, event: Event) -> None:
        super().on_read(event)
        if not self.steps:
            said = (
                "The search secures a move, not a value. It hands down targets: a "
                "bound, and a security c, the fewest changed leaves that may break it."
            )
            self.step("start", None, said)

    def hand_down(self, event: Event) -> list[str]:
        for name in list(self.targets):
            if event.node in self.tree.path(name)[:-1]:
                del self.targets[name]
                self.set(name, note="", edge="plain", badge="")
        for name, *facts in event.facts["jobs"]:
            target = self.targets[name] = Target(*facts)
            self.set(name, note=f"{_bound(target)}\nc={target.c}", edge="path")
            self.send(_bound(target), event.node, name)
        return [name for name, *_ in event.facts["jobs"]]

    def on_aim(self, event: Event) -> None:
        again = "A target failed, so the root starts again. " if self.targets else ""
        best, *rest = self.hand_down(event)
        mine, theirs = self.targets[best], self.targets[rest[0]]
        first, second = numeral(self.values[best]), numeral(self.values[rest[0]])
        tied = self.values[best] == self.values[rest[0]]
        ranking = f"{best} is best at {first}, and {rest[0]} next at {second}"
        if tied:
            ranking = f"{best} and {rest[0]} tie at {first}"
        said = (
            f"{again}{ranking}. Midway is {numeral(mine.x)}, so {best} must stay "
            f"{_bound(mine)}, and {listed(rest)} {_bound(theirs)}."
        )
        prompt = f"{again}Which child is given the target {_bound(mine)}?"
        children = self.tree[self.root].children
        ask = None if tied else Prediction(self.root, prompt, children, best)
        self.step("aim", self.root, said, ask)

    def on_split(self, event: Event) -> None:
        name, node = event.node, self.tree[event.node]
        target, given = self.targets[name], self.hand_down(event)
        c, first = target.c, given[0]
        said = f"{node.player} moves at {name} and wants {_bound(target)}"
        if node.player is not target.side:
            said = (
                f"{node.player} moves at {name} and would like to break "
                f"{_bound(target)}, so every child must hold it with security {c}."
            )
        elif self.over(first):
            said += f". The game is over at {first}, which is enough alone."
        elif len(given) > 1:
            shares = " + ".join(str(self.targets[child].c) for child in given)
            said += f", so {listed(given)} share its security: {c} = {shares}."
        elif c > 1:
            said += f". Only {first} supports that, so it must carry all of c = {c}."
        else:
            said += f", so its best child, {first}, takes the target."
        prompt = (
            f"{node.player} moves at {name}, whose target is {_bound(target)} with "
            f"security {c}. What security does {first} get?"
        )
        options = tuple(str(share) for share in range(1, c + 1))
        ask = prediction(name, prompt, options, str(self.targets[first].c))
        self.step("split", name, said, ask)

    def on_leave(self, event: Event) -> None:
        if event.node != self.root:
            tell = self.meet if event.facts["value"] else self.fail
            tell(event.node, self.targets[event.node])

    def meet(self, name: str, target: Target) -> None:
        self.set(name, note=f"{_bound(target)}\nmet", edge="best")
        value = numeral(self.values[name])
        if self.over(name):
            why = f"the game is over there, so its {value} cannot change"
        elif target.is_easy():
            why = f"it is worth {value}, and security 1 asks for no more"
        else:
            why = "each target that it handed down is met"
        self.step("met", name, f"{name} meets {_bound(target)}: {why}.")

    def fail(self, name: str, target: Target) -> None:
        self.set(name, note=f"{_bound(target)}\nfailed", edge="wrong")
        said = (
            f"{name} is now worth {numeral(self.values[name])}, which is not "
            f"{_bound(target)}, so its target fails."
        )
        self.step("failed", name, said)
