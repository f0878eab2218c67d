"""G(m, n) with a pile that can be cut as finely as you like."""

import re
from fractions import Fraction
from typing import ClassVar

from gametree.games.survey import InfinitelyMany
from gametree.model.errors import GameTreeError, check_option
from gametree.model.game import MAX, Game, Player, as_player
from gametree.notation.atoms import plain_figures

RealPile = tuple[Fraction, Player]


class RealTakeAway(Game):
    """A move takes any amount x from a pile of size m, where 0 < x < n.

    Whoever empties the pile wins, or in misère play loses. A state is (what is left,
    player to move). An action is the amount taken: a `Fraction`, or text such as "2/3".
    """

    declared: ClassVar = {
        1: (True, "Turns alternate, and the pile is in plain view."),
        3: (True, "A game that ends has a last mover, and that settles who wins."),
        4: (False, "If no move takes more than half of what is left, play never ends."),
    }

    def __init__(self, m: object, n: object, misere: bool = False) -> None:
        check_option("misere", misere, [True, False])
        self.m, self.n, self.misere = exact(m), exact(n), misere
        if self.m <= 0 or self.n <= 0:
            raise GameTreeError(f"m and n must be more than 0, not {m} and {n}.")
        self.initial = (self.m, MAX)

    def player(self, state: RealPile) -> Player:
        return state[1]

    def actions(self, state: RealPile) -> InfinitelyMany:
        pile = state[0]
        limit = f"≤ {pile}" if pile < self.n else f"< {self.n}"
        return InfinitelyMany(
            f"any x with 0 < x {limit}",
            lambda x: 0 < exact(x) < self.n and exact(x) <= pile,
        )

    def result(self, state: RealPile, action: object) -> RealPile:
        if action not in (legal := self.actions(state)):
            raise GameTreeError(f"You cannot take {action}. Take {legal}.")
        return state[0] - exact(action), state[1].opponent

    def is_terminal(self, state: RealPile) -> bool:
        return state[0] == 0

    def utility(self, state: RealPile, player: Player) -> int:
        return 1 if (as_player(player) is state[1]) == self.misere else -1

    def best_action(self, state: RealPile) -> Fraction:
        """A rule that needs no search. It wins whenever a win can be forced."""
        pile = state[0]
        if self.misere or pile % self.n == 0:
            return min(pile, self.n) / 2  # never the last of it
        return pile % self.n

    def show(self, state: RealPile) -> str:
        return f"{state[0]} left"

    def __repr__(self) -> str:
        m, n = (x if x.denominator == 1 else f'"{x}"' for x in (self.m, self.n))
        return f"RealTakeAway({m}, {n}{', misere=True' * self.misere})"


def exact(amount: object) -> Fraction:
    """
    >>> [str(exact(x)) for x in (2, 0.1, "2/3", "1 1/2", "1½")]
    ['2', '1/10', '2/3', '3/2', '3/2']
    """
    if isinstance(amount, Fraction | int) and not isinstance(amount, bool):
        return Fraction(amount)
    text = re.sub(" */ *", "/", plain_figures(str(amount)).replace("−", "-")).strip()
    # A float with this many digits, such as 1 / 3, has been rounded already.
    digits = 12 if isinstance(amount, float) else 99
    whole, part = r"[0-9]{1,99}", r"[0-9]{1,99}/[1-9][0-9]{0,98}"
    form = rf"-?({whole}|{part}|[0-9]{{0,99}}\.[0-9]{{1,{digits}}})|{whole} +{part}"
    if not re.fullmatch(form, text) or re.search("[²³¹⁰-₉]", str(amount)):
        raise GameTreeError(
            f"Cannot read {amount!r} exactly. Write an amount like 2, 0.25 or '2/3'."
        )
    return sum(map(Fraction, text.split()), Fraction())
