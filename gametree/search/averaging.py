"""What the searches that average over chance have in common."""

from collections.abc import Iterable
from fractions import Fraction
from math import isfinite

from gametree.model.errors import is_value
from gametree.model.game import CHANCE, Game, Value
from gametree.model.lottery import lottery_at, whole_if_it_can_be
from gametree.model.tree import Tree
from gametree.model.words import reckoned
from gametree.model.wrappers import Variation, unvaried
from gametree.replay.recording import Event
from gametree.search.minimax import MinimaxStory


def with_exact_leaves(game: Game) -> Game:
    """In a tree, 0.1 is a tenth, so that rounding breaks no tie and makes no cut."""
    if not _has_decimals(game):
        return game
    return Variation(game, utility=lambda *at: as_fraction(game.utility(*at)))


def as_fraction(number: Value) -> Value:
    if isinstance(number, float) and isfinite(number):
        return whole_if_it_can_be(Fraction(str(number)))
    return number


def as_typed(game: Game, value: Value) -> Value:
    """An exact result, as a decimal again if the tree's leaves are and it can be."""
    if isinstance(value, tuple):
        return tuple(as_typed(game, payoff) for payoff in value)
    if not isinstance(value, Fraction):
        return value
    if _has_decimals(game) and as_fraction(float(value)) == value:
        return float(value)
    return whole_if_it_can_be(value)


def _has_decimals(game: Game) -> bool:
    tree = unvaried(game)
    leaves = tree.leaves.values() if isinstance(tree, Tree) else ()
    parts = (part for v in leaves for part in (v if isinstance(v, tuple) else [v]))
    return any(isinstance(part, float) for part in parts)


def weighted_sum(probabilities: Iterable[str], values: Iterable[str]) -> str:
    """
    >>> weighted_sum(["1/4", "3/4"], ["8", "−2"])
    '1/4 × 8 + 3/4 × (−2)'
    """
    terms = [
        f"{p} × ({value})" if value[0] in "−+" else f"{p} × {value}"
        for p, value in zip(probabilities, values, strict=True)
    ]
    if len(terms) > 8:
        terms[3:-1] = ["…"]
    return " + ".join(terms)


class AveragingStory(MinimaxStory):
    """Minimax's story, and the step at a chance node."""

    def written(self, value: Value) -> str:
        return reckoned(value)

    def on_leave(self, event: Event) -> None:
        name, node = event.node, self.tree[event.node]
        if node.player is not CHANCE:
            self.on_choice(event)
            return
        value = self.values[name] = event.facts["value"]
        below = [self.values[child] for child in node.children]
        working = weighted_sum(lottery_at(self.tree, name).texts, map(reckoned, below))
        said = (
            f"Nobody chooses at {name}, so it is worth the weighted mean: "
            f"{working} = {reckoned(value)}."
        )
        for child in node.children:
            self.hand_up(child, reckoned(self.values[child]))
        options = [value, min(below), max(below), _plain_mean(below)]
        prompt = f"Chance moves at {name}. Which value goes up?"
        self.back_up(name, said, prompt, list(filter(is_value, options)))

    def on_choice(self, event: Event) -> None:
        super().on_leave(event)


def _plain_mean(values: list[Value]) -> Value:
    """With no weights: a common slip."""
    if isinstance(values[0], tuple):
        return tuple(_plain_mean(list(each)) for each in zip(*values, strict=True))
    return Fraction(1, len(values)) * sum(values)
