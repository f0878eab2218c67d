"""The trees that a learner's function is tried on, and smaller ones like them."""

import math
import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from gametree.model.drafts import Draft
from gametree.model.editing import share_out
from gametree.model.game import CHANCE, MAX, MIN, Mover, Value, next_player, players_of
from gametree.model.tree import Tree

TEXTBOOK, OTHER_START, ANY_TURNS = range(3)  # from the most familiar to the least


def strangeness(tree: Tree) -> int:
    """TEXTBOOK if MAX, or player 1, moves first and then turns alternate."""
    for first in players_of(tree):
        due = {tree.initial: first}
        for name, node in tree.nodes.items():
            if node.player not in (None, CHANCE, due[name]):
                break
            after = next_player(due[name], tree.numbered_players)
            due |= dict.fromkeys(
                node.children, due[name] if node.player is CHANCE else after
            )
        else:
            return TEXTBOOK if first == players_of(tree)[0] else OTHER_START
    return ANY_TURNS


def trial_trees(
    count: int, values: Sequence[Value], alternate: bool, chance: bool
) -> Iterator[Tree]:
    """Ragged trees with ties, the same every time, from one leaf to five plies."""
    rng = random.Random(0)
    numbered = len(values[0]) if isinstance(values[0], tuple) else 0
    players: Sequence[Mover] = range(1, numbered + 1) or [MAX, MIN]

    def pick(items: Sequence[Any]) -> Any:
        return items[int(rng.random() * len(items))]

    def grow(plies: int, widths: list[int], player: Mover, regular: bool) -> Draft:
        if plies == 0:
            return Draft(pick(values))
        children, by_chance = [], chance and pick([True, False, False])
        for _ in range(pick(widths)):
            mover = player if by_chance else next_player(player, numbered)
            mover = mover if regular else pick(players)
            below = pick([plies - 1] * 5 + [0])
            children.append(grow(below, widths, mover, regular))
            if by_chance:
                children[-1].probability = Fraction(pick([1, 1, 2, 3]))
        made = Draft(children=children, player=CHANCE if by_chance else player)
        share_out(made)
        return made

    for index in range(count):
        familiar = count if alternate else count * 3 // 4
        regular = index < familiar
        plies = math.ceil(5 * index / familiar) if regular else 2 + index % 3
        widths = [1, 2, 2, 3, 3] if plies < 4 else [1, 2, 2, 2, 2, 2]
        yield Tree(grow(plies, widths, pick([players[0], *players]), regular))


def smaller_trees(tree: Tree, values: Sequence[Value]) -> Iterator[Tree]:
    """Each tree that has one part fewer, one tie fewer, or one plainer number."""

    def rebuilt(root: str, name: str = "", new: Draft | None = None) -> Tree:
        def copied(node: str) -> Draft | None:
            copy = new
            if node != name:
                children = list(filter(None, map(copied, tree[node].children)))
                copy = Draft(tree[node].value, children, player=tree[node].player)
                share_out(copy)
            if copy and node != root:
                copy.probability = tree[node].probability
            return copy

        return Tree(copied(root) or Draft())

    root, simplest = tree.initial, sorted(values, key=_complexity)
    for name, node in tree.nodes.items():
        if node.parent and node.children:
            yield rebuilt(name)
        if node.parent and len(tree[node.parent].children) > 1:
            yield rebuilt(root, name)
        for leaf in tree.leaves_below(name) if node.children else ():
            yield rebuilt(root, name, Draft(tree[leaf].value))
    # Equal leaves are hard to follow, so they stay only if the failure needs them.
    used = list(tree.leaves.values())
    for name, value in tree.leaves.items():
        tied, rank = used.count(value) > 1, simplest.index(value)
        for other in simplest if tied else simplest[:rank]:
            if other not in used:
                yield rebuilt(root, name, Draft(other))


def _complexity(value: Value) -> tuple[bool, float]:
    return (False, sum(value)) if isinstance(value, tuple) else (value <= 0, abs(value))
