"""The probabilities at a chance node: checking them, averaging by them, drawing."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from numbers import Rational
from operator import mul
from random import Random
from typing import Any, NamedTuple

from gametree.model.errors import GameTreeError, is_number
from gametree.model.game import Game, State, Value
from gametree.model.words import listed, numeral, reckoned

ROUNDING = 1e-12  # how far a float may be from the fraction that was meant


class Lottery(NamedTuple):
    """Each outcome's probability is its weight over the total, so all is exact."""

    weights: tuple[int, ...]
    total: int

    @property
    def probabilities(self) -> list[Fraction]:
        return [Fraction(weight, self.total) for weight in self.weights]

    @property
    def texts(self) -> list[str]:
        """Decimals where all are tenths or the like, and otherwise fractions."""
        tenths = self.total % 5 == 0 and 1000 % self.total == 0
        decimal = tenths or self.total > 1000
        return [reckoned(p) if decimal else str(p) for p in self.probabilities]

    def draw(self, dice: Random) -> int:
        """The index of a random outcome."""
        ticket = int(dice.random() * self.total)
        return bisect_right(list(accumulate(self.weights[:-1])), ticket)


def lottery(place: str, given: Sequence[Any]) -> Lottery:
    """These probabilities, checked. `place` names their node in a refusal."""
    for each in given:
        if not is_number(each) or abs(each) == math.inf:
            raise GameTreeError(
                f"At {place}, {each!r} is not a probability. Give a number above 0, "
                "and at most 1."
            )
    try:
        return _checked(*given)
    except GameTreeError as error:
        raise GameTreeError(f"At {place}, {error}") from None


def lottery_at(game: Game, state: State) -> Lottery:
    given = [game.probability(state, action) for action in game.actions(state)]
    try:
        return _checked(*given)
    except (ValueError, TypeError, AttributeError, OverflowError):
        return lottery(game.show(state), given)  # slower, but it says what is wrong


def weighted_mean(game: Game, state: State, values: Sequence[Value]) -> Value:
    """What a chance node is worth. It is exact, unless some value is a float."""
    weights, total = lottery_at(game, state)
    weighted = sum(map(mul, weights, values))
    if type(weighted) is not float and isinstance(weighted, Rational):
        return whole_if_it_can_be(Fraction(weighted, total))
    if weighted != weighted:
        raise GameTreeError(
            f"The chance node {game.show(state)} has outcomes worth +∞ and −∞, and "
            "their mean has no value. Give a win and a loss finite values."
        )
    return weighted / total


def whole_if_it_can_be(value: Fraction) -> int | Fraction:
    return value.numerator if value.denominator == 1 else value


@lru_cache(maxsize=1024)
def _checked(*given: float) -> Lottery:
    exact = [_as_meant(Fraction(*p.as_integer_ratio())) for p in given]
    if (least := min(exact)) <= 0:
        cure = "Each must be above 0" if least else "Leave out what cannot happen"
        raise GameTreeError(f"one probability is {reckoned(least)}. {cure}.")
    if abs(float(sum(exact) - 1)) > ROUNDING:
        raise GameTreeError(
            f"the probabilities {listed(map(reckoned, exact))} sum to "
            f"{numeral(float(sum(exact)))}, and must sum to 1.{_if_rounded(exact)}"
        )
    common = math.lcm(*(p.denominator for p in exact))
    weights = tuple([int(p * common) for p in exact])
    return Lottery(weights, sum(weights))


def _as_meant(probability: Fraction) -> Fraction:
    """The floats 0.1 and 1 / 6 are a little off a tenth and a sixth."""
    simple = probability.limit_denominator(10**6)
    near = abs(simple - probability) <= ROUNDING * abs(probability)
    return simple if near else probability


def _if_rounded(probabilities: list[Fraction]) -> str:
    simple = [p.limit_denominator(12) for p in probabilities]
    pairs = [(p, q) for p, q in zip(probabilities, simple, strict=True) if p != q]
    if sum(simple) != 1 or any(abs(p - q) > 0.007 for p, q in pairs):
        return ""
    rounded, meant = pairs[0]
    return f" If {reckoned(rounded)} stands for {meant}, write {meant}."
