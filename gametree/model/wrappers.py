"""Games made from other games."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from time import monotonic

from gametree.model.errors import GameTreeError, check_count
from gametree.model.game import MAX, Action, Evaluator, Game, Mover, State, check_game


class Wrapper(Game):
    """The same game as `self.game`. A subclass overrides what differs."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.initial, self.numbered_players = game.initial, game.numbered_players

    def inner(self, state: State) -> State:
        """The wrapped game's state, where this game's states carry something more."""
        return state

    def player(self, state: State) -> Mover:
        return self.game.player(self.inner(state))

    def actions(self, state: State) -> Iterable[Action]:
        return self.game.actions(self.inner(state))

    def result(self, state: State, action: Action) -> State:
        return self.game.result(self.inner(state), action)

    def is_terminal(self, state: State) -> bool:
        return self.game.is_terminal(self.inner(state))

    def utility(self, state: State, player: Mover) -> float:
        return self.game.utility(self.inner(state), player)

    def probability(self, state: State, action: Action) -> float | Fraction:
        return self.game.probability(self.inner(state), action)

    def show(self, state: State) -> str:
        return self.game.show(self.inner(state))

    def show_action(self, state: State, action: Action) -> str:
        return self.game.show_action(self.inner(state), action)

    def board(self, state: State) -> Sequence[str] | None:
        return self.game.board(self.inner(state))


def innermost(game: Game) -> Game:
    """The game inside all its wrappers."""
    while isinstance(game, Wrapper):
        game = game.game
    return game


class Variation(Wrapper):
    """The same game, but for the `initial` or the methods given by name."""

    def __init__(self, game: Game, **changes: object) -> None:
        super().__init__(game)
        for method in vars(Game):
            if not method.startswith("_"):  # straight to the game's: no call between
                setattr(self, method, getattr(game, method))
        vars(self).update(changes)


def unvaried(game: Game) -> Game:
    """The game that this one is a variation of, or else itself."""
    while isinstance(game, Variation):
        game = game.game
    return game


def starting_at(game: Game, state: State) -> Game:
    """The rest of a game, from one of its states."""
    return Variation(game, initial=state)


class OutOfTime(GameTreeError):
    """The clock of a `timed` game has run out."""


def timed(game: Game, seconds: float) -> Game:
    """The same game, until the time is up. Then no move can be made in it."""
    deadline = monotonic() + seconds

    def result(state: State, action: Action) -> State:
        if monotonic() > deadline:
            raise OutOfTime(f"The search ran out of its {seconds:g} seconds.")
        return game.result(state, action)

    return Variation(game, result=result)


class Cutoff(Wrapper):
    """A game that stops after `depth` plies, and then pays the evaluation.

    A state is (the real state, plies left).
    """

    def __init__(self, game: Game, depth: int, evaluate: Evaluator | None) -> None:
        check_count("depth", depth, 0)
        super().__init__(game)
        self.initial, self.evaluate = (game.initial, depth), evaluate

    def inner(self, state: State) -> State:
        return state[0]

    def player(self, state: State) -> Mover:
        return self.game.player(state[0])

    def actions(self, state: State) -> Iterable[Action]:
        return self.game.actions(state[0])

    def result(self, state: State, action: Action) -> State:
        return self.game.result(state[0], action), state[1] - 1

    def probability(self, state: State, action: Action) -> float | Fraction:
        return self.game.probability(state[0], action)

    def is_terminal(self, state: State) -> bool:
        return state[1] == 0 or self.game.is_terminal(state[0])

    def utility(self, state: State, player: Mover) -> float:
        if self.game.is_terminal(state[0]):
            return self.game.utility(state[0], player)
        if self.evaluate is None:
            raise GameTreeError(
                f"The depth limit stops at {self.show(state)}, where the game is not "
                "over. Give evaluate=, a function that estimates such a state."
            )
        estimate = self.evaluate(state[0])
        if not self.numbered_players:
            return estimate if player == MAX else -estimate
        if not isinstance(estimate, tuple) or len(estimate) != self.numbered_players:
            raise GameTreeError(
                f"evaluate() gave {estimate!r} at {self.show(state)}. It must return a "
                f"tuple, with a payoff for each of {self.numbered_players} players."
            )
        return estimate[player - 1]


def limited(game: Game, depth: int | None, evaluate: Evaluator | None) -> Game:
    """The game as a search with these options sees it."""
    check_game(game)
    if evaluate is not None and not callable(evaluate):
        raise GameTreeError(f"evaluate must be a function of a state: {evaluate!r}.")
    return game if depth is None else Cutoff(game, depth, evaluate)
