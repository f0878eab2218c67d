"""Pig: throw a die as often as you dare."""

from collections.abc import Sequence
from fractions import Fraction

from gametree.model.errors import GameTreeError, check_count
from gametree.model.game import (
    CHANCE,
    MAX,
    MIN,
    Action,
    Evaluator,
    Game,
    Mover,
    Player,
    Value,
    as_player,
)

PigState = tuple[int, int, int, Player, bool]


class Pig(Game):
    """On your turn, "roll" a die as often as you like, adding each throw to the pot.

    A 1 loses the pot and ends your turn. "hold" adds the pot to your score and ends
    it too. The first to hold with a score of `goal` wins. A state is (MAX's score,
    MIN's score, the pot, whose turn it is, whether the die is in the air).
    """

    utility_range = (-1, 1)  # the least and the most that the game pays

    def __init__(self, goal: int = 50, sides: int = 6) -> None:
        check_count("goal", goal, 1)
        check_count("sides", sides, 2)
        self.goal, self.sides = goal, sides
        self.faces, self.fair = range(1, sides + 1), 1 / sides
        self.initial = (0, 0, 0, MAX, False)

    def player(self, state: PigState) -> Mover:
        return CHANCE if state[4] else state[3]

    def actions(self, state: PigState) -> Sequence[Action]:
        for_max, for_min, pot, player, rolling = state
        if rolling:
            return self.faces
        enough = (for_max if player is MAX else for_min) + pot >= self.goal
        return ("hold",) if enough else ("roll", "hold")

    def probability(self, state: PigState, action: Action) -> float:
        return self.fair

    def result(self, state: PigState, action: Action) -> PigState:
        for_max, for_min, pot, player, rolling = state
        if rolling:
            if action == 1:
                return for_max, for_min, 0, MIN if player is MAX else MAX, False
            if action in self.faces:
                return for_max, for_min, pot + action, player, False
        elif action == "hold":
            if player is MAX:
                return for_max + pot, for_min, 0, MIN, False
            return for_max, for_min + pot, 0, MAX, False
        elif (
            action == "roll"
            and (for_max if player is MAX else for_min) + pot < self.goal
        ):
            return for_max, for_min, pot, player, True
        raise GameTreeError(f"{action!r} is not a move at {self.show(state)}.")

    def is_terminal(self, state: PigState) -> bool:
        return state[0] >= self.goal or state[1] >= self.goal

    def utility(self, state: PigState, player: Player) -> int:
        return as_player(player).sign * (1 if state[0] >= self.goal else -1)

    def lead(self, state: PigState) -> Value:
        """MAX's score less MIN's, with the pot counted as held, scaled into (−1, 1)."""
        for_max, for_min, pot, player, _ = state
        points = for_max - for_min + (pot if player is MAX else -pot)
        return Fraction(points, self.goal + self.sides)  # exact, so that ties are ties

    def show(self, state: PigState) -> str:
        return f"MAX {state[0]}, MIN {state[1]}, pot {state[2]}"

    def __repr__(self) -> str:
        return f"Pig({self.goal}{'' if self.sides == 6 else f', sides={self.sides}'})"

    def look_ahead(self) -> tuple[int, Evaluator]:
        """A game of Pig need never end, so no search can finish it."""
        return 2, self.lead
