"""Trees with chance or payoffs, and their answers by definition, with no search."""

import random
from fractions import Fraction
from itertools import count, pairwise, product
from math import prod

from oracle import NAMES

import gametree as gt


class Case:
    """A seeded ragged tree. A node is a leaf's index, or (mover, odds, children)."""

    def __init__(self, seed, movers=("max", "min", "chance"), players=0, depth=3):
        rng, index = random.Random(seed), count()
        self.choices = rng.choice([range(4), range(-5, 9), [0.1, 0.2, 0.3, 0.7, -0.4]])
        self.players, self.leaves = players, []

        def grow(left):
            if left == 0 or (left < depth and rng.random() < 0.2):
                payoffs = tuple(rng.choice(self.choices) for _ in range(players))
                self.leaves.append(payoffs or rng.choice(self.choices))
                return next(index)
            mover = rng.choice(movers)
            children = [grow(left - 1) for _ in range(rng.choice([1, 2, 2, 3]))]
            weights = [rng.randint(1, 4) for _ in children]
            return mover, [Fraction(w, sum(weights)) for w in weights], children

        self.root = grow(depth)
        self.tree = gt.tree(self.text(self.root), payoffs=bool(players))
        self.bounds = min(self.choices), max(self.choices)

    def text(self, node):
        if isinstance(node, int):
            return str(self.leaves[node])
        mover, odds, children = node
        parts = [
            f"{p}: {self.text(child)}" if mover == "chance" else self.text(child)
            for p, child in zip(odds, children, strict=True)
        ]
        word = f"player{mover}" if isinstance(mover, int) else mover
        return f"{word}({', '.join(parts)})"

    def node(self, name):
        node, path = self.root, self.tree.path(name)
        for parent, child in pairwise(path):
            node = node[2][self.tree[parent].children.index(child)]
        return node

    def plans(self, node, mover):
        """Every way for one player to choose at all its nodes."""
        if isinstance(node, int):
            return [{}]
        below = product(*(self.plans(child, mover) for child in node[2]))
        merged = [{k: v for plan in plans for k, v in plan.items()} for plans in below]
        if node[0] != mover:
            return merged
        return [plan | {id(node): i} for plan in merged for i in range(len(node[2]))]

    def plays(self, node, plan, odds=()):
        """Each leaf that a full plan can reach, and how likely that is."""
        if isinstance(node, int):
            yield node, prod(odds)
        elif node[0] == "chance":
            for p, child in zip(node[1], node[2], strict=True):
                yield from self.plays(child, plan, (*odds, p))
        else:
            yield from self.plays(node[2][plan[id(node)]], plan, odds)

    def paid(self, node, plan, player=None, changed=None):
        def leaf(index):
            value = (changed or {}).get(NAMES[index], self.leaves[index])
            return Fraction(str(value if player is None else value[player - 1]))

        return sum(p * leaf(index) for index, p in self.plays(node, plan))

    def value(self, node=None, changed=None):
        """The best, over MAX's plans, of the worst, over MIN's, of the mean payoff."""
        node = self.root if node is None else node
        replies = self.plans(node, "min")
        return max(
            min(self.paid(node, plan | reply, None, changed) for reply in replies)
            for plan in self.plans(node, "max")
        )

    def inner(self, node):
        if not isinstance(node, int):
            yield node
            for child in node[2]:
                yield from self.inner(child)

    def equilibrium(self):
        """The payoffs of the one plan that takes the first best child at every node."""
        nodes = [node for node in self.inner(self.root) if node[0] != "chance"]

        def is_first_best(node, plan):
            gains = [self.paid(child, plan, node[0]) for child in node[2]]
            return gains.index(max(gains)) == plan[id(node)]

        choices = product(*(range(len(node[2])) for node in nodes))
        plans = (dict(zip(map(id, nodes), choice, strict=True)) for choice in choices)
        (plan,) = (p for p in plans if all(is_first_best(n, p) for n in nodes))
        return tuple(self.paid(self.root, plan, p + 1) for p in range(self.players))


def exactly(value):
    """A result as a fraction: 0.15 stands for 15/100."""
    if isinstance(value, tuple):
        return tuple(map(exactly, value))
    return Fraction(str(value))
