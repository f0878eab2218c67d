"""Profiles: a move at every node where a player chooses, and what follows from it."""

from collections.abc import Iterator, Mapping
from itertools import islice, product
from math import prod
from typing import NamedTuple

from gametree.model.game import CHANCE, MAX, MIN, Mover, Value, called, players_of
from gametree.model.lottery import weighted_mean
from gametree.model.tree import Node, Tree
from gametree.model.words import reckoned
from gametree.search.averaging import as_fraction

Profile = dict[str, str]  # the child that is chosen at each node
Outcome = tuple[Profile, Value]  # and the payoffs that it leads to


def seat(player: Mover) -> int:
    """The place of a player's payoff, from 0. MAX's comes before MIN's."""
    return player - 1 if isinstance(player, int) else [MAX, MIN].index(player)


def nodes_of(tree: Tree, player: Mover) -> list[Node]:
    """Where it moves, level by level."""
    nodes = (node for node in tree.nodes.values() if node.player == player)
    return sorted(nodes, key=lambda node: node.depth)


def choice_nodes(tree: Tree) -> list[Node]:
    """In the order that a profile is written in: player by player."""
    return [node for player in players_of(tree) for node in nodes_of(tree, player)]


def count_full(tree: Tree, player: Mover) -> int:
    return prod(len(node.children) for node in nodes_of(tree, player))


def move_to(tree: Tree, child: str) -> str:
    """Its own name, unless it has none that tells it from the other moves there."""
    siblings = tree[str(tree[child].parent)].children
    uses = [name for name in siblings if tree[child].move in (name, tree[name].move)]
    return tree[child].move if tree[child].move and uses == [child] else child


def in_play(tree: Tree, profile: Mapping[str, str]) -> list[str]:
    """The nodes that play can come to. Chance may go to any child."""
    names = [tree.initial]
    for name in names:
        if tree[name].player is CHANCE:
            names += tree[name].children
        elif name in profile:
            names.append(profile[name])
    return names


def _paid(tree: Tree, leaf: str) -> Value:
    """A typed 0.1 is a tenth, so that rounding breaks no tie."""
    return tuple(as_fraction(tree.utility(leaf, p)) for p in players_of(tree))


def _mean(tree: Tree, name: str, below: list[Value]) -> Value:
    return tuple(weighted_mean(tree, name, each) for each in zip(*below, strict=True))


def outcomes(tree: Tree, perfect: bool, most: int | None = None) -> list[Outcome]:
    """Every profile or, by backward induction, every subgame-perfect one."""
    found: dict[str, list[Outcome]] = {}

    def joining(node: Node) -> Iterator[Outcome]:
        for plans in product(*map(found.pop, node.children)):
            profile = {at: move for plan, _ in plans for at, move in plan.items()}
            below = [payoffs for _, payoffs in plans]
            if node.player is CHANCE:
                yield profile, _mean(tree, node.name, below)
                continue
            own = seat(node.player)
            best = max(payoffs[own] for payoffs in below)
            for child, payoffs in zip(node.children, below, strict=True):
                if payoffs[own] == best or not perfect:
                    yield {node.name: child} | profile, payoffs

    for node in tree.bottom_up():
        if node.children:
            found[node.name] = list(islice(joining(node), most))
        else:
            found[node.name] = [({}, _paid(tree, node.name))]
    return found[tree.initial]


class Regret(NamedTuple):
    """A planned move that its player would not make, if play came to its node."""

    node: str
    better: str  # the child that it would go to
    words: str


def regrets(tree: Tree, profile: Mapping[str, str]) -> list[Regret]:
    """The lowest: those below which the profile is whole, and subgame perfect."""
    worth: dict[str, Value] = {}
    found = []
    for node in tree.bottom_up():
        if not all(child in worth for child in node.children):
            continue
        if not node.children:
            worth[node.name] = _paid(tree, node.name)
        elif node.player is CHANCE:
            worth[node.name] = _mean(tree, node.name, [*map(worth.get, node.children)])
        elif chosen := profile.get(node.name):
            gets = {child: worth[child][seat(node.player)] for child in node.children}
            better = max(gets, key=gets.__getitem__)
            if gets[chosen] == gets[better]:
                worth[node.name] = worth[chosen]
                continue
            words = (
                f"At {node.name}, {called(node.player)} would get "
                f"{reckoned(gets[better])} by {move_to(tree, better)}, and only "
                f"{reckoned(gets[chosen])} by {move_to(tree, chosen)}"
            )
            found.append(Regret(node.name, better, words))
    return found[::-1]
