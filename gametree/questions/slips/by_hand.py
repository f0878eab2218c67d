"""One search, as a person does it on paper. A `Slip` changes one of its habits.

With no slip it is minimax, alpha-beta, expectiminimax, Star1 or max-n, whichever
fits. Keys never come from here: it only shows what each mistake would lead to.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

from gametree.model.game import CHANCE, MAX, MIN, Value
from gametree.model.tree import Node, Tree
from gametree.questions.rules import Rules, Window
from gametree.replay.recording import Event
from gametree.search.alphabeta import CUT_RULES
from gametree.search.averaging import as_fraction


@dataclass(slots=True)
class Working:
    """What has been written down at one node so far."""

    tree: Tree
    rules: Rules
    node: Node
    given: Window  # on entry
    before: Window  # before the latest child
    window: Window
    value: Value
    below: list["Working"] = field(default_factory=list)

    @property
    def values(self) -> list[Value]:
        return [child.value for child in self.below]

    @property
    def odds(self) -> list[Fraction]:
        return [self.tree.probability(self.node.name, i) for i in self.moves]

    @property
    def moves(self) -> range:
        return self.tree.actions(self.node.name)

    def closes(self, window: Window) -> bool:
        return bool(CUT_RULES[self.rules.cut](*window))

    def span(self, seen: int) -> Window:
        """What a chance node can be worth, if the outcomes after these are unknown."""
        done, rest = weighted(self.values, self.odds), sum(self.odds[seen:])
        low, high = map(as_fraction, self.rules.bounds)
        return (done + rest * low, done + rest * high) if rest else (done, done)


def weighted(values: Sequence[Value], weights: Sequence[Value]) -> Value:
    if values and isinstance(values[0], tuple):
        return tuple(weighted(each, weights) for each in zip(*values, strict=True))
    return sum(
        p * as_fraction(value) for p, value in zip(weights, values, strict=False)
    )


def narrowed(node: Node, window: Window, best: float) -> Window:
    alpha, beta = window
    if node.player is MAX:
        return max(alpha, best), beta
    return (alpha, min(beta, best)) if node.player is MIN else window


# The habits, done rightly.


def hand_down(at: Working) -> Window:
    if at.node.player is not CHANCE or at.tree.numbered_players:
        return at.window
    (alpha, beta), (low, high) = at.window, map(as_fraction, at.rules.bounds)
    (least, most), p = at.span(len(at.below) + 1), at.odds[len(at.below)]
    return max(low, (alpha - most) / p), min(high, (beta - least) / p)


def back_up(at: Working) -> Value:
    player = at.node.player
    if player is CHANCE:
        return weighted(at.values, at.odds)
    if isinstance(player, int):
        return max(at.values, key=lambda payoffs: payoffs[player - 1])
    return max(at.values) if player is MAX else min(at.values)


def update(at: Working) -> Window:
    return narrowed(at.node, at.window, at.value)


def stops(at: Working) -> bool:
    if at.node.player is not CHANCE:
        return at.closes(at.window)
    least, most = at.span(len(at.below))
    return bool(most <= at.window[0] or least >= at.window[1])


def returns(at: Working) -> Value:
    alpha, beta = at.given
    if at.node.player is CHANCE and stops(at):
        return beta if at.span(len(at.below))[1] > alpha else alpha
    clamps = at.rules.fail == "hard" and at.tree.is_two_player
    return min(max(at.value, alpha), beta) if clamps else at.value


@dataclass(frozen=True)
class Slip:
    hand_down: Callable[[Working], Window] = hand_down
    back_up: Callable[[Working], Value] = back_up
    update: Callable[[Working], Window] = update
    stops: Callable[[Working], bool] = stops
    returns: Callable[[Working], Value] = returns
    where: Callable[[Node], bool] = lambda node: True  # it has those habits
    tree: Callable[[Tree], Tree] = lambda tree: tree  # as it is misread
    leaves: Mapping[str, Value] = field(default_factory=dict)  # those that are misread
    rules: Callable[[Rules], Rules] = lambda rules: rules


SOUND = Slip()


def by_hand(tree: Tree, rules: Rules, slip: Slip, prunes: bool) -> list[Event]:
    """What the search does, as the real ones would tell it."""
    events: list[Event] = []
    tell, exact, nodes = events.append, not tree.is_two_player, tree.nodes

    def visit(node: Node, given: Window) -> Working:
        worst = -inf if node.player is MAX else inf
        at = Working(tree, rules, node, given, given, given, worst)
        if not node.children:
            value = slip.leaves.get(node.name, node.value)
            at.value = as_fraction(value) if exact else value
            tell(Event("read", node.name, {"value": at.value}, 0))
            return at
        tell(Event("enter", node.name, {}, 0))
        habits = slip if slip.where(node) else SOUND
        if prunes:
            search_children(at, habits)
        else:
            at.below = [visit(nodes[child], given) for child in node.children]
            at.value = habits.back_up(at)
        tell(Event("leave", node.name, {"value": at.value}, 0))
        return at

    def search_children(at: Working, habits: Slip) -> None:
        node = at.node
        for child in node.children:
            alpha, beta = handed = habits.hand_down(at)
            if handed != at.window:
                tell(Event("window", node.name, {"alpha": alpha, "beta": beta}, 0))
            at.below.append(visit(nodes[child], handed))
            at.value = habits.back_up(at)
            at.before, at.window = at.window, habits.update(at)
            alpha, beta = at.window
            facts = {"value": at.below[-1].value, "alpha": alpha, "beta": beta}
            tell(Event("back_up", node.name, facts, 0))
            if habits.stops(at):
                break
        at.value = habits.returns(at)

    window = tuple(map(as_fraction, rules.window)) if exact else rules.window
    visit(tree[tree.initial], window)
    return events
