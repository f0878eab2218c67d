"""Trees that could as well have been set, so their answers look as right as the key."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from gametree.model.editing import renamed
from gametree.model.game import Mover
from gametree.model.tree import Tree
from gametree.notation.random_tree import shuffled
from gametree.questions.rules import Rules
from gametree.questions.slips.habits import PARENT_ONLY
from gametree.questions.slips.summary import slipped, summarise

SHUFFLES = 150  # of the values, and then of the children


class Demands(NamedTuple):
    """What a student must know of alpha-beta to get a tree right."""

    cutters: frozenset[Mover | None]  # who moves at the nodes where cuts are made
    deep: bool  # whether some cut needs a bound from above its node's parent


def demands_of(tree: Tree, rules: Rules) -> Demands:
    summary = summarise(tree, rules)
    cutters = frozenset(tree[name].player for name in summary.skipped)
    if not tree.is_two_player:
        return Demands(cutters, False)
    return Demands(cutters, slipped(tree, rules, PARENT_ONLY).read != summary.read)


def with_values_shuffled(tree: Tree, dice: random.Random) -> Tree:
    values = shuffled(tree.leaves.values(), dice)
    return tree.with_leaves(dict(zip(tree.leaves, values, strict=True)))


def with_children_shuffled(tree: Tree, dice: random.Random) -> Tree:
    """The leaves' names stay in their places, so they still run from the left."""
    drafts = tree.drafts()
    for draft in drafts.values():
        draft.children = shuffled(draft.children, dice)
    moved = Tree(drafts[tree.initial])
    for old, new in zip(moved.leaves, tree.leaves, strict=True):
        drafts[old].name = new
    return Tree(drafts[tree.initial])


def rearranged(tree: Tree, dice: random.Random) -> Tree:
    """The same shape in a random order, with all its nodes named afresh."""
    return renamed(with_children_shuffled(tree, dice))


def lookalike_trees(tree: Tree, rules: Rules, dice: random.Random) -> Iterator[Tree]:
    """Those with this shape and these demands come first."""
    demands, others = demands_of(tree, rules), []
    for _ in range(SHUFFLES):
        other = with_values_shuffled(tree, dice)
        if demands_of(other, rules) == demands:
            yield other
        else:
            others.append(other)
    yield from others
    for _ in range(SHUFFLES):
        yield with_children_shuffled(tree, dice)
